from collections.abc import Iterable
from typing import Any

from zhlm._core.base.trie import Trie

TOPIC: int
SIDE: int

class Vectors:
    """Tells how well a word suits its neighbours and the topic."""

    def __init__(self, words: Trie, values: Any) -> None:
        """`values` has an int8 row for each word, commonest first: TOPIC values, then SIDE for each side."""

    def kinships(self, word: str, others: Iterable[str]) -> list[float]:
        """Return from -1 to 1 how far the word keeps the same neighbours as each other one. An unknown word has 0."""
