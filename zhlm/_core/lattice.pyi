from zhlm._core.store import Store
from zhlm._core.tags import TagModel
from zhlm._core.trie import Trie
from zhlm._core.units import Scanner

class Lattice:
    """Finds the best path through a line, for a Cutter or for the Features of the corrector."""

    def __init__(
        self,
        scanner: Scanner,
        words: Store,
        counts: memoryview,
        lexicon: Trie,
        tags: TagModel,
        *,
        tag_weight: float,
        unknown_weight: float,
        unknown_bonus: float,
        user_logprob: float,
        beam: int,
        longest_unknown: int,
    ) -> None:
        """The two weights and the beam are in the tag table's steps."""
