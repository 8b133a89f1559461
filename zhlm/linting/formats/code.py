"""Comments and strings in source code and JSON, found by Pygments."""

import re
from collections.abc import Iterable, Iterator

from pygments.token import Comment, Literal, Name, String

from zhlm.linting.formats import jsx, lexing, text
from zhlm.linting.formats.builder import LINE, Builder
from zhlm.linting.formats.prose import Prose

Run = tuple[str, int, int]  # a "comment", a "string", a "raw" string that has no escapes or a "doubt", with its span
_DIRECTIVES = (Comment.Preproc, Comment.PreprocFile, Comment.Hashbang)
_NOT_TEXT = (String.Regex, String.Symbol, String.Delimiter, String.Affix, String.Char)
_OPENER = re.compile(r"\s*(?:/[/*]+[!<]?|\*+(?!/)|#+[!':]?|--+(?:\[=*\[)?|;+|%+|<!--|<#|\(\*|\{-|::|(?i:@?rem)\b)?")
_BLOCK_OPENERS = ("/*", "<#", "#=", "{-")
_CLOSERS = ("*/", "-->", "#>", "*)", "-}", "]]")
_QUOTED = re.compile(r""""[^"\r\n]{1,200}"|(?<![A-Za-z])'[^'\r\n]{1,200}'""")
_PRAGMA = re.compile(r"//[a-z]+:[a-z]|//# source|#\| |/\* *webpack")  # as in //go:embed, and Quarto's #| label
# The strings whose insides a lexer can take for comments.
_HERE = r"""(?<!<)<<<?[-~]?(?:[ \t]*(?:["'\\]|(?=[A-Z]{2}))|(?<!\w<<))([A-Za-z_][\w.-]*)["'\s;|&>),]"""
_HERE += r".*?(?:^[ \t]*\1(?![\w-])|\Z)"
_MISSED = {
    "bash": _HERE,
    "docker": rf"{_HERE}|(?<=\S)[ \t]+#[^\r\n]*",
    "make": r"^define\b.*?(?:^endef|\Z)",
    "perl": rf"{_HERE}|^__(?:DATA|END)__.*",
    "php": _HERE,
    "r": r'\b[rR]"-*\(.*?(?:\)-*"|\Z)',
    "ruby": _HERE,
    "sql": r"`[^`\r\n]*`|(\$\w*\$).*?(?:\1|\Z)",
    "swift": r'#".*?(?:"#|\Z)',
}
_AFTER_KEY = re.compile(r"[ \t]*[=.]")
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


def runs(source: str, lexer: str, first: int, last: int) -> Iterator[Run]:
    """Yield each comment and string of source[first:last] whole: lexers cut them at escapes, spaces and line ends."""
    role, low, high = "", 0, 0
    # With closers at the end, the first comment or string left open takes the rest, and no other searches it again.
    for kind, start, end in lexing.tokens(lexer, source, first, last, closer="*/\"'`"):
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


def add(out: Builder, found: Iterable[Run], lexer: str) -> None:
    """Add comments and strings, in order."""
    source = out.source
    lines: list[tuple[int, int]] = []  # of comments that follow one another

    def flush() -> None:
        out.end()
        text.paragraphs(out, lines, lambda low, high: lexing.message(out, low, high, escapes=False))
        lines.clear()

    for role, low, high in found:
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
        elif role == "doubt":
            out.hold(low, high, "the YAML before it could not be read")
        elif role != "placeholder" and not (lexer == "toml" and _AFTER_KEY.match(source, high)):
            flush()
            out.hold(low, high, "it is in a string")
            lexing.string(out, low, high, escapes=role == "string")
    flush()


def block(out: Builder, start: int, end: int, lexer: str, found: Iterable[Run] | None = None) -> None:
    """Add the comments and strings of the code in source[start:end], or only those `found`."""
    if lexer in _MISSED:
        for string in re.finditer(_MISSED[lexer], out.source[start:end].replace("\r", "\n"), re.MULTILINE | re.DOTALL):
            out.hold(start + string.start(), start + string.end(), "it is in a string")
    if lexer in jsx.LEXERS and "</" in out.source[start:end]:
        for span in jsx.texts(out.source, start, end):
            out.hold(*span, "it is in a string")
    add(out, runs(out.source, lexer, start, end) if found is None else found, lexer)
    out.end()


def parse(source: str, name: str) -> Prose:
    """Return the comments and, not to be fixed, the strings."""
    out = Builder(source)
    block(out, 0, len(source), name)
    return out.finish()
