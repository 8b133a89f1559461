from collections.abc import Sequence
from typing import Any

from zhlm._core.base.trie import Trie
from zhlm._core.correct.particles import Particles
from zhlm._core.correct.prior import Prior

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
        operation_channel: Sequence[float],
        doubled_channel: float,
        loose: float,
        tight: float,
    ) -> None: ...
