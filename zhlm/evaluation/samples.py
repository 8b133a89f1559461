"""Text to measure on, and rates over it."""

import math
from collections.abc import Callable, Sequence
from itertools import accumulate, cycle, takewhile
from pathlib import Path

from zhlm.evaluation.timing import fastest

ABSENT = (math.nan, math.nan)
RATE = "M chars/s"
FIRST = "import {0}; {0}.{1}('\\u84dd\\u7403\\u6bd4\\u8d5b')"


def characters(lines: Sequence[str], count: int) -> list[str]:
    """Return lines with that many characters in all, starting over if there are too few."""
    sizes = takewhile(lambda total: total < count, accumulate(map(len, cycle(lines)), initial=0))
    return [line for line, _ in zip(cycle(lines), sizes)]


def written(path: Path, lines: Sequence[str]) -> str:
    path.write_text("".join(f"{line}\n" for line in lines), "utf-8")
    return str(path)


def rates(lines: Sequence[str], *jobs: Callable[[], object] | None, repeats: int = 5) -> list[float]:
    return [sum(map(len, lines)) / seconds / 1e6 for seconds in fastest(*jobs, repeats=repeats)]
