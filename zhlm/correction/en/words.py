"""The words of English text, and which of them may be corrected."""

import re
from collections.abc import Iterator

from zhlm.text.characters import scanner

WORD = re.compile("[A-Za-z]+(?:['’][A-Za-z]+)?")
_CODE = frozenset("/\\@#$%&_=<>`{}|~^+")  # beside a word, these make it a part of a path, a name or a formula
_BRITISH = re.compile("(?<=o)u(?=r)|(?<=el)l(?=ed|ing|er)|(?<=[ae]log)ue")


def variants(first: str, second: str) -> bool:
    """Return whether the two differ only as British and American spellings do."""
    a, b = (re.sub("(?<=[iy])s(?=e|ing|ation)", "z", _BRITISH.sub("", word)) for word in (first, second))
    return len(a) > 4 and a == b


def plain(word: str) -> str:
    """Return the word as the models know it."""
    return word.lower().replace("’", "'")


def words_of(text: str) -> list[str]:
    """Return the text's words in lower case."""
    return WORD.findall(plain(text))


def cased(word: str, like: str) -> str:
    """Return the word with the capitals and the apostrophe of another."""
    word = word.replace("'", "’") if "’" in like else word
    return word.upper() if like.isupper() and len(like) > 1 else word.capitalize() if like[:1].isupper() else word


def phrases(text: str) -> Iterator[list[tuple[int, int]]]:
    """Yield the offsets of each run of words with nothing but spaces between them."""
    spans: list[tuple[int, int]] = []
    for start, end in scanner().spans(text):
        is_word = WORD.fullmatch(text, start, end)
        if spans and (not is_word or text[spans[-1][1] : start].strip(" \t")):
            yield spans
            spans = []
        if is_word:
            spans.append((start, end))
    if spans:
        yield spans


def checkable(text: str, start: int, end: int) -> bool:
    """Leave single letters, short acronyms, mixed case, options, calls, and parts of paths and file names."""
    word, left, right = text[start:end], text[max(start - 1, 0) : start], text[end : end + 1]
    shouted = word.isupper() and (len(word) > 4 or text[max(start - 12, 0) : end + 12].isupper())
    if not 1 < len(word) < 40 or not (word[1:].islower() or shouted) or left in _CODE or right in _CODE:
        return False
    marked = left in ("-", ".") and not text[max(start - 3, 0) : start].strip("-.")[-1:].isalnum()  # -rf, --force, .git
    return not marked and (right not in ("(", "[") or text.startswith("(s)", end))
