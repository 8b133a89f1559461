from collections.abc import Mapping, Sequence
from typing import Any

from zhlm._core.base.trie import Trie

SIDE: int
NOTHING: int
PILOT: float

class Network:
    """`pair_rows` maps two ids to a row of the array "pairs"; `size` is that of the vocabulary."""

    def __init__(self, arrays: Mapping[str, Any], pair_rows: Trie, size: int) -> None: ...
    def __call__(self, ids: Any, start: int, end: int, choices: Sequence[int]) -> list[float]:
        """Return the score of each choice for the place of ids[start:end]. ids[0] is the start mark."""
