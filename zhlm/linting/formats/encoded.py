"""Text that a file holds in the strings of JSON, and the way back from it to the file's own characters."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterable
from difflib import SequenceMatcher

_TOKEN = re.compile(r"(?i:\\ud[89ab]..\\ud[c-f]..)|\\u....|\\.|[^\\]+")


class Encoded:
    """`text` is what the strings say. Each group of them is a span of it, and a blank line parts two groups."""

    def __init__(self, file: str, groups: Iterable[Iterable[tuple[int, int]]]) -> None:
        """A string is given by its span in the file, without its quotes."""
        self.file = file
        self.spans: list[tuple[int, int]] = []
        self._starts: list[int] = []  # in the text, of each escape and each run of plain characters
        self._written: list[tuple[int, int]] = []  # its span in the file
        said, length = list[str](), 0
        for strings in groups:
            first = length
            for token in (token for span in strings for token in _TOKEN.finditer(file, *span)):
                self._starts.append(length)
                self._written.append(token.span())
                said.append(json.loads(f'"{token[0]}"') if token[0][0] == "\\" else token[0])
                length += len(said[-1])
            self.spans.append((first, length))
            said.append("\n\n")
            length += 2
        self.text = "".join(said)

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Return where text[start:end] is written. An empty span keeps to the character before it on its line."""
        if start < end:
            return self._character(start)[0], self._character(end - 1)[1]
        point = self._character(start - 1)[1] if self.text[start - 1] != "\n" else self._character(start)[0]
        return point, point

    def rewritten(self, start: int, end: int, right: str) -> str:
        """Return what to write at span(start, end) for `right`, escaped if the file escapes Chinese."""
        written, (done, stop) = list[str](), self.span(start, end)
        escaped = self.file.isascii() or "\\u" in self.file[done:stop]
        for tag, low, high, first, last in SequenceMatcher(None, self.text[start:end], right).get_opcodes():
            new = json.dumps(right[first:last], ensure_ascii=escaped)[1:-1]
            if tag == "insert":
                written.append(new)
            for index in range(start + low, start + high):
                before, after = self._character(index)
                written += self.file[done:before], self.file[before:after] if tag == "equal" else new
                done, new = after, ""
        return "".join(written)

    def _character(self, index: int) -> tuple[int, int]:
        token = bisect_right(self._starts, index) - 1
        start, end = self._written[token]
        if self.file[start] == "\\":
            return start, end
        start += index - self._starts[token]
        return start, start + 1
