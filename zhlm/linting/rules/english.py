"""English typos in Chinese text, where a word that no dictionary has is far more often a tool's name."""

import re
from collections.abc import Container, Iterator
from functools import lru_cache
from string import ascii_lowercase

from zhlm.linting.rules import lists
from zhlm.linting.rules.page import Page, Slip

# The fewest letters at which each slip is a likelier cause of an unknown word than a coinage, in the technical prose.
_SWAPPED, _DROPPED, _ADDED, _CHANGED = 6, 7, 8, 9
_USES = 2  # a word that a document has more often is meant, unless it is a known misspelling
_PLAIN = re.compile("[A-Za-z][a-z]{3,23}")


def neighbours(word: str, terms: Container[str]) -> set[str]:
    """Return the terms from which one slip gives the word. Names play on the first and last letters, so those stay."""
    near = set[str]()
    for at in range(1, len(word)):
        head, tail = word[:at], word[at:]
        if len(word) >= _SWAPPED:
            near.add(head + tail[1:2] + tail[0] + tail[2:])
        if len(word) >= _DROPPED:
            near.update(head + letter + tail for letter in ascii_lowercase)
        if len(tail) > 1 and len(word) >= _ADDED:
            near.add(head + tail[1:])
        if len(tail) > 2 and len(word) >= _CHANGED:
            near.update(head + letter + tail[1:] for letter in ascii_lowercase)
    return {term for term in near if term in terms and term != word}


@lru_cache(maxsize=1 << 14)
def _guess(word: str) -> str | None:
    near = set() if word in lists.words("near words") else neighbours(word, lists.words("terms"))
    return near.pop() if len(near) == 1 else None


def typos(page: Page) -> Iterator[Slip]:
    """Yield each known misspelling, and as doubtful each unknown word that is one slip from a common term."""
    for word, starts in page.words.items():
        if not _PLAIN.fullmatch(word) or (plain := word.lower()) in lists.words("terms"):
            continue
        listed = lists.table("misspellings").get(plain)
        right = listed or (len(starts) <= _USES and _guess(plain))
        if right and not page.is_in_code(word):  # else a program knows it by this spelling
            right = lists.table("names").get(right) or (right.capitalize() if word[0].isupper() else right)
            for start in starts:
                yield Slip(start, start + len(word), right, doubtful=not listed)
