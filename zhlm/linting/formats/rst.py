"""reStructuredText, read by docutils.

Docutils keeps line numbers but no offsets. Its states are therefore made to hand over each block of text with its line,
where it is then found. No directive is run: none reads a file, and Sphinx's need not be installed.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any

from docutils import frontend, nodes, statemachine, utils
from docutils.parsers.rst import Parser, states

from zhlm.linting.formats import examples
from zhlm.linting.formats.builder import LINE, Builder
from zhlm.linting.formats.prose import Prose

# Directives whose content is prose, and for the first set their argument too.
_ADMONITIONS = {"admonition", "attention", "caution", "danger", "error", "hint", "important", "note", "tip", "warning"}
_ADMONITIONS |= {"seealso", "todo", "topic", "sidebar", "rubric", "centered", "table", "list-table", "tab", "tab-item"}
_ADMONITIONS |= {"dropdown", "card", "versionadded", "versionchanged", "deprecated", "replace", "epigraph", "csv-table"}
_CONTAINERS = {"figure", "container", "compound", "only", "ifconfig", "highlights", "pull-quote", "glossary", "hlist"}
_CONTAINERS |= {
    "tabs",
    "tab-set",
    "group-tab",
    "grid",
    "grid-item",
    "grid-item-card",
    "class",
    "rst-class",
    "flat-table",
}
_CONTAINERS |= {"function", "method", "classmethod", "staticmethod", "attribute", "property", "data", "exception"}
_CONTAINERS |= {"module", "decorator", "option", "cmdoption", "envvar", "describe", "object", "macro", "member", "type"}
_CONTAINERS |= {"struct", "enum", "var", "confval"}
_EMPHATIC = {"emphasis", "strong", "dfn", "sub", "sup", "subscript", "superscript"}
_LITERAL = {"code", "literal", "math", "samp", "file", "command", "kbd"}
_DIRECTIVE = re.compile(r"([\w.:+-]+) ?::(?: +|$)")
_OPTION = re.compile(r":[\w-]+:(?: |$)")
_ROLE = re.compile(r"(?::([\w.:+-]+):)?`(.*)`(?::([\w.:+-]+):|(__?))?", re.DOTALL)
_INSIDE_WORD = re.compile(r"(?<=\w)_(?=\w)(?!_)|(?<=[A-Za-z0-9])\*(?=[A-Za-z0-9])")
_CHUNK = 1000  # characters at a time for the inline parser, which is quadratic in marks that are left open


class _State:
    """Mixed into each of docutils' states."""

    nested_sm_cache: list[Any] = []  # noqa: RUF012 (docutils shares it among its own states)
    state_machine: Any
    inliner: Any

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.nested_sm_kwargs = {"state_classes": _state_classes(), "initial_state": "Body"}

    def nested_parse(self, block: Any, input_offset: int, *arguments: Any, **options: Any) -> Any:
        offset = block.offset(0) if block else input_offset  # before 0.23, that of a table's cell is a line out
        return super().nested_parse(block, offset, *arguments, **options)  # type: ignore[misc]

    def inline_text(self, text: str, lineno: int) -> tuple[list[Any], list[Any]]:
        self.inliner.reader.block(text, lineno - 1)
        return [nodes.Text(text)], []

    def section(self, title: str, source: str, style: Any, lineno: int, messages: Any) -> None:
        self.inliner.reader.title(title, lineno - 1)

    def table(self, isolate: Any, parser: Any) -> Any:
        first = self.state_machine.abs_line_offset()
        result = super().table(isolate, parser)  # type: ignore[misc]
        self.inliner.reader.table(first, self.state_machine.abs_line_offset())
        return result

    def run_directive(self, directive: Any, match: Any, name: str, presets: Any) -> tuple[list[Any], bool]:
        return self.unknown_directive(name)

    def unknown_directive(self, name: str) -> tuple[list[Any], bool]:
        marker = _DIRECTIVE.search(self.state_machine.line)
        block, _, offset, finished = self.state_machine.get_first_known_indented(
            marker.end() if marker else 0, strip_top=False
        )
        name, reader = name.lower().rpartition(":")[2], self.inliner.reader
        head = next((i for i, line in enumerate(block) if i and not line.strip()), len(block))
        options = next((i for i in range(1, head) if _OPTION.match(block[i])), head)
        if name in _ADMONITIONS:
            self.nested_parse(block[:options], offset, nodes.Element())
        for index in range(options, head):
            if block[index].startswith(":caption: "):
                reader.block(block[index].partition(" ")[2], offset + index)
        if name in _ADMONITIONS or name in _CONTAINERS:
            self.nested_parse(block[head:], offset + head, nodes.Element())
        if name in ("code", "code-block", "sourcecode") and head < len(block):
            start, end = reader.lines[offset + head][1], reader.lines[offset + len(block) - 1][1]
            if reader.source[start:end].split() == " ".join(block[head:]).split():  # else it is in a table's cell
                examples.read(reader.out, start, end, block[0])
        if name == "glossary":
            reader.terms(block, offset)
        return [nodes.inline()], finished


@cache
def _state_classes() -> list[type]:
    return [type(state.__name__, (_State, state), {}) for state in states.state_classes]


class _Inliner(states.Inliner):  # type: ignore[misc]
    reader: "_Reader"

    def interpreted(self, rawsource: str, text: str, role: str, lineno: int) -> tuple[list[Any], list[Any]]:
        return [nodes.inline(rawsource)], []

    def implicit_inline(self, text: str, lineno: int) -> list[Any]:
        return [nodes.Text(text)]


# It builds its patterns from the attributes of its own class alone.
for _name, _value in vars(states.Inliner).items():
    if isinstance(_value, str) and not _name.startswith("_"):
        setattr(_Inliner, _name, _value)


@cache
def _settings() -> Any:
    settings = frontend.get_default_settings(Parser)
    settings.report_level = settings.halt_level = utils.Reporter.SEVERE_LEVEL + 1
    settings.character_level_inline_markup = True  # Chinese puts no spaces around its markup
    return settings


class _Reader:
    def __init__(self, source: str) -> None:
        self.source, self.out = source, Builder(source)
        self.lines = [line.span(1) for line in LINE.finditer(source)]
        self.done: dict[int, int] = defaultdict(int)  # for each line, where the text already found in it ends
        self.titles: list[tuple[int, int, str]] = []
        self.document = utils.new_document("", _settings())
        self.inliner = _Inliner()
        self.inliner.reader = self
        self.machine = states.RSTStateMachine(_state_classes(), "Body")

    def read(self) -> Prose:
        lines = [re.sub("[\v\f]", " ", self.source[start:end]).expandtabs(8).rstrip() for start, end in self.lines]
        self.machine.run(statemachine.StringList(lines, ""), self.document, inliner=self.inliner)
        labels = set()
        for target in self.document.findall(nodes.target):
            labels.update(target["names"])
            self.out.refer(target.get("refname", ""), elsewhere=False)
        for start, end, title in self.titles:
            if nodes.fully_normalize_name(title) not in labels:  # else links go to the label
                self.out.anchor(start, end, title)
        for comment in re.finditer(r"(?<![^\r\n])[ \t]*\.\. +zhlm[:：][^\r\n]*", self.source):
            self.out.comment(*comment.span())
        return self.out.finish()

    def title(self, text: str, line: int) -> None:
        if spans := self.block(text, line):
            self.titles.append((*spans[0], text))
            self.out.hold(*spans[0], "the title could outgrow its underline", allowed=(-1, 0))

    def table(self, first: int, last: int) -> None:
        end = self.lines[min(last, len(self.lines) - 1)][1]
        self.out.hold(self.lines[first][0], end, "the table's columns would move", allowed=(0,))

    def terms(self, block: list[str], offset: int) -> None:
        for line, text in enumerate(block, offset):
            if text[:1].strip():
                self.out.hold(*self.lines[line], "it is a term of the glossary")

    def block(self, text: str, line: int) -> list[tuple[int, int]]:
        """Add a block of text that starts in or next to this line, and return the span of each of its lines."""
        rows = [row.split() for row in text.split("\n")]
        for first in (line, line + 1, line - 1):
            spans = list(self.find(rows, first))
            if len(spans) == len(rows):
                self.done.update((number, end) for number, (_, end) in enumerate(spans, first))
                self.inline(spans)
                return spans
        return []

    def find(self, rows: list[list[str]], first: int) -> Iterator[tuple[int, int]]:
        """Go by words, since docutils has turned tabs into spaces."""
        for number, words in enumerate(rows, first):
            if not 0 <= number < len(self.lines):
                return
            start, stop = self.lines[number]
            end = max(start, self.done[number])
            for index, word in enumerate(words):
                if (at := self.source.find(word, end, stop)) < 0:
                    return
                start, end = start if index else at, at + len(word)
            yield start, end

    def inline(self, spans: list[tuple[int, int]]) -> None:
        out, text = self.out, "\n".join(self.source[start:end] for start, end in spans)
        offsets = [offset for start, end in spans for offset in range(start, end + 1)]

        def add(start: int, end: int) -> None:
            for piece in re.compile(r"\\\s|\\?([^\n][^\\\n]*)|\n").finditer(text, start, end):
                if piece[1]:
                    out.text(offsets[piece.start(1)], offsets[piece.end() - 1] + 1)
                elif piece[0] == "\n":
                    out.wrap()

        done = 0
        for node, start, end in self.marked(_INSIDE_WORD.sub("-", text)):
            add(done, start)
            done, whole = end, (offsets[start], offsets[end - 1] + 1)
            if inside := self.element(node, text[start:end], whole):
                add(start + inside[0], start + inside[1])
            else:
                out.word(*whole)
        add(done, len(text))
        out.end()

    def marked(self, text: str) -> Iterator[tuple[Any, int, int]]:
        """Yield each inline element with its span."""
        start = 0
        while start < len(text):
            end = start + _CHUNK
            if end < len(text):
                end = max(text.rfind(stop, start, end) for stop in ("。", ".\n", ". ")) + 1 or end
            if re.compile("[*`_|]").search(text, start, end):
                at = start
                for node in self.inliner.parse(text[start:end], 1, self.machine.memo, nodes.Element())[0]:
                    if isinstance(node, nodes.Text):
                        at += len(node)
                    elif (raw := node.rawsource) and text.startswith(raw, at):
                        if not isinstance(node, nodes.problematic):
                            yield node, at, at + len(raw)
                        at += len(raw)
            start = end

    def element(self, node: Any, raw: str, whole: tuple[int, int]) -> tuple[int, int] | None:
        """Return the span of the prose in an element's source, if it has any."""
        out = self.out
        if isinstance(node, nodes.emphasis | nodes.strong):
            marks = 1 + isinstance(node, nodes.strong)
            return marks, len(raw) - marks
        if isinstance(node, nodes.footnote_reference | nodes.citation_reference):
            return 0, 0
        if isinstance(node, nodes.literal) or raw[0] in "|_":
            return None
        if not (found := _ROLE.fullmatch(raw)):  # name_
            out.refer(raw, elsewhere=False)
            out.hold(*whole, "it is a link's label")
            return 0, len(raw.rstrip("_"))
        role, (start, end) = found[1] or found[3], found.span(2)
        label, _, target = found[2].rpartition("<") if found[2].endswith(">") else ("", "", found[2])
        if role in _EMPHATIC:
            return start, end
        if role in _LITERAL:
            return None
        if role or (found[4] and (not label or target.endswith("_>"))):
            out.refer(target.rpartition(":")[2], elsewhere=bool(role))
        if found[4] == "_" and label:  # it also makes a target, which other links may name
            out.anchor(*whole, label)
        elif found[4] == "_":
            out.hold(*whole, "it is a link's label")
        return (start, start + len(label.rstrip())) if label else (start, end) if found[4] else None


def parse(source: str, name: str) -> Prose:
    """Return the prose."""
    try:
        return _Reader(source).read()
    except RecursionError:
        raise ValueError("its blocks are nested too deeply to be read as reStructuredText.") from None
