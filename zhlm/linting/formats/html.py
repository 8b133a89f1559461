"""HTML, XML and single-file components, read by the standard library's parser."""

import re
from collections import Counter, deque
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
# The start tags that end an open element, by "Optional tags" in the HTML standard.
_ROWS = "tr tbody tfoot thead"
_ENDED_BY = {
    tag: set(enders.split())
    for tags, enders in {
        "p": f"address article aside blockquote dd details div dl dt fieldset figure footer form h1 h2 h3 h4 h5 h6 "
        f"header hr li main menu nav ol p pre section table td th ul {_ROWS}",
        "li": "li",
        "dd dt": "dd dt",
        "caption colgroup td th": f"td th {_ROWS}",
        "tr": _ROWS,
        "tbody thead": "tbody tfoot",
        "option": "option optgroup",
        "optgroup": "optgroup",
        "rp rt": "rb rp rt",
        "head": "body",
    }.items()
    for tag in tags.split()
}
_CODE_CLASSES = {"katex", "math", "mermaid", "notranslate"}
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_SHOWN = {"alt", "aria-label", "label", "placeholder", "title"}  # attributes that people read
_DESCRIPTIONS = {"description", "og:description", "og:title"}
_CDATA = re.compile(r"<!--.*?(?:-->|\Z)|<!\[CDATA\[(.*?)(?:\]\]>|\Z)", re.DOTALL)
_VALUE = re.compile(r"""(?<!\S)([\w:.-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""")
# A component's custom blocks, and a template in another language.
_OTHER_BLOCK = re.compile(
    r"""(?ms)^<(i18n|route|docs|config|graphql|gql|page-query|static-query|[a-z-]+(?=[^<>]*\slang=(?!["']?html)))"""
    r"(?<!script)(?<!style)\b.*?(?:</\1>|\Z)"
)
_ODD_TAG = re.compile(r"<[^<>\s]{1,80}>")
_TEMPLATE = re.compile(rf"{templates.OPENER.pattern}|(?<==)\{{")
# For the parser: one line, so that its columns are offsets; no entities; and "a<b" before Chinese is no tag.
_NO_TAG = re.compile(r"""<(?=[A-Za-z][^<>="'\x80-\U0010ffff]{0,40}[^\x00-\x7f])|(?<=<!)\[""")


class Reader(HTMLParser):
    """Reads spans of a source as HTML, and keeps track of open elements from one span to the next."""

    def __init__(self, out: Builder, ahead: Ahead, text: Callable[[int, int], None], *, page: str = "") -> None:
        """page: the format's name, if the whole source is read."""
        super().__init__()
        self.out, self.ahead, self.on_text, self.page = out, ahead, text, page
        self.scripts: list[tuple[int, int]] = []
        self.shown: list[tuple[int, int]] = []  # attributes' values, in a whole page
        self._tags: deque[tuple[int, int]] = deque()
        self._elements: list[str] = []  # that are open; a hidden one stands at `_depth`
        self._counts = Counter[str]()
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
        while self._elements and tag in _ENDED_BY.get(self._elements[-1], ()):
            self._pop()
        if tag not in _VOID:
            self._elements.append(tag)
            self._counts[tag] += 1
        if self.hidden:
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
            self.hidden = tag if tag in _CODE or tag in _ENDED_BY or self._closes(tag, end) else ""
            self._depth, self._opened = len(self._elements), start
        self._heading = (end, out.mark()) if tag in _HEADINGS and "id" not in values else self._heading
        if tag == "option":
            self._option = None if "value" in values else end
        out.link(values.get("href") or "")

    def shut(self, tag: str, start: int, end: int) -> None:
        """Take in an end tag."""
        hidden = self.hidden
        if self._counts[tag] and not (hidden in _CODE and tag in _INLINE):
            while self._pop() != tag:
                pass
        if self.hidden or hidden == tag:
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
            values = dict(attrs)
            described = tag == "meta" and (values.get("name") or values.get("property")) in _DESCRIPTIONS
            own = "content" if described else "value" if values.get("type") in ("button", "reset", "submit") else ""
            for found in _VALUE.finditer(written):
                low, high = found.span(found.lastindex or 0)
                if found[1].lower() in _SHOWN or found[1] == own or (self.page == "xml" and not found[0].isascii()):
                    self.shown.append((start + low, start + high))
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

    def _pop(self) -> str:
        if len(self._elements) <= self._depth:
            self.hidden = ""
        self._counts[tag := self._elements.pop()] -= 1
        return tag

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

    reader = Reader(out, ahead, text, page=name)
    done = 0
    for section in _CDATA.finditer(source) if name == "xml" else ():
        if section[1] is not None:  # it often holds HTML
            reader.read(done, section.start())
            reader.read(*section.span(1))
            done = section.end()
    reader.read(done, len(source))
    for start, end in reader.shown:
        out.end()
        if not templates.OPENER.search(source, start, end):
            reader.characters(start, end)
            out.hold(start, end, "it is in an attribute")
    if name == "xml":
        out.hold(0, len(source), "it may be data")
    elif name != "html":
        from zhlm.linting.formats import code  # Pygments is slow to import, and pages do not need it

        for block in _OTHER_BLOCK.finditer(source):
            out.hold(*block.span(), "it may be data")
        for start, end in reader.scripts:
            code.add(out, code.runs(source, "typescript", start, end), "typescript")
    return out.finish()
