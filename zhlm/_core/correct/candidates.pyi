from enum import IntEnum
from typing import Any

from zhlm._core.base.trie import Trie
from zhlm._core.correct.particles import Particles
from zhlm._core.correct.prior import Prior

CHANGE: int
SEPARATE: int

class Operation(IntEnum):
    SUBSTITUTE = ...
    WORD = ...
    IDIOM = ...
    DELETE = ...
    DOUBLE = ...
    INSERT = ...
    SWAP = ...

class Proposer:
    """Finds candidate edits for a Checker. candidates.pxd describes the tables, which are numpy arrays."""

    def __init__(
        self,
        prior: Prior,
        first: Any,
        right: Any,
        channel: Any,
        *,
        syllables: Any,
        word_first: Any,
        words: Any,
        numeral: Any,
        frequency: Any,
        idioms: Trie,
        particles: Particles,
        operation_channel: Any,
        loose: float,
        tight: float,
    ) -> None: ...
