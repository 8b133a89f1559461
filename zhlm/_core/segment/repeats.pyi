from typing import Any

from zhlm._core.base.trie import Trie
from zhlm._core.base.units import Scanner
from zhlm._core.segment.lattice import Lattice

OCCURS: int
CUT_BEFORE: int
CUT_AFTER: int
CUT_AROUND: int
ONE_TOKEN: int
USES: int

WORDS: int
SINGLES: int
FIRST_LENGTH: int
LAST_LENGTH: int
FIRST_FREQUENCY: int
LAST_FREQUENCY: int
LEAST_FREQUENCY: int
MOST_FREQUENCY: int
BIGRAMS: int
UNIGRAMS: int
SPELLING: int
AS_NAME: int
TRAITS: int

class Repeats:
    """The Han characters of a segmented text, at four bytes each."""

    size: int
    def __init__(self, scanner: Scanner) -> None: ...
    def add(self, tokens: list[str]) -> None: ...
    def repeated(self, least: int) -> list[str]:
        """Return, as written, each run of a few whole tokens that occurs at least that often."""

    def count(self, keys: Trie, uses: Any, neighbours: Any) -> None:
        """Add to uses[value] for each occurrence of a folded key.

        neighbours[value, side] gets an even sample of the characters beside the first keys; 0 is no Han character.
        """

def describe(lattice: Lattice, strings: list[str], traits: Any) -> None:
    """Fill in a row for each string: how the lattice reads it as known words, and its cost as a new word or name."""
