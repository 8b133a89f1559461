from typing import Any

from zhlm._core.base.trie import Trie

TOPIC: int
SIDE: int

class Vectors:
    """Tells how well a word suits its neighbours and the topic."""

    def __init__(self, words: Trie, values: Any) -> None:
        """`values` has an int8 row for each word, commonest first: TOPIC values, then SIDE for each side."""
