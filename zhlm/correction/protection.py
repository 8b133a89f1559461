"""The user's own rules: words that never change, and replacements that are always made."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from zhlm._core.base.trie import Trie
from zhlm._core.correct.candidates import CHANGE, SEPARATE
from zhlm.correction.results import Edit
from zhlm.io.checks import check_text, check_word
from zhlm.io.once import once
from zhlm.pickling import reduced
from zhlm.segmentation import model as segmenters
from zhlm.segmentation.segmenter import Segmenter
from zhlm.text.characters import scanner
from zhlm.text.radicals import as_characters

# A mask has a byte for each character, which says whether it may change and whether one may be put before it.
KEEP, NO_GAP, GAP_ONLY, FREE = 0, CHANGE, SEPARATE, CHANGE | SEPARATE
_CONTEXT = 12  # characters on each side that settle where words end
T = TypeVar("T")
_segmenter = once(Segmenter)


def _trie(keys: Iterable[str]) -> Trie:
    trie = Trie()
    for number, key in enumerate(keys):
        trie = trie.with_key(key, number)
    return trie


def whole(text: str, matches: list[tuple[int, int, T]]) -> list[tuple[int, int, T]]:
    """Return the matches that cut no number, Latin word or grapheme cluster."""
    units = scanner().spans(text) if matches else []
    inside = {i for start, end in units if end - start > 1 for i in range(start + 1, end)}
    return [match for match in matches if match[0] not in inside and match[1] not in inside]


def _cuts_a_word(text: str, start: int, end: int, right: str) -> bool:
    """Return whether text[start:end] only seems to be a word, since a known word lies across one of its ends.

    A rule for one character is about characters. A longer word may also hold the span as a part: then the rest of it
    is no single character, or it is a known word after the replacement too.
    """
    if end - start == 1:
        return False
    low, knows = max(start - _CONTEXT, 0), segmenters.default().knows
    for a, b in ((low + a, low + b) for a, b in _segmenter().spans(text[low : end + _CONTEXT])):
        if not (a < start < b or a < end < b) or not knows(text[a:b]):
            continue
        if a > start or b < end:
            return True
        if 1 in (start - a, b - end) and not knows(text[a:start] + right + text[end:b]):
            return True
    return False


class Rules:
    """Immutable."""

    def __init__(self, protect: Iterable[str], replacements: Mapping[str, str]) -> None:
        self.protect, self.replacements = list(dict.fromkeys(protect)), dict(replacements)
        for word in [*self.protect, *self.replacements]:
            check_word(word)
        for right in self.replacements.values():
            check_text(right, "a replacement")
        # A replacement that lengthens a word must leave the long form alone.
        finished = [right for wrong, right in self.replacements.items() if wrong in right]
        self._protected = _trie(_plain(word.strip()) for word in [*self.protect, *finished])
        self._wrong, self._right = _trie(map(as_characters, self.replacements)), list(self.replacements.values())
        self._approved = _trie(_plain(right) for right in self._right if len(right) > 1)

    def __reduce__(self) -> tuple[Any, ...]:
        return reduced(Rules, self.protect, self.replacements)

    def __call__(self, text: str) -> tuple[list[Edit], bytes | None]:
        """Return the replacements in the text, and the mask of what else may be edited (None: everything)."""
        if not self.protect and not self.replacements:
            return [], None
        mask = bytearray([FREE]) * len(text)
        for start, end, _ in whole(text, self._protected.matches(_plain(text))):
            lock(mask, start, end)
        edits, matches = [], whole(text, self._wrong.matches(as_characters(text)))
        for start, end, number in sorted(matches, key=lambda match: (match[0], -match[1])):
            right = self.replacements.get(text[start:end], self._right[number])
            if all(mask[i] & NO_GAP for i in range(start, end)) and not _cuts_a_word(text, start, end, right):
                lock(mask, start, end)
                edits.append(Edit(start, end, text[start:end], right, 1.0, "replacement"))
        # The model must not change what a rule calls right, though another rule may.
        for start, end, _ in whole(text, self._approved.matches(_plain(text))):
            lock(mask, start, end)
        return edits, bytes(mask)


def _plain(text: str) -> str:
    """Return the text folded, with its ASCII letters in lower case and its offsets unchanged."""
    return scanner().fold(text).translate(_LOWER)


_LOWER = {code: code + 32 for code in range(ord("A"), ord("Z") + 1)}


def lock(mask: bytearray, start: int, end: int) -> None:
    """Forbid every edit inside the span."""
    mask[start] &= GAP_ONLY
    mask[start + 1 : end] = bytes(end - start - 1)
