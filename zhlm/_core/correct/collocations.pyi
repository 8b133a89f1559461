from collections.abc import Sequence
from enum import IntEnum
from typing import Any

SLOTS: int
CODES: int
STEPS: int
LEVEL: int
NEAR_REACH: int
COMMONEST: int
DOUBT: float

class Relation(IntEnum):
    NEXT = ...
    NEAR = ...
    FAR = ...

def place(relation: int, first: Any, second: Any, size: int, out: Any) -> None:
    """Write each pair's bucket << 16 | fingerprint, for a table of that many buckets."""

class Collocations:
    """Tells how well a word goes with those around it. Words are known by their rows, commonest first."""

    def __init__(self, buckets: Any, shares: Any) -> None:
        """`shares` has a column for each Relation: two words meet by chance as often as the product of theirs."""

    def __call__(self, word: int, before: Sequence[int], after: Sequence[int]) -> dict[str, float]:
        """Return the fields of table.pxd's Company."""
