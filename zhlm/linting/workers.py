"""Spread work over processes, since parsing holds the GIL."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

T = TypeVar("T")
R = TypeVar("R")
_BYTES_A_PROCESS = 100_000  # less is done sooner than a process starts
_BYTES_A_CHUNK = 50_000
_START = "fork" if sys.platform == "linux" else "spawn"  # a fork starts with the models loaded
_work: Callable[[Any], Any]  # of a worker


def _start(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    for number in signal.valid_signals():
        if signal.getsignal(number) is signal.default_int_handler:  # a worker writes nothing, so it may stop at once
            signal.signal(number, signal.SIG_DFL)
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _do(chunk: list[Any]) -> list[Any]:
    return list(map(_work, chunk))


def _chunks(items: Sequence[T], sizes: Sequence[int]) -> Iterator[list[T]]:
    chunk, total = [], 0
    for item, size in zip(items, sizes, strict=True):
        chunk.append(item)
        if (total := total + size + 100) >= _BYTES_A_CHUNK:
            yield chunk
            chunk, total = [], 0
    yield chunk


@contextmanager
def results(work: Callable[[T], R], items: Sequence[T], sizes: Sequence[int], most: int) -> Iterator[Iterator[R]]:
    """Yield the results of `work` in order, from at most that many processes. `sizes` are the items' bytes."""
    count = min(most, len(items), sum(sizes) // _BYTES_A_PROCESS, 61 if sys.platform == "win32" else most)
    if count <= 1:
        yield map(work, items)
        return
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import get_context

    sys.stdout.flush()
    pool = ProcessPoolExecutor(count, get_context(_START), _start, (work,))
    try:
        done = pool.map(_do, _chunks(items, sizes))
        yield (result for chunk in done for result in chunk)
    except BrokenProcessPool:
        raise OSError("a worker process was stopped, perhaps for lack of memory. Try --threads 1.") from None
    finally:
        pool.shutdown(cancel_futures=True)
