"""Plain text, whose only markup is the way that its lines are laid out."""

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
            if len(text) >= full and text[-1].isalpha() and following[:1].isalpha():
                out.wrap()
            else:
                out.end()


def parse(source: str, name: str) -> Prose:
    """Return the prose. Any line can serve as a comment."""
    out = Builder(source, marked_up=False)
    lines = [line.span(1) for line in LINE.finditer(source)]
    paragraphs(out, lines, out.text)
    for start, end in lines if "zhlm:" in source else ():
        if (at := source.find("zhlm:", start, end)) >= 0:
            out.comment(at, end)
    return out.finish()
