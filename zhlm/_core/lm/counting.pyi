from collections.abc import Callable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

def sort_shard(ids: NDArray[np.int32], order: int) -> NDArray[np.uint32]:
    """Return the sorted run of records for ids that hold whole sentences."""

class Tally:
    """Merges runs into the levels of an n-gram trie."""

    counts_of_counts: NDArray[np.int64]  # [k, c]: n-grams of order k + 1 with count c < 5, before pruning
    occurrences: NDArray[np.int64]  # raw count of each token
    def __init__(
        self, vocabulary: int, adjust: bool, prune: Sequence[int], write: Callable[[int, NDArray[np.int64]], None]
    ) -> None:
        """`write(k, rows)` gets, in order, the (token, count, total, first child) rows of order k + 1."""

    def merge(self, runs: list[Iterator[NDArray[np.uint32]]]) -> None:
        """Consume the runs, each given as flat blocks of whole records."""

def link_suffixes(
    contexts: NDArray[np.uint32],
    tokens: NDArray[np.uint32],
    offset: int,
    first: NDArray[np.uint32],
    lower_tokens: NDArray[np.uint32],
    lower_probs: NDArray[np.float64],
    links: NDArray[np.uint32],
    probs: NDArray[np.float64],
) -> None:
    """Find each (context, token) in the block of the lower level whose contexts start at `offset`.

    Writes its index and probability; leaves alone those whose context is in another block.
    """
