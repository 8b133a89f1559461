from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from zhlm._core.lexicon.sounds import Sounds

class Grams:
    """The terms by their whole text, by each two sounds in a row and by each three initials. Immutable."""

    def __init__(self, sounds: Sounds, terms: Iterable[str]) -> None: ...
    def sharing(self, spellings: Iterable[str], initials: bool) -> list[NDArray[np.int32]]:
        """Return the numbers of the terms that have each key of these spellings, rising. Keys may collide."""

class Anchors:
    """Finds terms in running text. Immutable."""

    def __init__(self, grams: Grams, terms: Iterable[str]) -> None: ...
    def scan(self, string: str) -> list[tuple[int, int, int]]:
        """Return, sorted, the (start, end, term's number) of each span that is a term or sounds like one throughout.

        A term of three characters or more is also found with one other slip: a wrong character, a swap or a stray
        character inside it. From four it may lack one inside, and from five a wrong one may come with sound-alikes.
        """
