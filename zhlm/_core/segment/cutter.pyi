from typing import Any

from zhlm._core.base.trie import Trie
from zhlm._core.segment.lattice import Lattice

def track(lists: list[list[Any]]) -> list[list[Any]]:
    """Hand lists that `cut` left untracked to the garbage collector, and return them."""

class Cutter:
    """Segments text. `user` maps folded words to 1 (added) or 0 (removed); segmentation.model names the modes."""

    def __init__(self, lattice: Lattice) -> None: ...
    def cut(
        self, strings: tuple[str, ...], user: Trie, mode: int, spans: bool, untracked: bool = False
    ) -> list[list[Any]]:
        """Return each string's tokens, or their (start, end) offsets.

        With `untracked`, the garbage collector will not scan them again and again, holding the GIL, during a batch.
        """

    def graph(
        self, string: str, user: Trie, mode: int
    ) -> list[list[tuple[int, int, str, list[tuple[int, float, float]]]]]:
        """Return each line's edges as (start, end, kind, links), the line's end last.

        A link is (index of the edge before or -1, the whole score of the step, its word-model part).
        """

    def known_words(self, string: str, user: Trie) -> list[tuple[int, int]]:
        """Return the offsets of every built-in or user word in the string, sorted."""
