from collections.abc import Sequence
from typing import Any

class Cloze:
    """Rates characters for a gap. Every layer but the last two ends in a ReLU."""

    def __init__(self, embedding: Sequence[Any], layers: Sequence[Sequence[Any]]) -> None:
        """A layer is (int16 matrix, each row's scale, each row's bias); the embedding has no bias."""

    def __call__(self, ids: Any, i: int) -> float:
        """Return about log10 p(ids[i] | the ids on both sides)."""
