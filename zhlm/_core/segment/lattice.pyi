from zhlm._core.base.trie import Trie
from zhlm._core.base.units import Scanner
from zhlm._core.lm.store import Store
from zhlm._core.segment.names import NameModel
from zhlm._core.segment.tags import TagModel

BEAM: int
EXACT: int
KNOWN_ONLY: int
FORWARD_MATCH: int

REMOVED: int
ADDED: int

class Lattice:
    """Finds the best path through a line, for a Cutter or for the Features of the corrector."""

    def __init__(
        self,
        scanner: Scanner,
        words: Store,
        counts: memoryview,
        lexicon: Trie,
        tags: TagModel,
        names: NameModel,
        *,
        tag_weight: float,
        unknown_weight: float,
        unknown_bonus: float,
        user_logprob: float,
        beam: int,
        longest_unknown: int,
    ) -> None:
        """The two weights and the beam are in the tag table's steps."""
