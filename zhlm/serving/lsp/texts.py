"""An editor's text, whose lines and columns count from 0, and whose columns count the code units of an encoding."""

import re
from functools import cached_property

from zhlm.linting.findings import Lines

Position = tuple[int, int]  # a line and a column

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")  # no other character ends a line in the protocol
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")


def _pair(found: re.Match[str]) -> str:
    high, low = divmod(ord(found[0]) - 0x10000, 0x400)
    return chr(0xD800 + high) + chr(0xDC00 + low)


def _to_units(text: str, encoding: str) -> str:
    """Return a string with one character for each code unit of the text."""
    if encoding == "utf-8":
        return text.encode(errors="surrogatepass").decode("latin-1")
    return _ASTRAL.sub(_pair, text) if encoding == "utf-16" else text


def _from_units(units: str, encoding: str) -> str:
    if encoding == "utf-8":
        return units.encode("latin-1").decode(errors="replace")
    return units.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace") if encoding == "utf-16" else units


class Text:
    """Keeps each line as code units, so that a change costs no more than its own lines.

    encoding: "utf-8", "utf-16" or "utf-32".
    """

    def __init__(self, text: str, encoding: str) -> None:
        self.encoding = encoding
        self._lines: list[str] = _LINE.findall(_to_units(text, encoding))

    @cached_property
    def lines(self) -> Lines:
        """The text as it now stands."""
        return Lines(_from_units("".join(self._lines), self.encoding))

    def replace(self, start: Position, end: Position, text: str) -> None:
        """Make a change. A position past the end of a line, or of the text, is at that end."""
        (first, low), (last, high) = sorted(map(self._clamped, (start, end)))
        above = max(first - 1, 0)  # a CR at its end may come to meet an LF
        before = "".join([*self._lines[above:first], *(line[:low] for line in self._lines[first : first + 1])])
        after = "".join(line[high:] for line in self._lines[last : last + 1])
        self._lines[above : last + 1] = _LINE.findall(before + _to_units(text, self.encoding) + after)
        vars(self).pop("lines", None)

    def position(self, offset: int) -> Position:
        """Return the editor's line and column of an offset in `lines.text`."""
        line, column = self.lines.place(offset)
        return line - 1, len(_to_units(self.lines.text[offset - column + 1 : offset], self.encoding))

    def offset(self, position: Position) -> int:
        """Return the offset in `lines.text` of the editor's line and column."""
        line, column = self._clamped(position)
        before = "".join(units[:column] for units in self._lines[line : line + 1])
        return self.lines.starts[line] + len(_from_units(before, self.encoding))

    def _clamped(self, position: Position) -> Position:
        line, column = position
        if line < len(self._lines):
            return line, min(column, len(self._lines[line].rstrip("\r\n")))
        if self._lines and not self._lines[-1].endswith(("\r", "\n")):
            return len(self._lines) - 1, len(self._lines[-1])
        return len(self._lines), 0
