"""What the linter finds, and where a place in a text is."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from zhlm.correction.results import Edit
from zhlm.migrations.states import migrated
from zhlm.pickling import by_fields


@by_fields
class Context(NamedTuple):
    """An error in its sentence, without markup or line ends. It tells a finding again after lines have moved."""

    before: str
    wrong: str
    after: str


@migrated
@by_fields
@dataclass(frozen=True, slots=True)
class Finding:
    """An error in a document.

    line, column: where the edit starts, in characters counted from 1.
    word, suggestion: the whole word as it is written, and as it should be.
    edit: what to replace. Its offsets are into the document as given, markup included.
    held: why only a person may make the edit, such as "it is in a string"; or None.
    safe: whether edits like this one are nearly always right.
    warning: whether the settings let its kind pass, so that it fails no run.
    """

    line: int
    column: int
    word: str
    suggestion: str
    edit: Edit
    held: str | None
    span: tuple[int, int] = field(repr=False)  # of the word in the document
    lead: int = field(repr=False)  # characters of the word that stand before the error
    phrase: str = field(repr=False)  # what a word list takes to accept it: the word, but never one character
    context: Context = field(repr=False)
    anchors: frozenset[str] = field(repr=False)  # by which other files can link to the heading that it is in
    safe: bool = True
    warning: bool = False

    @property
    def fix(self) -> Literal["safe", "unsafe", "held", "absent"]:
        """Who makes the edit: `--fix`, `--unsafe-fixes`, a person, or nobody, as the finding suggests nothing."""
        if self.edit.right == self.edit.wrong:
            return "absent"
        return "held" if self.held else "safe" if self.safe else "unsafe"

    def worded(self, right: str) -> str:
        """Return the whole word with one of the edit's alternatives in it."""
        return self.word[: self.lead] + right + self.word[self.lead + len(self.context.wrong) :]


def fixable(findings: Iterable[Finding], *, unsafe: bool = False) -> list[Finding]:
    """Return the findings that may be fixed unseen: the safe ones, and with `unsafe` the doubtful ones too."""
    return [finding for finding in findings if finding.fix == "safe" or (unsafe and finding.fix == "unsafe")]


class Lines:
    """The lines of a text, which end at LF, CRLF or CR."""

    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def starts(self) -> list[int]:
        """The offset at which each line starts."""
        return [0, *(match.end() for match in re.finditer(r"\r\n?|\n", self.text))]

    def place(self, offset: int) -> tuple[int, int]:
        """Return the line and column of an offset, both counted from 1."""
        line = bisect_right(self.starts, offset)
        return line, offset - self.starts[line - 1] + 1

    def bounds(self, line: int) -> tuple[int, int]:
        """Return where a line starts, and where it ends without its line end."""
        if line >= len(self.starts):
            return self.starts[-1], len(self.text)
        end = self.starts[line]
        return self.starts[line - 1], end - 1 - self.text.endswith("\r\n", 0, end)
