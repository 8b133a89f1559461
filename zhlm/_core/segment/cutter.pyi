from typing import Any

from zhlm._core.base.trie import Trie
from zhlm._core.segment.lattice import Lattice
from zhlm._core.segment.user_words import UserWords

def track(lists: list[list[str]]) -> list[list[str]]:
    """Hand the lists of `cut_many` to the garbage collector, and return them."""

class Cutter:
    """Segments text in one of the lattice's modes. Neighbouring words that spell one of `compounds` are joined."""

    def __init__(self, lattice: Lattice, compounds: Trie | None = None) -> None: ...
    def cut(self, string: str, words: UserWords, mode: int, spans: bool = False) -> list[Any]:
        """Return the tokens, or their (start, end) offsets."""

    def cut_many(self, strings: tuple[str, ...], words: UserWords, mode: int) -> list[list[str]]:
        """Return each string's tokens, in lists that the garbage collector does not yet scan."""

    def known_words(self, string: str, words: UserWords) -> list[tuple[int, int]]:
        """Return the offsets of every built-in word, compound or user word in the string, sorted."""
