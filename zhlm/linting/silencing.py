"""The comments that silence findings: `zhlm: ignore`, `ignore-next-line`, `off` and `on`."""

import re
from bisect import bisect_left, bisect_right

from zhlm.linting.findings import Lines
from zhlm.linting.formats import Format, Prose

_DIRECTIVE = re.compile(r"(?<![A-Za-z0-9])zhlm[:：][ \t]*(ignore-next-line|ignore|off|on)(?!-?[A-Za-z0-9])")
_FILLED = re.compile(r"[^\s>]")  # in a Markdown quotation, a blank line is ">"
_BLANK = re.compile(r"\n[ \t\r]*\n")
_ENTRIES = ("po", "vtt")  # no comment can stand among the lines of a translation or a cue, so they count as one


class Silence:
    """The offsets of a document at which nothing is reported. Ask with `in`."""

    def __init__(self, prose: Prose, lines: Lines, kind: Format) -> None:
        self._prose, self._by_entry = prose, kind.name in _ENTRIES
        self._lines, self._silent = lines, set[int]()
        self._switches: list[int] = []  # off, on, off, ...
        for start, end in prose.comments if "zhlm" in prose.source else ():
            for directive in _DIRECTIVE.finditer(prose.source, start, end):
                self._obey(directive[1], directive.start(), end)

    def __contains__(self, offset: int) -> bool:
        return bisect_right(self._switches, offset) % 2 == 1 or self._lines.place(offset)[0] in self._silent

    def _obey(self, directive: str, at: int, comment_end: int) -> None:
        lines = self._lines
        if directive == "ignore":
            self._silent.add(lines.place(at)[0])
        elif directive == "ignore-next-line":
            last = lines.place(comment_end - 1)[0]
            if following := _FILLED.search(lines.text, lines.bounds(last)[1]):
                start = following.start()
                end = self._passage_end(start) if self._by_entry else start
                self._silent.update(range(lines.place(start)[0], lines.place(end)[0] + 1))
        elif (directive == "off") == (len(self._switches) % 2 == 0):
            self._switches.append(at)

    def _passage_end(self, start: int) -> int:
        """Return where the first passage ends that lies between `start` and the next blank line."""
        prose = self._prose
        index = bisect_left(prose.pieces, start, key=lambda piece: piece.start)
        if index == len(prose.pieces) or _BLANK.search(prose.source, start, prose.pieces[index].start):
            return start
        end = prose.text.find("\n", prose.pieces[index].at)
        return max(start, prose.span((end if end >= 0 else len(prose.text)) - 1)[0])
