from typing import Any

B: int
M: int
E: int
S: int
TRANSITIONS: list[tuple[int, int]]  # the two tags of each of a pair's eight costs

UNSEEN: int
EDGE: int
ALONE: int

def short_symbol(symbol: int) -> int:
    """Return the 16 bits that stand for a symbol in a key."""

def build_table(keys: Any, costs: Any, spare: int = 16) -> tuple[memoryview, memoryview]:
    """Return the hash table of uint32 keys and their eight uint8 costs, and its pilots. Earlier keys win."""

def empty_table() -> memoryview:
    """Return a table in which everything costs 0."""

class TagModel:
    """Costs in the order EB, ES, SB, SS, BM, BE, MM, ME, for keys of left symbol << 16 | right symbol."""

    def __init__(self, table: memoryview, pilots: memoryview | None = None) -> None: ...
    def keys(self) -> list[int]: ...
    def shift(self, key: int, transition: int, steps: int) -> None:
        """Add to one cost of a key that the table holds, in place."""

    def lookup(self, key: int) -> bytes:
        """Return the eight costs, backed off if the pair is not in the table."""
