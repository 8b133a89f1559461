"""Each finding under its line, for people at a terminal."""

from collections.abc import Sequence
from typing import Any

from click import style

from zhlm.io.table import display_width, printable
from zhlm.linting.documents import Document
from zhlm.linting.findings import Finding
from zhlm.linting.messages import detail, shown
from zhlm.linting.reports import Report, place
from zhlm.linting.settings import Settings

_LEAST_ROOM = 24  # cells


def _visible(text: str) -> str:
    return printable(text.replace("\t", "    "))


def _fitted(text: str, room: int) -> str:
    """Return as much of the text's start as fits in that many cells, with dots if that is not all."""
    if display_width(text) <= room:
        return text
    used = 3
    for length, character in enumerate(text):
        if (used := used + display_width(character)) > room:
            return text[:length] + "..."
    return text


class Terminal(Report):
    """The whole word and its suggestion, then the line, cut to `width` cells, with carets under the word."""

    def __init__(self, width: int, *, colour: bool) -> None:
        self._width, self._colour = width, colour

    def add(self, document: Document, findings: Sequence[Finding], settings: Settings) -> str:
        return "".join(
            f"{self._title(document, finding, settings.messages)}\n{self._excerpt(document, finding)}"
            for finding in findings
        )

    def _styled(self, text: str, **how: Any) -> str:
        return style(text, **how) if self._colour else text

    def _title(self, document: Document, finding: Finding, language: str | None) -> str:
        wrong = self._styled(shown(finding.word), fg="red", bold=True)
        right = self._styled(shown(finding.suggestion), fg="green", bold=True)
        where = self._styled(place(document, finding), bold=True)
        change = wrong if finding.fix == "absent" else f"{wrong} -> {right}"
        return f"{where} {change} {self._styled(detail(finding, language), dim=True)}"

    def _excerpt(self, document: Document, finding: Finding) -> str:
        text, (low, high) = document.text, document.lines.bounds(finding.line)
        start, end = max(finding.span[0], low), min(finding.span[1], high)  # a word may be wrapped
        number = f"{finding.line:>4} |"
        word = _visible(text[start:end])
        room = max(self._width - len(number) - 2 - display_width(word), _LEAST_ROOM)
        before = _visible(text[max(low, start - self._width) : start]).lstrip()
        after = _visible(text[end : min(high, end + self._width)]).rstrip()
        before = _fitted(before[::-1], max(room // 2, room - display_width(after)))[::-1]
        after = _fitted(after, room - display_width(before))
        carets = self._styled("^" * max(display_width(word), 1), fg="red", bold=True)
        return (
            f"{self._styled(number, fg='blue')} {before}{self._styled(word, fg='red', bold=True)}{after}\n"
            f"{self._styled('|'.rjust(len(number)), fg='blue')} {' ' * display_width(before)}{carets}\n"
        )
