"""SubRip and WebVTT: blocks of lines, of which those after a timing line are shown."""

import re
from html import unescape

from zhlm.linting.formats.builder import ENTITY, LINE, Builder
from zhlm.linting.formats.prose import Prose

_TIMING = re.compile(r"\s*\d+:[\d:.,]+\s*-->")
_MARKUP = re.compile(
    rf"(?P<entity>{ENTITY.pattern})|(?P<comment><!--[^<>]*-->|\{{\s*zhlm:[^{{}}]*\}})|(?P<break>\\[Nn]|<br ?/?>|</v>)"
    r"|<rt>[^<>]*|</?(?i:[bcius]|rt|ruby|lang|font)(?:\.[^<>\s]*)?>|<(?i:v|lang|font)[. ][^<>]*>|<[\d:.]+>|\{\\[^{}]*\}"
)


def _cue_line(out: Builder, start: int, end: int) -> None:
    for found in _MARKUP.finditer(out.source, start, end):
        out.text(start, found.start())
        start = found.end()
        if found.lastgroup == "entity":
            out.escape(*found.span(), unescape(found[0]))
        elif found.lastgroup == "comment":
            out.comment(*found.span())
        elif found.lastgroup == "break":
            out.end()
    out.text(start, end)


def parse(source: str, name: str) -> Prose:
    """Return the text of each cue. A NOTE reaches to the next timing line, so the next line is the cue's text."""
    out, in_cue, note = Builder(source), False, None
    for line in LINE.finditer(source):
        text = line[1].strip()
        if _TIMING.match(text):
            out.end()
            if note is not None:
                out.comment(note, line.end(1))
            in_cue, note = True, None
        elif not text:
            in_cue = False
        elif in_cue:
            if text.startswith(("-", "<v")) or text.isdigit():  # another speaker, or the next cue's number
                out.end()
            start = source.index(text, line.start())
            _cue_line(out, start, start + len(text))
            out.wrap()
        elif note is None and text.split()[0] == "NOTE":
            note = line.start()
    return out.finish()
