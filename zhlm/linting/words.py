"""The whole word around an edit, and the lists of words that a project accepts."""

import re
from pathlib import Path
from typing import NamedTuple

from zhlm.correction.results import Edit
from zhlm.io.once import once
from zhlm.io.rows import Table, list_encoding
from zhlm.io.writing import atomic_write
from zhlm.lexicon.word_lists import entries_of, read_words
from zhlm.linting.documents import Document
from zhlm.linting.formats.prose import WORD
from zhlm.segmentation.segmenter import Segmenter

_REACH = 16  # characters on each side of an edit that the segmenter sees
_LETTERS = re.compile(rf"[^\W\d_{WORD}]*")


class Word(NamedTuple):
    """An edit's word is `before`, the edit's own text, and `after`. `phrase` is as in Finding."""

    before: str
    after: str
    phrase: str


@once
def _segmenter() -> Segmenter:
    return Segmenter()


def around(text: str, edit: Edit) -> Word:
    """Return the word of an edit. The text is cut as corrected, since a misspelt word falls into pieces."""
    before = _LETTERS.findall(text[max(edit.start - _REACH, 0) : edit.start][::-1])[0][::-1]
    after = _LETTERS.findall(text[edit.end : edit.end + _REACH])[0]
    fixed, start, end = before + edit.right + after, len(before), len(before) + len(edit.right)
    cuts = [0, *(stop for _, stop in _segmenter().spans(fixed))]

    def widened(low: int, high: int) -> tuple[int, int]:
        return max(cut for cut in cuts if cut <= max(low, 0)), min(cut for cut in cuts if cut >= min(high, len(fixed)))

    low, high = widened(start, end)
    if (low, high) == (start, end) and not (edit.wrong and edit.right):  # between two words
        if before and (before.endswith(edit.wrong) or edit.wrong not in after[: len(edit.wrong)]):
            low, high = widened(start - 1, end)
        else:
            low, high = widened(start, end + 1)
    first, last = low, high
    if start - low + len(edit.wrong) + high - end < 2:
        first, last = widened(low - 1, high + 1)
    return Word(fixed[low:start], fixed[end:high], fixed[first:start] + edit.wrong + fixed[end:last])


def listed(path: Path, encoding: str | None = None) -> list[str]:
    """Return the words of a list."""
    return read_words(path, encoding)


def add(path: Path, word: str, encoding: str | None = None) -> None:
    """Put a word at the end of a list, in the list's own encoding and line ends. A missing list is made."""
    if not path.exists():
        with atomic_write(path) as stream:
            stream.write(f"{word}\n".encode(encoding or "utf-8"))
    elif word not in listed(path, encoding):
        document = Document.read(str(path), list_encoding(path, encoding))
        text = document.text
        end = found[0] if (found := re.search(r"\r\n?|\n", text)) else "\n"
        line = ("" if not text or text.endswith(("\n", "\r")) else end) + word + end
        try:
            words = [entry.word for entry in entries_of(Table((text + line).splitlines(), str(path)))]
        except ValueError:
            words = []
        if word not in words:
            raise ValueError(f"{path}: not changed: a line cannot be added to this list. Add {word!r} to it yourself.")
        document.fix([Edit(len(text), len(text), "", line, 1.0, "missing")])
