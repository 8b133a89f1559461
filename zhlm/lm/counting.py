"""Count n-grams: cut the text into shards, sort each into a run, and merge the runs into levels."""

from collections.abc import Callable, Iterable, Iterator, Sequence, Sized
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from zhlm._core.lm.counting import Tally, sort_shard
from zhlm._core.lm.store import Encoder
from zhlm.lm.spill import Column, Workspace

_MAX_SHARD = 1 << 22  # tokens; a larger shard falls out of the processor's cache and sorts slower
_MAX_LEVEL = 2**32 - 1  # offsets are 32 bits wide


@dataclass(frozen=True, slots=True)
class CountLevel:
    """The n-grams of one order, sorted by context and then by last token."""

    token: Column
    count: Column  # with Kneser-Ney, the adjusted count
    total: Column  # sum of the counts of the n-gram's continuations, pruned ones too
    first: Column  # where its continuations start in the next level; one entry longer than the others


@dataclass(frozen=True, slots=True)
class Counts:
    """Everything that smoothing needs. Level 0 has a row for each token id."""

    levels: list[CountLevel]
    counts_of_counts: NDArray[np.int64]
    occurrences: NDArray[np.int64]


def shards(
    sentences: Iterable[Iterable[str]],
    index: dict[str, int],
    split: Callable[[Any], list[str]],
    order: int,
    space: Workspace,
    *,
    grow: bool = True,
) -> Iterator[NDArray[np.int32]]:
    """Yield the sentences as ids, in shards that can be sorted in the budget. New tokens join `index`, or are <unk>."""
    limit = min(space.rows(4 * (order + 2) + 24), _MAX_SHARD)
    encoder = Encoder(index, split, (lambda token: index.setdefault(token, len(index))) if grow else None)
    for sentence in sentences:
        encoder.add(sentence)
        if encoder.size >= limit:
            yield np.frombuffer(encoder.take(), np.int32)
    if encoder.size:
        yield np.frombuffer(encoder.take(), np.int32)


def sort_shards(pieces: Iterable[NDArray[np.int32]], order: int, cluster: Any) -> Iterator[NDArray[np.uint32]]:
    """Yield each shard's run, sorted here or on a Dask cluster."""
    if cluster is None:
        return (sort_shard(piece, order) for piece in pieces)
    return _sort_on_cluster(pieces, order, cluster)


def _sort_on_cluster(pieces: Iterable[NDArray[np.int32]], order: int, cluster: Any) -> Iterator[NDArray[Any]]:
    try:
        from distributed import Client, as_completed
    except ImportError:
        raise ImportError("counting on a cluster needs Dask: install zhlm's 'dask' extra.") from None

    with Client(cluster, set_as_default=False) as client:
        pending = as_completed(loop=client.loop)
        for piece in pieces:
            # The shard travels inside its task, so the scheduler can give it to another worker if one dies.
            pending.add(client.submit(sort_shard, piece, order, pure=False))
            if pending.count() > 2 * max(len(client.nthreads()), 1):
                yield next(pending).result()
        while pending.count():
            yield next(pending).result()


def merge(
    runs: Iterable[NDArray[np.uint32]], index: Sized, prune: Sequence[int], adjust: bool, space: Workspace
) -> Counts:
    """Spill the runs and merge them, keeping the n-grams of order k + 1 seen more than prune[k] times."""
    records, bounds = space.column(np.uint32), [0]
    for run in runs:
        records.write(run)
        bounds.append(records.size)
        del run  # before the next one is made
    if not records.size:
        raise ValueError("there are no sentences to train on.")

    token_type = np.uint16 if len(index) <= 1 << 16 else np.uint32
    levels = [CountLevel(*map(space.column, (token_type, np.int64, np.int64, np.uint32))) for _ in prune]
    unigrams = np.zeros((len(index), 4), np.int64)
    unigrams[:, 0], unigrams[:, 3] = np.arange(len(index)), _MAX_LEVEL

    def append(k: int, rows: NDArray[np.int64]) -> None:
        levels[k].token.write(rows[:, 0])
        levels[k].count.write(rows[:, 1])
        if levels[k].token.size >= _MAX_LEVEL:
            raise ValueError(f"there are over {_MAX_LEVEL:,} {k + 1}-grams. Raise the `prune` counts.")
        if k + 1 < len(levels):
            levels[k].total.write(rows[:, 2])
            levels[k].first.write(rows[:, 3])

    def write(k: int, rows: NDArray[np.int64]) -> None:
        if k:
            append(k, rows)
        else:
            unigrams[rows[:, 0]] = rows

    width = len(prune) + 2
    step = min(space.rows(8 * width * len(bounds)), 1 << 14) * width
    tally = Tally(len(index), adjust, prune, write)
    tally.merge([records.blocks(bounds[i], bounds[i + 1], step) for i in range(len(bounds) - 1)])
    records.close()

    # A token that never occurs has no continuations: its range is empty, where the next one starts.
    bigrams = levels[1].token.size if len(levels) > 1 else 0
    unigrams[:, 3] = np.minimum.accumulate(np.minimum(unigrams[::-1, 3], bigrams))[::-1]
    append(0, unigrams)
    for k in range(len(levels) - 1):
        levels[k].first.write([levels[k + 1].token.size])
    return Counts(levels, tally.counts_of_counts, tally.occurrences)
