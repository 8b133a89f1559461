from collections.abc import Iterable
from enum import IntEnum
from typing import Generic, TypeVar

from zhlm._core.base.units import Scanner

T = TypeVar("T")

MAX_TAGS: int
NO_TAG: int
STEPS: int

class Shape(IntEnum):
    """What a word is written in."""

    HAN_WORD = ...
    ALPHABETIC_WORD = ...
    NUMERAL = ...
    SIGNS = ...
    DIGITS_AND_HAN = ...
    LETTERS_AND_HAN = ...
    LINE_END = ...

def spelling(scanner: Scanner, word: str) -> tuple[str, int]:
    """Return the word as models know it, folded and with ASCII in lower case, and its Shape."""

class Records(Generic[T]):
    """Makes instances of a class whose slots hold a word and its tag, and perhaps then its start and end."""

    def __init__(self, kind: type[T], *fields: str) -> None: ...
    def __call__(self, words: list[str], tags: list[str]) -> list[T]: ...

class PosModel:
    """Tags a list of words."""

    names: tuple[str, ...]

    def __init__(
        self,
        scanner: Scanner,
        names: Iterable[str],
        words: object,
        offered: object,
        starts: object,
        choices: object,
        weights: object,
        doubts: object,
        blank: str,
    ) -> None:
        """The i-th packed word may have the tags choices[starts[c]:starts[c + 1]], where c is offered[i].

        For an unknown word, c is its Shape, and each tag's doubt is taken off its score. White space is `blank`.
        """

    def tags(self, words: list[str], given: dict[str, str]) -> list[str]:
        """Return each word's tag. `given` holds the user's, by the word as written or folded."""
