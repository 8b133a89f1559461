"""Plain text, whose only markup is the way that its lines are laid out."""

import re
from collections.abc import Callable, Sequence
from itertools import groupby

from zhlm.linting.formats.builder import LINE, Builder
from zhlm.linting.formats.prose import Prose

_LONG = 30  # characters: a line this long that stops between two letters was wrapped
_SHORT = 6  # and one under this is a title or an item
_STOPS = tuple("。！？；：.!?;:…”」")


def paragraphs(out: Builder, lines: Sequence[tuple[int, int]], add: Callable[[int, int], None]) -> None:
    """Add these lines, joining one to the next only if it looks wrapped."""
    source = out.source
    for filled, group in groupby(lines, key=lambda line: bool(source[line[0] : line[1]].strip())):
        if not filled:
            continue
        spans = list(group)
        texts = [source[start:end].strip() for start, end in spans]
        # A narrow paragraph shows itself by lines of one length and a sentence's end.
        full = min(_LONG, max(_SHORT, max(map(len, texts)) - 2)) if texts[-1].endswith(_STOPS) else _LONG
        for (start, end), text, following in zip(spans, texts, [*texts[1:], ""], strict=True):
            start = source.index(text, start, end)
            add(start, start + len(text))
            if len(text) >= full and text[-1].isalpha() and following[:1].isalpha() and "\t" not in text + following:
                out.wrap()
            else:
                out.end()


def comments(out: Builder) -> None:
    """Let any line serve as a comment, for a kind of file that has none."""
    for comment in re.finditer(r"zhlm[:：][^\r\n]*", out.source):
        out.comment(*comment.span())


def parse(source: str, name: str) -> Prose:
    """Return the prose."""
    out = Builder(source, marked_up=False)
    lines = [line.span(1) for line in LINE.finditer(source)]
    paragraphs(out, lines, out.text)
    comments(out)
    return out.finish()
