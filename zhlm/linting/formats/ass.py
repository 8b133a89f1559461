"""SubStation Alpha subtitles (ASS and SSA): the last field of each Dialogue line."""

import re

from zhlm.linting.formats.builder import LINE, Builder
from zhlm.linting.formats.prose import Prose

_FIELDS = 10  # of an event, unless a Format line says otherwise
_MARKUP = re.compile(r"\{[^{}]*\}|\\[Nnh]|\Z")
_DRAWING = re.compile(r"\\p(\d+)")  # what follows is a shape, until \p0


def _dialogue(out: Builder, start: int, end: int) -> None:
    drawing = False
    for found in _MARKUP.finditer(out.source, start, end):
        if not drawing:
            out.text(start, found.start())
        start = found.end()
        if found[0].startswith("{"):  # style tags, and all else between braces is a comment
            out.comment(*found.span())
            for scale in _DRAWING.findall(found[0]):
                drawing = bool(scale.strip("0"))
        elif found[0] == r"\h":
            out.escape(*found.span(), " ")
        else:
            out.end()


def parse(source: str, name: str) -> Prose:
    """Return what is shown, less styles, speakers' names and effects."""
    out, fields = Builder(source, lines_shown=True), _FIELDS
    for line in LINE.finditer(source):
        key, _, values = line[1].strip().partition(":")
        if key.startswith(";") or key.lower() == "comment":
            out.comment(*line.span(1))
        elif key.lower() == "format" and values.lower().endswith("text"):
            fields = values.count(",") + 1
        elif key.lower() == "dialogue":
            end = line.start() + len(line[1].rstrip())
            _dialogue(out, end - len(values.split(",", fields - 1)[-1]), end)
    return out.finish()
