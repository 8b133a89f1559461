from zhlm._core.base.trie import Trie
from zhlm._core.lm.store import Store

class Scorer:
    """Splits at white space, or into characters, as text/tokens.py does."""

    def __init__(self, store: Store, vocabulary: Trie, by_word: bool, radicals: dict[int, int]) -> None:
        """`radicals` maps code points to those that they are read as."""

    def __call__(self, strings: tuple[str, ...]) -> list[float]:
        """Return each sentence's log p, with its start and end marks."""
