from typing import Any

from zhlm._core.base.trie import Trie
from zhlm._core.base.units import Scanner

CLUES: int  # for each particle
STEPS: int  # of a weight, in each unit of log10

class Particles:
    """Tells 的, 地 and 得 apart. `weights` has two signed bytes for each hashed clue."""

    def __init__(self, scanner: Scanner, lexicon: Trie, classes: Any, weights: Any) -> None: ...
    def examples(self, string: str) -> bytearray:
        """Return, as 32-bit integers, each particle's number (0 for 的, 1 for 地, 2 for 得) and then its clues."""
