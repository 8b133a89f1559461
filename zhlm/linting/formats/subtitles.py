"""SubRip and WebVTT: blocks of lines, each a timing and the text that is shown."""

import re
from html import unescape

from zhlm.linting.formats.builder import ENTITY, Builder
from zhlm.linting.formats.prose import Prose

_LINE = re.compile(r"([^\r\n]*)(?:\r{0,2}\n|\r|\Z)")  # a file converted twice has two returns
_TIMING = re.compile(r"\s*\d+[:：][\d:：.,，]+\s*[-—–]+\s*[>＞]")
_OTHER_BLOCK = re.compile(r"(?:WEBVTT|NOTE|STYLE|REGION)(?!\S)")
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
    """Return the text of each cue. A NOTE reaches to the next timing line, so the next line is the cue's text.

    Players forgive a blank line in a cue and a mistyped timing, so whatever is nothing else is taken for text.
    """
    out, note = Builder(source, lines_shown=True), None
    lines = [*_LINE.finditer(source)]
    opens_block, shown = True, True
    for line, following in zip(lines, [*(line[1] for line in lines[1:]), ""], strict=True):
        if not (text := line[1].strip()):
            out.end()
            shown = True
        elif _TIMING.match(text):
            out.end()
            if note is not None:
                out.comment(note, line.end(1))
            shown, note = True, None
        elif opens_block and _OTHER_BLOCK.match(text) and (name == "vtt" or text.isascii()):
            shown, note = False, line.start() if note is None and text.startswith("NOTE") else note
        elif shown and not (_TIMING.match(following) and (text.isdigit() or (opens_block and name == "vtt"))):
            if text.startswith(("-", "<v")):  # another speaker
                out.end()
            start = source.index(text, line.start())
            _cue_line(out, start, start + len(text))
            out.wrap()
        opens_block = not text
    return out.finish()
