"""Measure time and memory, in this process or a new one."""

import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

# A small parent, since a child's peak memory starts from its parent's.
_WATCHER = """
import subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
seconds = time.perf_counter() - start
try:
    import resource
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
except ImportError:
    peak = float("nan")
print(seconds, peak / 2 ** (20 if sys.platform == "darwin" else 10))
"""


class Row(NamedTuple):
    """One measure of zhlm, beside the same of a peer; `theirs` is nan if the peer is not installed."""

    measure: str
    unit: str
    ours: float
    peer: str
    theirs: float


def fastest(*jobs: Callable[[], object] | None, repeats: int = 5) -> list[float]:
    """Return each job's least time in seconds, or nan for None. They take turns, so that noise falls on all alike."""
    times = [float("inf") if job else float("nan") for job in jobs]
    for _ in range(repeats):
        for i, job in enumerate(jobs):
            if job:
                start = time.perf_counter()
                job()
                times[i] = min(times[i], time.perf_counter() - start)
    return times


def each(function: Callable[[str], object] | None, lines: Sequence[str]) -> Callable[[], None] | None:
    """Return the job of calling the function on one line at a time."""

    def job() -> None:
        assert function is not None
        for line in lines:
            function(line)

    return job if function else None


def process(command: Sequence[str], repeats: int = 1) -> tuple[float, float]:
    """Return the least seconds and peak resident MB of a new process. On Windows the memory is nan."""
    runs = []
    for _ in range(repeats):
        done = subprocess.run(
            [sys.executable, "-S", "-c", _WATCHER, *command], capture_output=True, text=True, errors="replace"
        )
        if done.returncode:
            raise ValueError(
                f"{command[0]} failed in the benchmark: {done.stderr.partition('Traceback')[0].strip()[-300:]}"
            )
        runs.append(tuple(map(float, done.stdout.split())))
    seconds, megabytes = map(min, zip(*runs, strict=True))
    return seconds, megabytes


def python(code: str, *arguments: str, repeats: int = 1) -> tuple[float, float]:
    """Do `process` for Python code."""
    return process([sys.executable, "-c", code, *arguments], repeats)
