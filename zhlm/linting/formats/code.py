"""Comments and strings in source code, JSON and YAML, found by Pygments."""

import re
from collections.abc import Iterable, Iterator

from pygments.token import Comment, Literal, Name, String

from zhlm.linting.formats import lexing, text
from zhlm.linting.formats.builder import LINE, Builder
from zhlm.linting.formats.prose import Prose

_DIRECTIVES = (Comment.Preproc, Comment.PreprocFile, Comment.Hashbang)
_NOT_TEXT = (String.Regex, String.Symbol, String.Delimiter, String.Affix, String.Char)
_OPENER = re.compile(r"\s*(?:/[/*]+[!<]?|\*+(?!/)|#+[!':]?|--+(?:\[=*\[)?|;+|%+|<!--|<#|\(\*|\{-|::|(?i:@?rem)\b)?")
_BLOCK_OPENERS = ("/*", "<#", "#=", "{-")
_CLOSERS = ("*/", "-->", "#>", "*)", "-}", "]]")
_QUOTED = re.compile(r""""[^"\r\n]{1,200}"|(?<![A-Za-z])'[^'\r\n]{1,200}'""")
_QUOTES = "\"'`"
_PRAGMA = re.compile(r"//[a-z]+:[a-z]")  # as in //go:embed
_AFTER_KEY = {"yaml": re.compile(r"[ \t]*:(?!\S)"), "toml": re.compile(r"[ \t]*[=.]")}
_NEXT_LINE = re.compile(r"[ \t]*(?:\r\n?|\n)[ \t]*")


def _role(kind: object, lexer: str, source: str, start: int) -> str:
    if kind in Comment:
        disabled = kind is Comment and lexer in ("c", "cpp", "objective-c")  # code under "#if 0"
        return "" if disabled or kind in _DIRECTIVES else "comment"
    if kind in String.Doc and source.startswith(("//", "/*", "#"), start):
        return "comment"
    if kind in String.Interpol:
        return "placeholder"
    if kind in String or (lexer == "yaml" and (kind in Literal.Scalar or kind in Name.Constant)):
        return "" if kind in _NOT_TEXT else "string"
    if lexer in ("jsx", "tsx") and not source[start].isascii():  # the text of an element, which they lex as names
        return "string"
    return ""


def _runs(tokens: Iterable[lexing.Token], lexer: str, source: str) -> Iterator[tuple[str, int, int]]:
    """Yield each comment and each string whole: lexers cut them at escapes, spaces and line ends."""
    role, low, high = "", 0, 0
    for kind, start, end in tokens:
        now = _role(kind, lexer, source, start)
        if not now and source[start:end].isspace():
            continue
        if now == "placeholder" and role == "string":
            now = "string"
        line_ended = source[high - 1 : high] in "\r\n" and not source.startswith(_BLOCK_OPENERS, low)
        if now != role or (now == "comment" and (start > high or line_ended)):
            if role:
                yield role, low, high
            role, low = now, start
        high = end
    if role:
        yield role, low, high


def _comment_lines(source: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Yield the lines of a comment without their marks."""
    for line in LINE.finditer(source, start, end):
        low, written = line.start(), line[1].rstrip()
        closer = next((closer for closer in _CLOSERS if written.endswith(closer)), "") if line.end() == end else ""
        opener = _OPENER.match(written, 0, len(written) - len(closer))
        if line[0]:
            yield low + (opener.end() if opener else 0), low + len(written) - len(closer)


def read(out: Builder, lexer: str, start: int, end: int) -> None:
    """Add the comments and strings of source[start:end]."""
    source = out.source
    lines: list[tuple[int, int]] = []  # of comments that follow one another

    def flush() -> None:
        out.end()
        text.paragraphs(out, lines, lambda low, high: lexing.message(out, low, high, escapes=False))
        lines.clear()

    # With closers at the end, the first comment or string left open takes the rest, and no other searches it again.
    for role, low, high in _runs(lexing.tokens(lexer, source, start, end, closer="*/\"'`"), lexer, source):
        if role == "comment":
            high = low + len(source[low:high].rstrip())
            if lines and not _NEXT_LINE.fullmatch(source, lines[-1][1], low):
                flush()
            lines += _comment_lines(source, low, high)
            out.comment(low, high)
            after_value = lexer == "ini" and source[low - 1 : low] not in "\r\n"
            if after_value or _PRAGMA.match(source, low):
                out.hold(low, high, "a program may read this comment")
            for quoted in _QUOTED.finditer(source, low, high):
                out.hold(*quoted.span(), "it is quoted, and may be code")
        elif role == "string" and not (lexer in _AFTER_KEY and _AFTER_KEY[lexer].match(source, high)):
            flush()
            out.hold(low, high, "it is in a string")
            inside = source[low:high].lstrip(_QUOTES)
            lexing.message(out, high - len(inside), high - len(inside) + len(inside.rstrip(_QUOTES)))
    flush()


def parse(source: str, name: str) -> Prose:
    """Return the comments and, not to be fixed, the strings."""
    out = Builder(source)
    read(out, name, 0, len(source))
    return out.finish()
