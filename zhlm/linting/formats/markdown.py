"""Markdown and MDX, read by pulldown-cmark."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

from pyromark import Options, events_with_range

from zhlm.linting.formats import dialects, examples, front_matter, utf8
from zhlm.linting.formats.builder import Builder
from zhlm.linting.formats.prose import Prose

_OPTIONS = (
    Options.ENABLE_TABLES
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_MATH
)
_EMPHASIS = ("Emphasis", "Strong", "Strikethrough")
_PLAIN_TAGS = {*_EMPHASIS, "TableCell", "TableRow", "TableHead"}
# MyST and Obsidian write admonitions as fenced blocks.
_PROSE_FENCE = re.compile(rf"(`{{3,9}}|~{{3,9}}) ?(?:ad-[a-z]+|admonish(?: [a-z]+)?|\{{(?:{dialects.ADMONITIONS})\}})")
_FENCE_DEPTH = 3
_FENCE_TAB = re.compile(r"(?:```|~~~) *\t[ \t]*(?=\r?\n|\Z)")  # pulldown-cmark misses a closing fence before a tab
_OPTION_LINES = re.compile(r"(?:\r?\n[ \t]*:[a-z-]+:[^\r\n]*)*")
_COMMENT = re.compile(r"(?m)^[ >]*\[[^\[\]\r\n]*\]: *(?:#|<>) +[^\r\n]*")  # the idiom [//]: # (comment)
_OWN_ID = re.compile(r"\{:? ?#[^\s{}]{1,200}[ }]")
_PRICES = re.compile(r"\$[^$]*\$[0-9]|\$[，。；][^$\\]*\$")  # no formula: "$5 或$6" and "5$，或 6$"


def _events(text: str) -> tuple[Iterable[Any], Sequence[int]]:
    """Return the parser's events, and the offset in the text for each of its offsets in UTF-8."""
    return events_with_range(text, options=_OPTIONS), utf8.offsets(text)


def _unfenced(text: str) -> str:
    """Blank out the fences around prose."""
    text = _FENCE_TAB.sub(lambda fence: fence[0].replace("\t", " "), text)
    for _ in range(_FENCE_DEPTH):
        if not any(mark in text for mark in ("``{", "`` {", "~~{", "``ad")):
            break
        events, offsets = _events(text)
        characters = list(text)
        for event, span in events:
            start, end = offsets[span["start"]], offsets[span["end"]]
            if event == {"End": "CodeBlock"} and (fence := _PROSE_FENCE.match(text, start)):
                closer = len(text[start:end].rstrip().rstrip(fence[1][0])) + start
                options = _OPTION_LINES.match(text, max(text.find("\n", start, end), start))
                for low, high in (fence.span(), options.span() if options else (0, 0), (closer, end)):
                    characters[low:high] = re.sub(r"\S", " ", text[low:high])
                characters[start] = "#"  # what follows on the line is a title
        if text == (text := "".join(characters)):
            break
    return text


class _Reader:
    def __init__(self, source: str, *, mdx: bool) -> None:
        self.source, self.mdx, self.out = source, mdx, Builder(source)
        self.inline = dialects.Inline(self.out, mdx=mdx)
        self.titles: set[int] = set()
        self.mark = 0
        self.html_lines: list[tuple[int, int]] = []

    def read(self) -> Prose:
        source, out, inline = self.source, self.out, self.inline
        front_matter.read(out, body := front_matter.end_of(source))
        text, self.titles = dialects.as_commonmark("\n" * body + source[body:], mdx=self.mdx)
        events, offsets = _events(_unfenced(utf8.readable(text)))
        value: Any
        for event, span in events:
            ((kind, value),) = event.items() if type(event) is dict else ((event, None),)
            if kind in ("Start", "End") and type(value) is str and value in _PLAIN_TAGS and not inline.html.hidden:
                if value not in _EMPHASIS:  # most events are of these tags, which need no offsets
                    out.end()
                elif kind == "Start":
                    out.emphasis(offsets[span["start"]])
                continue
            start, end = offsets[span["start"]], offsets[span["end"]]
            if kind == "Text":
                if len(value) != end - start and source.startswith("&", start):
                    out.escape(start, end, "" if inline.html.hidden else value)
                elif start not in out.skipped or end > out.skipped.stop:
                    inline.text(start, end)
            elif kind == "Start":
                self.start(value, start, end)
            elif kind == "End":
                self.end(value, start, end)
            elif value is None:
                self.line_end(kind, start, end)
            else:
                self.leaf(kind, start, end)
        if "zhlm:" in source:
            for comment in _COMMENT.finditer(source):
                out.comment(*comment.span())
        return out.finish()

    def line_end(self, kind: str, start: int, end: int) -> None:
        if start in self.out.skipped:
            return
        wrapped = kind == "SoftBreak" or (self.mdx and self.source[start] in "\r\n")
        if wrapped and not start <= self.inline.title <= end:
            self.out.wrap()
        else:
            self.out.end()

    def leaf(self, kind: str, start: int, end: int) -> None:
        if kind == "Html":
            self.html_lines.append((start, end))
        elif kind == "InlineHtml":
            self.inline.html.read(start, end)
        elif kind == "InlineMath" and _PRICES.match(self.source, start, end + 1):
            self.out.text(start, start + 1)
            self.inline.raw(start + 1, end)
        elif kind in ("Code", "InlineMath", "DisplayMath"):
            self.out.word(start, end)

    def start(self, tag: Any, start: int, end: int) -> None:
        out = self.out
        details: dict[str, Any]
        ((name, details),) = tag.items() if type(tag) is dict else ((tag, {}),)
        if name in _EMPHASIS:
            return
        if name in ("Link", "Image"):
            self.link(details, start, end)
            if name == "Link":
                return
        out.end()
        if name == "Paragraph":
            self.inline.paragraph(start)
        elif name == "CodeBlock":
            if type(details) is dict and start not in out.skipped and not self.inline.html.hidden:
                stop = start + len(self.source[start:end].rstrip().rstrip("`~"))
                examples.read(out, min(self.inline.ahead.line_end(start), stop), stop, details["Fenced"])
            out.skip(start, end)
        elif name == "Heading":
            self.mark = out.mark()
        elif name == "Item" and self.titles and not self.titles.isdisjoint(range(start, start + 9)):
            self.inline.title = self.inline.ahead.line_end(start)

    def end(self, tag: Any, start: int, end: int) -> None:
        if tag in _EMPHASIS or tag == "Link":
            return
        if tag == "HtmlBlock":
            lines, self.html_lines = self.html_lines, []
            gaps = [(before[1], after[0]) for before, after in pairwise(lines) if before[1] < after[0]]
            self.inline.html.read(start, end, gaps)
        elif "Heading" in tag and not _OWN_ID.search(self.source, start, end):
            self.out.heading(start, end, self.mark)
        if self.inline.html.hidden and tag != "Image":
            self.inline.html.leave(start, end, block=tag == "HtmlBlock" or self.mdx)
        self.out.end()

    def link(self, details: dict[str, Any], start: int, end: int) -> None:
        self.out.link(details["dest_url"])
        if details["link_type"] in ("Autolink", "Email"):
            self.out.word(start, end)
            self.out.skip(start, end)
        elif details["link_type"] in ("Shortcut", "Collapsed"):
            self.out.hold(start, end, "it is a link's label")


def parse(source: str, name: str) -> Prose:
    """Return the prose."""
    return _Reader(source, mdx=name == "mdx").read()
