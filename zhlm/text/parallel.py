"""Spread work that releases the GIL over threads."""

import os
from collections.abc import Callable
from typing import TypeVar

from zhlm.io.checks import check_count

T = TypeVar("T")
R = TypeVar("R")
MAX_THREADS = 1024
_CHUNKS_PER_THREAD = 16  # enough that one thread's Python objects are made while another computes
_MAX_CHUNK = 512  # items; keeps a chunk's working memory in the processor's cache


def thread_count(threads: int | None) -> int:
    """Return `threads`, checked, or for None the number of cores that this process may use."""
    if threads is None:
        return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    check_count(threads, "threads", most=MAX_THREADS)
    return threads


def map_chunks(work: Callable[[list[T]], list[R]], items: list[T], threads: int | None) -> list[R]:
    """Return the results of `work` on consecutive chunks of the items, joined in order."""
    threads = min(thread_count(threads), len(items))
    size = min(len(items) // (_CHUNKS_PER_THREAD * max(threads, 1)) + 1, _MAX_CHUNK)
    chunks = (items[start : start + size] for start in range(0, len(items), size))
    if threads <= 1:
        return [result for chunk in chunks for result in work(chunk)]
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(threads) as pool:
        return [result for results in pool.map(work, chunks) for result in results]
