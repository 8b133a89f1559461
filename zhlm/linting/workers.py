"""Spread work over processes, since parsing holds the GIL."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain
from typing import Any, TypeVar

T = TypeVar("T")
R = TypeVar("R")
_BYTES_A_BATCH = 120_000  # about a fifth of a second of work
_BYTES_AN_ITEM = 200  # that cost as much as opening a file
_MOST = 61  # processes that Windows can wait for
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


def _do(batch: list[Any]) -> list[Any]:
    return _work(batch)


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
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import get_context

    sys.stdout.flush()
    pool = ProcessPoolExecutor(count, get_context(_START), _start, (work,))
    try:
        yield chain.from_iterable(pool.map(_do, batches))
    except BrokenProcessPool:
        raise OSError("a worker process was stopped, perhaps for lack of memory. Try --threads 1.") from None
    finally:
        pool.shutdown(cancel_futures=True)
