"""Simplified and Traditional text: telling them apart, and converting between them with OpenCC."""

import re
from collections.abc import Callable
from functools import cache, cached_property
from itertools import islice
from pathlib import Path

from zhlm.io.once import once
from zhlm.text.characters import scanner
from zhlm.text.radicals import as_characters

REGIONS = ("tw", "hk")  # as OpenCC names their forms of Traditional characters
_RUN = re.compile("[\u3400-\u9fff]+")
_NOT_HAN = re.compile("[^\u3400-\u9fff]")
_SAMPLE = 300  # runs of Han characters that tell a text's script and region
_CONTEXT = 4  # characters on each side that settle which Traditional character a Simplified one stands for


@once
def converter(name: str) -> Callable[[str], str]:
    """Return one of OpenCC's own conversions, such as "tw2s"."""
    import opencc

    # Given a bare name, OpenCC would take a file of that name in the working folder.
    return opencc.OpenCC(str(Path(opencc.__file__).parent / "clib/share/opencc" / f"{name}.json")).convert


def _converted(run: str, name: str) -> str:
    converted = converter(name)(run)
    return converted if len(converted) == len(run) else run


@cache
def _leaning_of(character: str) -> int:
    """Return 1 if only Traditional text has the character, -1 if only Simplified text does, else 0."""
    if character.encode("gb2312", "ignore"):
        return 0 if character.encode("cp950", "ignore") else -1
    return scanner().fold(character) != character


def _leaning(run: str) -> int:
    return sum(map(_leaning_of, run))


def _is_plainly_simplified(text: str) -> bool:
    """Return whether all is in GB 2312, but for punctuation that is common in Simplified text."""
    return not text.encode("gb2312", "replace").count(b"?") - sum(map(text.count, "?—·"))


class Writing:
    """How a whole text is written, which settles the script of a passage that could be either."""

    def __init__(self, text: str) -> None:
        self._text = as_characters(text)

    @cached_property
    def _runs(self) -> list[str]:
        return [match[0] for match in islice(_RUN.finditer(self._text), _SAMPLE)]

    @cached_property
    def is_traditional(self) -> bool:
        """Whether most of it is."""
        return not _is_plainly_simplified(self._text[: 20 * _SAMPLE]) and sum(map(_leaning, self._runs)) > 0

    @cached_property
    def region(self) -> str:
        """The region whose forms it agrees with best."""
        written = "，".join(run for run in self._runs if _leaning(run) >= 0)
        plain = _converted(written, "tw2s")
        return max(REGIONS, key=lambda region: sum(map(str.__eq__, written, _converted(plain, f"s2{region}"))))


class Line:
    """A passage. In `simplified`, at the same offsets, radicals are read and Traditional clauses are converted."""

    def __init__(self, text: str, writing: Writing | None = None) -> None:
        self.text, text = text, as_characters(text)
        self.simplified = text
        self._writing, self._traditional = writing, b""
        if _is_plainly_simplified(text) and not (writing and writing.is_traditional):
            return
        runs = [(match, _leaning(match[0])) for match in _RUN.finditer(text)]
        whole = sum(leaning for _, leaning in runs) or bool(writing and writing.is_traditional)
        pieces, marks, done = list[str](), bytearray(len(text) + 1), 0
        for match, leaning in runs:
            if (leaning or whole) > 0:
                pieces += text[done : match.start()], _converted(match[0], "tw2s")
                marks[match.start() : (done := match.end()) + 1] = b"\1" * (len(match[0]) + 1)
        if pieces:
            self.simplified, self._traditional = "".join([*pieces, text[done:]]), bytes(marks)
            self._writing = writing or Writing(text)

    def is_traditional(self, offset: int) -> bool:
        """Return whether the clause at this offset is."""
        return bool(self._traditional and self._traditional[offset])

    def is_respelling(self, start: int, end: int, right: str) -> bool:
        """Return whether a replacement there only turns Taiwan's word into the mainland's, as 網路 into 網絡."""
        before, after = self.text[max(start - _CONTEXT, 0) : start], self.text[end : end + _CONTEXT]
        versions = (before + middle + after for middle in (self.text[start:end], self.restored(start, end, right)))
        written, meant = (converter("tw2sp")(_NOT_HAN.sub("，", as_characters(version))) for version in versions)
        return written == meant

    def restored(self, start: int, end: int, right: str) -> str:
        """Return a replacement for simplified[start:end] in the script and the forms of the text there."""
        if not (self._writing and right and self.is_traditional(start)):
            return right
        before = self.simplified[max(start - _CONTEXT, 0) : start]
        around = _NOT_HAN.sub("，", before + right + self.simplified[end : end + _CONTEXT])
        if (restored := _converted(around, f"s2{self._writing.region}")) == around:
            return right
        return restored[len(before) : len(before) + len(right)]
