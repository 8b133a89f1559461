"""What a format calls, as it reads a file, to say which parts are prose."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise
from unicodedata import east_asian_width
from urllib.parse import unquote

from zhlm.linting.formats import links
from zhlm.linting.formats.prose import WORD, Anchor, Comment, Hold, Piece, Prose

ENTITY = re.compile(r"&(?:#[0-9]{1,8}|#[xX][0-9A-Fa-f]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});")
LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)")
_TITLE = 500  # characters of a heading that count for its name
# A joiner is needed in emoji and in some other scripts.
_INVISIBLE = re.compile(
    rf"[\xad\u200b\u200e\u200f\u2060\ufeff]|[\u200c\u200d](?:(?<=[{links.HAN}].)|(?=[{links.HAN}]))"
)
_ZERO_WIDTH = "\xad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
_LINE_END = re.compile(r"(?:\r\n?|\n)[ \t]*")


def _merged(spans: list[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    (low, high), *rest = sorted(spans)
    for start, end in rest:
        if start > high:
            yield low, high
            low = start
        high = max(high, end)
    yield low, high


class Builder:
    """Gathers the passages of one source. Offsets are the source's."""

    def __init__(self, source: str, *, marked_up: bool = True, lines_shown: bool = False, marks: str = "") -> None:
        self.source = source
        self.skipped = range(0)  # the latest span given to `skip`
        self._prose = Prose(source, marked_up, lines_shown=lines_shown, marks=marks)
        self._pieces = self._prose.pieces
        self._parts: list[str] = []
        self._length = 0
        self._open = False  # whether a passage has begun
        self._wrapped = False
        self._has_invisible = any(character in source for character in _ZERO_WIDTH)

    def text(self, start: int, end: int) -> None:
        """Add characters of one line as they stand, but for those that take no room."""
        if start in self.skipped:
            start = self.skipped.stop
        for found in _INVISIBLE.finditer(self.source, start, end) if self._has_invisible else ():
            if start < found.start():
                self._add(self.source[start : found.start()], start, found.start(), True)
            self._prose.invisible.append((self._length, found.start()))
            start = found.end()
        if start < end:
            self._add(self.source[start:end], start, end, True)

    def lines(self, start: int, end: int) -> None:
        """Add text that may be wrapped; a blank line ends the passage."""
        for wrap in _LINE_END.finditer(self.source, start, end):
            self.text(start, start + len(self.source[start : wrap.start()].rstrip(" \t")))
            self.wrap()
            start = wrap.end()
        self.text(start, end)

    def escape(self, start: int, end: int, meaning: str) -> None:
        """Add what an escape stands for."""
        if meaning in ("\n", "\r"):
            self.end()
        elif meaning.strip(_ZERO_WIDTH) and start not in self.skipped:
            self._add(meaning if len(meaning) == 1 else WORD, start, end, False)

    def word(self, start: int, end: int) -> None:
        """Add something that is read as one word and is not checked."""
        self.escape(start, end, WORD)

    def skip(self, start: int, end: int) -> None:
        """Leave out what the parser goes on to find in this span."""
        if start not in self.skipped:
            self.skipped = range(start, end)
        elif end > self.skipped.stop:
            self.skipped = range(self.skipped.start, end)

    def wrap(self) -> None:
        """Go on with the passage in the next line."""
        if self._wrapped:
            self.end()
        self._wrapped = self._open

    def end(self) -> None:
        """End the passage."""
        if self._open:
            self._parts.append("\n")
            self._length += 1
            self._open = self._wrapped = False

    def comment(self, start: int, end: int) -> None:
        """Note a comment, which may silence findings."""
        self._prose.comments.append(Comment(start, end))

    def emphasis(self, start: int) -> None:
        """Note that emphasis opens here."""
        self._prose.emphasis.add(start)

    def hold(self, start: int, end: int, reason: str, *, allowed: tuple[int, ...] = ()) -> None:
        """Keep --fix out of a span, except for the allowed changes of width: -1 for narrower, 0 for none."""
        self._prose.holds.setdefault(Hold(reason, allowed), []).append((start, end))

    def mark(self) -> int:
        """Return a mark of the present place, for `heading`."""
        return len(self._parts)

    def heading(self, start: int, end: int, mark: int) -> None:
        """Note that source[start:end], which gave the text since the mark, is a heading."""
        shown = "".join(self._parts[mark : mark + _TITLE]).replace(WORD, "")
        self.anchor(start, end, shown, self.source[start : min(end, start + _TITLE)])

    def anchor(self, start: int, end: int, *titles: str) -> None:
        """Note that links may name source[start:end] by any of these titles."""
        names = {name for title in titles for name in (links.name(title), links.letters(title)) if name}
        self._prose.anchors.append(Anchor(start, end, frozenset(names)))

    def link(self, address: str) -> None:
        """Note a link's address."""
        if "#" in address:
            path, *fragments = address.split("#")
            for fragment in fragments:
                self.refer(unquote(fragment), elsewhere=bool(path))

    def refer(self, title: str, *, elsewhere: bool) -> None:
        """Note a link that names a heading by its words: one of this file, or also one elsewhere."""
        (self._prose.links if elsewhere else self._prose.own_links).add(links.name(title))

    def include(self, part: Prose, offset: int) -> None:
        """Add the prose of a document of its own, which stands in the source from this offset on."""
        self.end()
        prose, at = self._prose, self._length
        self._parts.append(part.text)
        self._length += len(part.text)
        self._pieces += (Piece(p.at + at, p.start + offset, p.end + offset, p.verbatim) for p in part.pieces)
        for hold, spans in part.holds.items():
            prose.holds.setdefault(hold, []).extend((start + offset, end + offset) for start, end in spans)
        prose.comments += (Comment(start + offset, end + offset) for start, end in part.comments)
        prose.anchors += (Anchor(start + offset, end + offset, names) for start, end, names in part.anchors)
        prose.wraps += (index + at for index in part.wraps)
        prose.invisible += ((index + at, place + offset) for index, place in part.invisible)
        prose.emphasis.update(place + offset for place in part.emphasis)
        prose.links |= part.links
        prose.own_links |= part.own_links

    def finish(self) -> Prose:
        """Return the prose, with URLs hidden."""
        self.end()
        prose = self._prose
        prose.text = "".join(self._parts)
        if "://" in prose.text or "www." in prose.text or "mailto:" in prose.text:
            prose.text = self._without_urls(prose.text)
        for fragment, elsewhere in links.fragments(self.source):
            self.refer(fragment, elsewhere=elsewhere)
        prose.holds = {hold: list(_merged(spans)) for hold, spans in prose.holds.items()}
        prose.comments = sorted(set(prose.comments))
        prose.anchors.sort()
        return prose

    def _add(self, text: str, start: int, end: int, verbatim: bool) -> None:
        if self._wrapped:
            self._wrapped = False
            self._prose.wraps.append(self._length)
            if not (east_asian_width(self._parts[-1][-1]) in "WF" and east_asian_width(text[0]) in "WF"):
                self._add(" ", self._pieces[-1].end, self._pieces[-1].end, False)
        self._pieces.append(Piece(self._length, start, end, verbatim))
        self._parts.append(text)
        self._length += len(text)
        self._open = True

    def _without_urls(self, text: str) -> str:
        """A URL ends at the latest where markup stood, other than a backslash."""
        parts, done = list[str](), 0
        stops = [
            at
            for (_, _, end, _), (at, start, _, _) in pairwise(self._pieces)
            if end != start and not (end + 1 == start and self.source[end] == "\\")
        ]
        stops.append(len(text))
        for scheme in links.SCHEME.finditer(text):
            at = scheme.start()
            if at >= done and (url := links.URL.match(text, at, stops[bisect_right(stops, at)])):
                parts += text[done:at], WORD * len(url[0])
                done = url.end()
        return "".join(parts) + text[done:]
