"""Spread work over processes, since parsing holds the GIL.

Each worker has a pipe of its own. The standard pools share one, and wait for ever if a worker dies while writing to it.
"""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import chain
from typing import Any, TypeVar

T = TypeVar("T")
R = TypeVar("R")
_BYTES_A_BATCH = 120_000  # about a fifth of a second of work
_BYTES_AN_ITEM = 200  # that cost as much as opening a file
_AHEAD = 2  # batches that a worker is given at once, so that it does not wait for its next
_MOST = 61  # processes that Windows can wait for
_START = "fork" if sys.platform == "linux" else "spawn"  # a fork starts with the models loaded


def batched(items: Sequence[T], sizes: Mapping[T, int]) -> list[list[T]]:
    """Return the items in consecutive batches of like size. `sizes` are in bytes."""
    batches, total = list[list[T]](), _BYTES_A_BATCH
    for item in items:
        if total >= _BYTES_A_BATCH:
            batches.append([])
            total = 0
        batches[-1].append(item)
        total += sizes[item] + _BYTES_AN_ITEM
    return batches


@contextmanager
def results(work: Callable[[list[T]], list[R]], batches: Sequence[list[T]], most: int) -> Iterator[Iterator[R]]:
    """Yield the results of `work` on the batches, joined in order, from at most that many processes."""
    count = min(most, len(batches), _MOST)
    if count <= 1:
        yield chain.from_iterable(map(work, batches))
        return
    from multiprocessing import get_context

    context: Any = get_context(_START)
    pipes, processes = [], []
    sys.stdout.flush()
    try:
        for _ in range(count):
            ours, theirs = context.Pipe()
            pipes.append(ours)
            with theirs:
                process = context.Process(target=_serve, args=(theirs, work, batches), daemon=True)
                process.start()
            processes.append(process)
        yield chain.from_iterable(_gathered(pipes, len(batches)))
    finally:
        for process in processes:
            process.kill()  # it writes no file
            process.join()
        for pipe in pipes:
            pipe.close()


def _gathered(pipes: list[Any], total: int) -> Iterator[list[Any]]:
    """Hand out the batches by their numbers, and yield their results in order."""
    from multiprocessing.connection import wait

    waiting, done = iter(range(total)), dict[int, list[Any]]()
    try:
        for pipe, number in zip(pipes * _AHEAD, waiting, strict=False):
            pipe.send(number)
        for wanted in range(total):
            while wanted not in done:
                ready: list[Any] = wait(pipes)
                for pipe in ready:
                    done.update([pipe.recv()])
                    if (following := next(waiting, None)) is not None:
                        pipe.send(following)
            yield done.pop(wanted)
    except (EOFError, OSError):
        raise OSError("a worker process was stopped, perhaps for lack of memory. Try --threads 1.") from None


def _serve(pipe: Any, work: Callable[[Any], Any], batches: Sequence[Any]) -> None:
    for number in signal.valid_signals():
        if signal.getsignal(number) is signal.default_int_handler:  # stop at once, with no traceback
            signal.signal(number, signal.SIG_DFL)
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        while True:
            index = pipe.recv()
            pipe.send((index, work(batches[index])))


def _leave_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)
