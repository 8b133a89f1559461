from typing import Any

UNSEEN: int
EDGE: int
ALONE: int

def short_symbol(symbol: int) -> int:
    """Return the 16 bits that stand for a symbol in a key."""

def build_table(keys: Any, costs: Any) -> memoryview:
    """Return the hash table of uint32 keys and their eight uint8 costs. Earlier keys win and are found sooner."""

class TagModel:
    """Costs in the order EB, ES, SB, SS, BM, BE, MM, ME, for keys of left symbol << 16 | right symbol."""

    def __init__(self, table: memoryview) -> None: ...
    def slot(self, key: int) -> int:
        """Return the key's row in the table."""

    def lookup(self, key: int) -> bytes:
        """Return the eight costs, backed off if the pair is not in the table."""
