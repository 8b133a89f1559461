"""Find the parts of a Markdown document that are not prose."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator

from markdown_it import MarkdownIt

SUFFIXES = {".md", ".markdown", ".mdx", ".mkd"}
URL = re.compile(r"(?:\b|(?<![A-Za-z]))(?:https?://|ftp://|file://|www\.)[^\s<>\"，。；！？、）】》”]+")
_FRONT_MATTER = re.compile(r"(---|\+\+\+)[ \t]*(?:\r\n?|\n)(?:.*?[\r\n])??(?:\1|\.\.\.)[ \t]*(?=[\r\n]|\Z)", re.DOTALL)
_INLINE = re.compile(
    r"\]\((?:[^()\r\n]|\([^()\r\n]{0,200}\)){0,2000}\)"  # a link's address
    r"|\]\[[^\[\]\r\n]{1,200}\]"  # or the name that stands for it
    r"|^ {0,3}\[(?!\^)[^\[\]\r\n]{1,200}\]:[ \t]*\S+"
    r"|<(code|pre|script|style|kbd)\b(?s:[^<]|<(?!/?\1))*</\1>"
    r"|</?[A-Za-z][^<>]{0,2000}>",
    re.MULTILINE,
)


def _code_spans(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """A run of backticks opens code that the next run of the same length closes."""
    runs = [match.span() for match in re.compile("`+").finditer(text, start, end)]
    later: dict[int, deque[int]] = defaultdict(deque)
    for low, high in runs:
        later[high - low].append(high)
    for low, high in runs:
        closers = later[high - low]
        closers.popleft()
        if low >= start and closers and text[low - 1 : low] != "\\":
            yield low, (start := closers[0])


def skipped(text: str) -> Iterator[tuple[int, int]]:
    """Yield the offsets of front matter, code, link addresses and HTML tags."""
    offset = front.end() if (front := _FRONT_MATTER.match(text)) else 0
    yield 0, offset
    starts = [offset, *(offset + match.end() for match in re.finditer(r"\r\n?|\n", text[offset:])), len(text)]
    for token in MarkdownIt("commonmark").enable("table").disable("inline").parse(text[offset:]):
        if token.map and token.type in ("fence", "code_block"):
            yield starts[token.map[0]], starts[token.map[1]]
        elif token.map and token.type in ("paragraph_open", "heading_open", "tr_open"):
            yield from _code_spans(text, starts[token.map[0]], starts[token.map[1]])
    yield from (match.span() for match in _INLINE.finditer(text, offset))
