"""Looking ahead for a closing mark, in time linear over all the looks."""

import re
from functools import cached_property

BLANK_LINE = r"\n[ \t\r]*\n|\r[ \t]*\r"


class Ahead:
    """Remembers each search, so that many openers with no closer do not each read to the end."""

    def __init__(self, source: str) -> None:
        self.source = source
        self._found: dict[str, tuple[int, int, int]] = {}

    def find(self, pattern: str, start: int) -> tuple[int, int]:
        """Return the span of the next match; with none, an empty span past the end of the source."""
        since, low, high = self._found.get(pattern, (0, -1, -1))
        if not since <= start <= low:
            match = re.compile(pattern).search(self.source, start)
            low, high = match.span() if match else (len(self.source) + 1,) * 2
            self._found[pattern] = start, low, high
        return low, high

    def closed(self, pattern: str, start: int, *, before: str | None = None) -> int | None:
        """Return the end of the next match, unless there is none or a match of `before` comes first."""
        low, high = self.find(pattern, start)
        return high if high <= len(self.source) and not (before and self.find(before, start)[0] < low) else None

    def line_end(self, start: int) -> int:
        """Return where the line stops, before its line end."""
        return self.find(r"[\r\n]|\Z", start)[0]

    @cached_property
    def braces(self) -> dict[int, int]:
        """For each "{" that is closed, the offset after its "}"."""
        ends, opened = {}, []
        for brace in re.finditer("[{}]", self.source):
            if brace[0] == "{":
                opened.append(brace.start())
            elif opened:
                ends[opened.pop()] = brace.end()
        return ends
