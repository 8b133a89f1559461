"""Org, read by tree-sitter-org."""

import re

import tree_sitter_org
from tree_sitter import Language, Node, Parser

from zhlm.linting.formats import examples, utf8
from zhlm.linting.formats.ahead import Ahead
from zhlm.linting.formats.builder import Builder
from zhlm.linting.formats.prose import Prose

_LANGUAGE = Language(tree_sitter_org.language())
_EMPHASIS = {"bold", "italic", "strike_through", "underline"}
_WORDS = {"angle_link", "citation", "code", "entity", "export_snippet", "inline_babel_call", "inline_source_block"}
_WORDS |= {"macro", "plain_link", "radio_target", "timestamp", "verbatim"}
_UNSEEN = {"checkbox", "completion_counter", "fn_label", "link_path", "priority", "subscript", "superscript", "target"}
_NOT_PROSE = {"babel_call", "clock", "example_block", "export_block", "fixed_width", "logbook_drawer", "planning"}
_NOT_PROSE |= {"drawer_kv_line", "dynamic_block", "property_drawer", "tableel_table", "tags"}
_SECTIONS = {"document", "indent", "section", "zeroth_section"}
_TITLES = re.compile(r"(?i)[ \t]*#\+(?:title|subtitle|description):")
_CODE_BLOCK = re.compile(r"(?i)[ \t]*#\+begin_(src|example|export|html|latex|equation|align|tikzpicture)\b\*?")
_TODO = re.compile(r"(?im)^[ \t]*#\+(?:seq_|typ_)?todo:(.*)")
_FOOTNOTE = re.compile(r"\[fn:[\w-]+\]")  # with no text of its own
_LABEL = re.compile(r"(?<=\[fn:)[\w-]+")
_SEARCH = re.compile(r"""::\*([^\]"\r\n]{1,200})""")  # for a heading, in a link or an included file
# What the grammar takes for text: LaTeX, and markup that is wrapped or has Chinese beside it, as writers mean it.
_TRIGGER = re.compile(r"[$\\=~*]|file:|src_")
_ONE_WRAP = r"[^\r\n]{0,300}?(?:(?:\r\n?|\n)(?![*|#])[^\r\n]{1,300}?)?"
_LOOSE = re.compile(
    rf"(?<![A-Za-z0-9])([=~])(?!\s|\1){_ONE_WRAP}(?<!\s)\1(?![A-Za-z0-9])|\$(?![\s$]){_ONE_WRAP}(?<!\s)\$(?!\d)"
    r"|\\[A-Za-z]+\*?(?:\[[^][\r\n]{0,200}\]|\{[^{}\r\n]{0,200}\})+|file:[^\s，。；]+|src_[\w-]{1,30}[\[{][^\r\n]{0,500}?\}"
    r"|(?<=[^\x00-\x7f])\*|\*(?=[^\x00-\x7f])"
)
_MATHS = re.compile(r"\\begin\{([\w*]{1,30})\}|\\[(\[]|\$\$")
_CLOSERS = {r"\(": r"\\\)", r"\[": r"\\\]", "$$": r"\$\$"}
_UNREAD = "the markup around it could not be read"


def _respelt(source: str) -> tuple[str, list[int]]:
    """Return the source as the grammar can take it, and the offset in the source of each character of that."""
    text = re.sub("\r(?!\n)", "\n", utf8.readable(source)).replace("\u200b", " ")  # to Org, that is a space
    text = _LABEL.sub(lambda label: "x" * len(label[0]), text)
    lines = [line.rstrip(" \t\r") for line in text.split("\n")]
    kept, start = list[int](), 0
    for line, whole in zip(lines, text.split("\n"), strict=True):
        kept += *range(start, start + len(line)), start + len(whole)
        start += len(whole) + 1
    return "\n".join(lines) + "\n", [*kept, len(source)]


class _Reader:
    def __init__(self, source: str) -> None:
        self.source, self.out, self.ahead = source, Builder(source, marks="*/_=~+$"), Ahead(source)
        text, self.kept = _respelt(source)
        self.offsets, self.tree = utf8.offsets(text), Parser(_LANGUAGE).parse(text.encode())
        self.keywords = {word.partition("(")[0] for line in _TODO.findall(source) for word in line.split()}
        self.radio: set[str] = set()

    def read(self) -> Prose:
        self.node(self.tree.root_node)
        for search in _SEARCH.findall(self.source):
            self.out.refer(search, elsewhere=True)
        for target in self.radio:  # its words are a link wherever they stand
            for found in re.finditer(r"\s*".join(map(re.escape, target.split())), self.source, re.IGNORECASE):
                self.out.hold(*found.span(), "it is a link's label")
        return self.out.finish()

    def span(self, node: Node) -> tuple[int, int]:
        return self.kept[self.offsets[node.start_byte]], self.kept[self.offsets[node.end_byte]]

    def node(self, node: Node) -> None:
        out, kind, (start, end) = self.out, node.type, self.span(node)
        if kind == "plain_text":
            self.text(start, end)
        elif kind == "newline":
            if start not in out.skipped:
                out.wrap()
        elif kind in _EMPHASIS:
            out.emphasis(start)
            out.emphasis(start + len(self.source[start:end].rstrip()) - 1)
            self.children(node)
        elif kind == "regular_link":
            self.link(node, start, end)
        elif kind in _WORDS:
            if kind == "radio_target":
                self.radio.add(self.source[start + 3 : end - 3])
            if not (kind == "entity" and self.loose(start)):
                out.word(start, end)
            if kind in ("entity", "plain_link"):
                out.hold(end - 1, end + 1, "the markup beside it would be read differently")
        elif node.is_named and kind not in _UNSEEN and not _FOOTNOTE.fullmatch(self.source, start, end):
            if start not in out.skipped and not self.goes_on(node):
                out.end()
            self.block(node, start, end)
            if end not in out.skipped:
                out.end()

    def goes_on(self, node: Node) -> bool:
        """The grammar takes the later lines of an item for a paragraph of their own."""
        before = node.prev_named_sibling
        if not (node.type == "paragraph" and before and before.type in _WORDS | _EMPHASIS | {"plain_text"}):
            return False
        self.out.wrap()
        return True

    def block(self, node: Node, start: int, end: int) -> None:
        out, kind = self.out, node.type
        if kind in ("comment", "comment_block"):
            out.comment(start, start + len(self.source[start:end].rstrip()))
        elif kind not in _SECTIONS and (code := _CODE_BLOCK.match(self.source, start)):
            # To its writer, a line that opens with a star does not end it.
            first, (last, stop) = self.ahead.line_end(code.end()), self.ahead.find(rf"(?i)#\+end_{code[1]}|\Z", start)
            if kind == "src_block" and start not in out.skipped:
                examples.read(out, first, last, self.source[code.end() : first])
            if stop > last:
                out.skip(start, stop)
            else:
                out.hold(start, stop, _UNREAD)
                self.lines(first, end)
        elif kind == "ERROR":
            out.hold(start, end, _UNREAD)
            self.lines(start, end)
        elif kind == "special_keyword":
            if title := _TITLES.match(self.source, start):
                self.text(title.end(), self.ahead.line_end(title.end()))
        elif kind == "heading":
            self.heading(node, start)
        elif kind not in _NOT_PROSE:
            self.children(node)

    def children(self, node: Node) -> None:
        output = False  # of a block of code
        for child in node.children:
            if not output:
                self.node(child)
            output = child.type == "results_keyword"

    def heading(self, node: Node, start: int) -> None:
        out, mark, end = self.out, self.out.mark(), self.ahead.line_end(start)
        first = re.compile(r"\*+[ \t]+(\S+)").match(self.source, start)
        if first and first[1] in self.keywords:
            out.skip(start, first.end())
        title = [child for child in node.children if self.span(child)[0] < end]
        for child in title:
            self.node(child)
        out.heading(start, end, mark)
        out.end()
        for child in node.children[len(title) :]:
            self.node(child)

    def link(self, node: Node, start: int, end: int) -> None:
        path, *description = node.named_children
        address = self.source[slice(*self.span(path))]
        if ":" not in address:
            self.out.refer(address, elsewhere=False)
        self.out.refer(address.partition("::")[2], elsewhere=True)
        if description and not self.source.startswith("file:", self.span(description[0])[0]):
            self.children(node)
        else:
            self.out.word(start, end)

    def lines(self, start: int, end: int) -> None:
        for line in re.compile(r"[^\r\n]+").finditer(self.source, start, end):
            self.out.text(*line.span())
            self.out.end()

    def text(self, start: int, end: int) -> None:
        out, source = self.out, self.source
        written = source[start:end]
        if source[end : end + 1] in "\r\n|":
            end = start + len(written.rstrip())
        if source[start - 1 : start] in "\r\n|:":
            start += len(written) - len(written.lstrip())
        for trigger in _TRIGGER.finditer(source, start, end):
            if trigger.start() not in out.skipped:
                out.text(start, start := trigger.start())
                self.loose(start)
        out.text(start, end)

    def loose(self, start: int) -> bool:
        """Leave out what opens here, if it is markup that the grammar does not know."""
        if maths := _MATHS.match(self.source, start):
            closer = rf"\\end\{{{re.escape(maths[1])}\}}" if maths[1] else _CLOSERS[maths[0]]
            end = self.ahead.closed(closer, maths.end(), before=r"[\r\n]\*+ ")
        else:
            end = found.end() if (found := _LOOSE.match(self.source, start)) else None
        if end:
            if self.source[start] != "*":
                self.out.word(start, end)
            self.out.skip(start, end)
        return bool(end)


def parse(source: str, name: str) -> Prose:
    """Return the prose."""
    try:
        return _Reader(source).read()
    except RecursionError:
        raise ValueError("its headings or lists are nested too deeply to be read as Org.") from None
