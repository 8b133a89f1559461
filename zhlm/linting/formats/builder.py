"""What a format calls, as it reads a file, to say which parts are prose."""

import re
from bisect import bisect_right
from unicodedata import east_asian_width
from urllib.parse import unquote

from zhlm.linting.formats.prose import WORD, Anchor, Comment, Hold, Piece, Prose

LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)")
_HAN = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_IN_URL = r"[!#-&(-;=?-~]"
# Chinese is written without spaces, so it counts as part of a URL only where a delimiter ties it to the rest.
_URL = re.compile(
    rf"(?:https?://|ftps?://|file://|www\.|mailto:)(?:{_IN_URL}|(?<=[/=#?&_+-])[{_HAN}]+"
    rf"|(?<=[.:])(?<![A-Za-z0-9][.:])[{_HAN}]+|[{_HAN}]{{1,30}}(?=[/=&_#-]|\.[A-Za-z]))+"
)
_WRAP = re.compile(r"[ \t]*(?:\r\n?|\n)[ \t]*")
_NOT_IN_NAME = re.compile(r"[\W_]+")
_COPY_NUMBER = re.compile(r"[-_]\d+$")
has_han = re.compile(rf"[{_HAN}]|\\u[3-9][0-9A-Fa-f]{{3}}").search  # written out or escaped


def _name(text: str) -> str:
    """Return what the ways of making a heading's id have in common: its letters and digits."""
    return _NOT_IN_NAME.sub("", text).casefold()


class Builder:
    """Gathers the passages of one source. Offsets are the source's."""

    def __init__(self, source: str, *, marked_up: bool = True) -> None:
        self.source = source
        self._prose = Prose(source, marked_up)
        self._pieces = self._prose.pieces
        self._parts: list[str] = []
        self._length = 0
        self._open = False  # whether a passage has begun
        self._wrapped = False

    def text(self, start: int, end: int) -> None:
        """Add characters of one line as they stand."""
        if start < end:
            self._add(self.source[start:end], start, end, True)

    def lines(self, start: int, end: int) -> None:
        """Add text that may be wrapped; a blank line ends the passage."""
        for wrap in _WRAP.finditer(self.source, start, end) if self._has_line_end(start, end) else ():
            self.text(start, wrap.start())
            self.wrap()
            start = wrap.end()
        self.text(start, end)

    def escape(self, start: int, end: int, meaning: str) -> None:
        """Add what an escape stands for."""
        if meaning in ("\n", "\r"):
            self.end()
        elif meaning:
            self._add(meaning if len(meaning) == 1 else WORD, start, end, False)

    def word(self, start: int, end: int) -> None:
        """Add something that is read as one word and is not checked."""
        self._add(WORD, start, end, False)

    def wrap(self) -> None:
        """Go on with the passage in the next line."""
        if self._wrapped:
            self.end()
        self._wrapped = self._open

    def end(self) -> None:
        """End the passage."""
        if self._open:
            self._wrapped = False
            self._add("\n", self._pieces[-1].end, self._pieces[-1].end, False)
            self._open = False

    def comment(self, start: int, end: int) -> None:
        """Note a comment, which may silence findings."""
        self._prose.comments.append(Comment(start, end))

    def hold(self, start: int, end: int, reason: str, *, rigid: bool = False) -> None:
        """Keep --fix out of a span; if `rigid`, only from changing its width."""
        self._prose.holds.append(Hold(start, end, reason, rigid))

    def mark(self) -> int:
        """Return a mark of the present place, for `anchor`."""
        return len(self._parts)

    def anchor(self, start: int, end: int, title: str) -> None:
        """Note a heading, or anything else that links name by its words."""
        if name := _name(title):
            self._prose.anchors.append(Anchor(start, end, name))

    def link(self, address: str) -> None:
        """Note a link's address."""
        if "#" in address or "?id=" in address:  # the second is Docsify's
            for fragment in unquote(address).replace("?id=", "#").split("#")[1:]:
                self.refer(fragment)
                self.refer(_COPY_NUMBER.sub("", fragment))

    def refer(self, title: str) -> None:
        """Note a link that names a heading by its words."""
        self._prose.links.add(_name(title))

    def finish(self) -> Prose:
        """Return the prose, with URLs hidden."""
        self.end()
        text = "".join(self._parts)
        if "://" in text or "www." in text or "mailto:" in text:
            text = self._without_urls(text)
        self._prose.text = text
        self._prose.comments.sort()
        return self._prose

    def _has_line_end(self, start: int, end: int) -> bool:
        return self.source.find("\n", start, end) >= 0 or self.source.find("\r", start, end) >= 0

    def _add(self, text: str, start: int, end: int, verbatim: bool) -> None:
        if self._wrapped:
            self._wrapped = False
            if not (east_asian_width(self._parts[-1][-1]) in "WF" and east_asian_width(text[0]) in "WF"):
                self._add(" ", self._pieces[-1].end, self._pieces[-1].end, False)
        self._pieces.append(Piece(self._length, start, end, verbatim))
        self._parts.append(text)
        self._length += len(text)
        self._open = True

    def _without_urls(self, text: str) -> str:
        """A URL ends at the latest where markup stood."""
        pieces, parts, done = self._pieces, list[str](), 0
        stops = [after.at for before, after in zip(pieces, pieces[1:], strict=False) if before.end + 1 < after.start]
        stops.append(len(text))
        for scheme in re.finditer(r"https?://|ftps?://|file://|www\.|mailto:", text):
            at = scheme.start()
            if at >= done and (url := _URL.match(text, at, stops[bisect_right(stops, at)])):
                self.link(url[0])
                parts += text[done:at], WORD * len(url[0])
                done = url.end()
        return "".join(parts) + text[done:]
