from typing import Any

from zhlm._core.base.trie import Trie
from zhlm._core.correct.prior import Prior
from zhlm._core.correct.vectors import Vectors
from zhlm._core.segment.lattice import Lattice

class Features:
    """Describes candidate edits for a Checker."""

    def __init__(
        self,
        prior: Prior,
        lattice: Lattice,
        vectors: Vectors,
        lexicon: Trie,
        memory: Trie,
        word_costs: Any,
        word_classes: Any,
        characters: Any,
        entries: Any,
    ) -> None:
        """`memory` counts known errors under the ids (left, wrong, right) and (wrong, right, following)."""
