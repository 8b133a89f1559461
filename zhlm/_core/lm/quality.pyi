from zhlm._core.base.trie import Trie
from zhlm._core.base.units import Scanner
from zhlm._core.lm.store import Store

class Judge:
    """Scores text with a model of characters, whose tokens are the scanner's symbols if it `folds`."""

    def __init__(
        self, scanner: Scanner, store: Store, vocabulary: Trie, folds: bool, prices: dict[str, float]
    ) -> None: ...
    def __call__(self, strings: tuple[str, ...]) -> list[float]:
        """Return each text's perplexity per character. O(n), without the GIL."""
