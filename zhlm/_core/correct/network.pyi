from collections.abc import Mapping, Sequence
from typing import Any

SIDE: int
REACH: int
WIDTH: int
NOTHING: int
PILOT: float
TOPIC: float
FADING: float

class Network:
    """`size` is that of the vocabulary."""

    def __init__(self, arrays: Mapping[str, Any], size: int) -> None: ...
    def __call__(self, ids: Any, start: int, end: int, fillers: Sequence[Sequence[int]]) -> list[float]:
        """Return the score of each filler, of up to two ids, in the place of ids[start:end]. ids[0] is <s>."""
