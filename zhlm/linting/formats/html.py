"""HTML, XML and single-file components, read by the standard library's parser."""

import re
from collections import deque
from collections.abc import Callable, Sequence
from html import unescape
from html.parser import HTMLParser

from zhlm.linting.formats import templates
from zhlm.linting.formats.ahead import Ahead
from zhlm.linting.formats.builder import ENTITY, Builder
from zhlm.linting.formats.prose import Prose

Attributes = Sequence[tuple[str, str | None]]
_INLINE = {"a", "abbr", "b", "bdi", "bdo", "big", "cite", "data", "del", "dfn", "em", "font", "i", "ins", "mark"}
_INLINE |= {"nobr", "q", "rb", "ruby", "s", "small", "span", "strike", "strong", "sub", "sup", "time", "u", "wbr"}
_WORDS = {"code", "img", "kbd", "math", "samp", "svg", "tt", "var"}  # each is one word of its sentence
_CODE = {"listing", "pre", "script", "style", "textarea", "xmp"}
_READINGS = {"rp", "rt"}
_VOID = {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"}
_CODE_CLASSES = {"katex", "math", "mermaid", "notranslate"}
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_SHOWN = {"alt", "aria-label", "placeholder", "title"}  # attributes that people read
_ODD_TAG = re.compile(r"<[^<>\s]{1,80}>")
_TEMPLATE = re.compile(rf"{templates.OPENER.pattern}|(?<==)\{{")
# For the parser: one line, so that its columns are offsets; no entities; and "a<b" before Chinese is no tag.
_NO_TAG = re.compile(r"""<(?=[A-Za-z][^<>="'\x80-\U0010ffff]{0,40}[^\x00-\x7f])|(?<=<!)\[""")


class Reader(HTMLParser):
    """Reads spans of a source as HTML, and keeps track of open elements from one span to the next."""

    def __init__(self, out: Builder, ahead: Ahead, text: Callable[[int, int], None], *, page: bool = False) -> None:
        super().__init__()
        self.out, self.ahead, self.on_text, self.page = out, ahead, text, page
        self.scripts: list[tuple[int, int]] = []
        self.shown: list[tuple[int, int]] = []  # attributes' values, in a whole page
        self._tags: deque[tuple[int, int]] = deque()
        self._base = self._depth = self._opened = self._link_end = 0
        self.hidden = ""  # the open element whose content is not prose
        self._heading: tuple[int, int] | None = None
        self._option: int | None = None

    def read(self, start: int, end: int, gaps: Sequence[tuple[int, int]] = ()) -> None:
        """Read source[start:end], less the gaps. As in a browser, a tag that is never closed takes the rest."""
        source, self._base, done = self.out.source, start, start
        self._tags.clear()
        for opener in _TEMPLATE.finditer(source, start, end):
            at = opener.start()
            if at >= done and (stop := templates.tag_end(self.ahead, at) or self.ahead.braces.get(at)):
                self._tags.append((at, done := min(stop, end)))
        text = source[start:end]
        if gaps or self._tags:
            characters = list(text)
            for spans, filler in ((gaps, " "), (self._tags, "_")):
                for low, high in spans:
                    characters[low - start : high - start] = filler * (high - low)
            text = "".join(characters)
        self.reset()
        self.feed(_NO_TAG.sub("+", text.replace("\r", " ").replace("\n", " ").replace("&", "+")))
        if self.rawdata.startswith("<!--"):
            self.out.skip(self._at(), stop := self.ahead.find(r"-->|\Z", self._at())[1])
            self.out.comment(self._at(), stop)

    def open(self, tag: str, attributes: Attributes, start: int, end: int) -> None:
        """Take in a start tag."""
        if self.hidden:
            self._depth += tag == self.hidden
            return
        out, values = self.out, dict(attributes)
        hidden = values.get("translate") == "no" and tag not in ("html", "body")
        hidden = hidden or not _CODE_CLASSES.isdisjoint((values.get("class") or "").split())
        if tag in _WORDS or (hidden and tag in _INLINE):
            out.word(start, end)
        elif tag not in _INLINE and tag not in _READINGS:
            out.end()
        elif tag == "a" and 0 <= start - self._link_end < 100 and not out.source[self._link_end : start].strip():
            out.end()  # links in a row are a menu
        if (hidden or tag in _WORDS or tag in _CODE or tag in _READINGS) and tag not in _VOID:
            self.hidden = tag if tag in _CODE or tag in _READINGS or self._closes(tag, end) else ""
            self._depth, self._opened = 1, start
        self._heading = (end, out.mark()) if tag in _HEADINGS and "id" not in values else self._heading
        if tag == "option":
            self._option = None if "value" in values else end
        out.link(values.get("href") or "")

    def shut(self, tag: str, start: int, end: int) -> None:
        """Take in an end tag."""
        if self.hidden:
            self._depth -= tag == self.hidden
            if not self._depth or (self.hidden in _READINGS and tag == "ruby"):
                self.hidden = ""
            return
        if tag in _HEADINGS and self._heading:
            self.out.heading(self._heading[0], start, self._heading[1])
            self._heading = None
        if tag == "a":
            self._link_end = end
        elif tag not in _INLINE and tag not in _WORDS and tag not in _READINGS:
            self._option = None
            self.out.end()

    def leave(self, start: int, end: int, *, block: bool) -> None:
        """A block of Markdown ends. An element opened in it goes on only from an HTML block, and if it is closed."""
        if self._opened >= start and not (block and self._closes(self.hidden, end)):
            self.hidden = ""

    def handle_starttag(self, tag: str, attrs: Attributes) -> None:
        start, written = self._at(), self.get_starttag_text() or ""
        if start in self.out.skipped:
            return
        if self.page and not self.hidden:
            described = tag == "meta" and dict(attrs).get("name") == "description"
            for name, value in attrs:
                if value and (name in _SHOWN or (described and name == "content")):
                    found = re.search(rf"""(?i)(?<![\w:-]){name}\s*=\s*["']?""", written)
                    if found and written.startswith(value, found.end()):
                        self.shown.append((start + found.end(), start + found.end() + len(value)))
        self.open(tag, attrs, start, start + len(written))

    def handle_endtag(self, tag: str) -> None:
        if (start := self._at()) not in self.out.skipped:
            self.shut(tag, start, start + len(tag) + len("</>"))

    def handle_comment(self, data: str) -> None:
        start = self._at()
        self.out.comment(start, min(self.ahead.find(">", start + len(data) + 2)[1], len(self.out.source)))

    def handle_data(self, data: str) -> None:
        start, tags = self._at(), self._tags
        end = start + len(data)
        if self.hidden:
            self.scripts += [(start, end)] * (self.hidden == "script")
            return
        if data == "<" and (tag := _ODD_TAG.match(self.out.source, start)):
            self.out.hold(*tag.span(), "it may be meant as a tag")
        if self._option is not None:
            self.out.hold(start, end, "it is the value that a form sends")
        while tags and tags[0][0] < end:
            low, high = tags.popleft()
            if low >= start:
                self.characters(start, low)
                if low not in self.out.skipped and not templates.read(self.out, self.ahead, low):
                    self.out.word(low, high)
                start = high
        self.characters(start, end)

    def characters(self, start: int, end: int) -> None:
        """Add text that may hold entities."""
        for entity in ENTITY.finditer(self.out.source, start, end):
            self.on_text(start, entity.start())
            self.out.escape(*entity.span(), unescape(entity[0]))
            start = entity.end()
        self.on_text(start, end)

    def _closes(self, tag: str, start: int) -> bool:
        known = tag in _CODE or tag in _WORDS or tag in _INLINE or tag == "div"  # each name costs a search of its own
        return bool(self.ahead.closed(f"(?i)</{tag if known else ''}", start))

    def _at(self) -> int:
        return self._base + self.getpos()[1]


def parse(source: str, name: str) -> Prose:
    """Return the text of elements and, not to be fixed, that of attributes which people read."""
    out, ahead = Builder(source), Ahead(source)

    def text(start: int, end: int) -> None:
        while name == "svelte" and (brace := source.find("{", start, end)) in ahead.braces:
            out.lines(start, brace)
            out.word(brace, start := ahead.braces[brace])
            out.skip(brace, start)
        out.lines(start, end)

    reader = Reader(out, ahead, text, page=True)
    reader.read(0, len(source))
    for start, end in reader.shown:
        out.end()
        if not templates.OPENER.search(source, start, end):
            reader.characters(start, end)
            out.hold(start, end, "it is in an attribute")
    if name == "xml":
        out.hold(0, len(source), "it may be data")
    elif name != "html":
        from zhlm.linting.formats import code  # Pygments is slow to import, and pages do not need it

        for start, end in reader.scripts:
            code.add(out, code.runs(source, "typescript", start, end), "typescript")
    return out.finish()
