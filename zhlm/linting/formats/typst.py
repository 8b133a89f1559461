"""Typst, read by the rules of its lexer: markup, code and maths, each of which may hold the others."""

import re

from zhlm.linting.formats import examples, lexing
from zhlm.linting.formats.ahead import Ahead
from zhlm.linting.formats.builder import Builder
from zhlm.linting.formats.prose import Prose

# The functions whose content goes on with the sentence. The first is a bare [block].
_INLINE = {"", "box", "emph", "highlight", "link", "overline", "smallcaps", "strike", "strong", "sub", "super", "text"}
_INLINE |= {"underline"}
_STATEMENTS = {"import", "include", "let", "return", "set", "show"}
_NAME = r"[^\W\d][\w-]*"
_OPAQUE = r"(?P<comment>//[^\r\n]*|/\*)|(?P<raw>`+)|(?P<maths>\$)"
_STRING = r'(?P<string>"(?:[^"\\]|\\.)*"?)'
_MARKUP = re.compile(
    rf"(?P<link>https?://[!#-&(-;=?-Z_a-z~']*)|{_OPAQUE}|(?P<code>#)|(?P<bracket>[][])|(?P<label><\w[\w:.-]*>)"
    r"""|(?P<reference>@\w(?:[\w:.-]*[\w-])?)|\\(?P<escape>u\{[0-9A-Fa-f]{1,6}\}|\S)|(?P<end>\\|\Z)|(?P<colon>:)"""
    r"""|(?P<shorthand>[~"']|\.\.\.|---?|-\?)|(?P<emphasis>(?<![A-Za-z0-9])[*_]|[*_](?![A-Za-z0-9]))"""
    r"|(?<![^\r\n\[])[ \t]*(?P<marker>(?:(?:=+|[-+/]|\d+\.)(?:[ \t]+|(?=[\r\n])))+)"
)
_CODE = re.compile(rf"{_OPAQUE}|{_STRING}|(?P<opener>[\[({{])|(?P<closer>[])}}]|\Z)|(?P<stop>[\r\n;])", re.DOTALL)
_MATHS = re.compile(rf"\\.|(?P<closer>\$|\Z)|{_STRING}|(?P<comment>//[^\r\n]*|/\*)|(?P<code>#)", re.DOTALL)
_ATOM = re.compile(rf"(?:{_NAME}|\d[\d.]*[a-z%]*)?")
_FIELD = re.compile(rf"\.{_NAME}")
_ELSE = re.compile(r"[ \t]*else\b")
_NESTING = re.compile(r"/\*|\*/")
_SHORTHANDS = {"~": " ", "...": "…", "--": "–", "---": "—", "-?": ""}


class _Reader:
    """Each method reads from an offset, and returns where to go on."""

    def __init__(self, source: str) -> None:
        self.source, self.out, self.ahead = source, Builder(source), Ahead(source)
        self.strings: list[tuple[int, int]] = []
        self.blocks: list[tuple[int, int, str]] = []  # of raw text, each with its language

    def read(self) -> Prose:
        at, out = 0, self.out
        while at < len(self.source):
            at = self.markup(at)
        for start, end in self.strings:
            out.end()
            out.hold(start, end, "it is in a string")
            lexing.string(out, start, end, escapes=True)
        for block in self.blocks:
            examples.read(out, *block)
        return out.finish()

    def markup(self, at: int) -> int:
        """Read up to and over the bracket that closes this content."""
        out, depth, heading_end, term_end = self.out, 0, len(self.source) + 1, -1
        while token := _MARKUP.search(self.source, at):
            kind, (start, end) = token.lastgroup, token.span()
            if heading_end <= start:
                out.lines(at, at := max(at, heading_end))
                out.end()
                heading_end = len(self.source) + 1
            out.lines(at, start)
            if start == end or (token[0] == "]" and not depth):
                return end
            if kind == "marker":
                out.end()
                heading_end = self.ahead.line_end(start) if "=" in token[0] else heading_end
                term_end = self.ahead.line_end(start) if "/" in token[0] else -1
            elif kind == "end" or (kind == "colon" and start < term_end):
                out.end()
                term_end = -1
            elif kind in ("bracket", "colon"):
                depth += (token[0] == "[") - (token[0] == "]")
                out.text(start, end)
            else:
                end = self.inline(token)
            at = end
        return at

    def inline(self, token: re.Match[str]) -> int:
        out, kind, (start, end) = self.out, token.lastgroup, token.span()
        if kind == "escape":
            code = int(token[kind][2:-1] or "0", 16)
            out.escape(start, end, chr(code) if 0 < code < 0xD800 else token[kind])
        elif kind == "shorthand":
            out.escape(start, end, _SHORTHANDS.get(token[0], token[0]))
        elif kind == "comment":
            end = self.opaque(token)
        elif kind == "code":
            end = self.expression(end)
            end += self.source.startswith(";", end)
        elif kind not in ("label", "emphasis"):
            out.word(start, end := self.opaque(token))
        if kind in ("code", "reference") and self.source[end - 1].isalnum():
            out.hold(end - 1, end, "the markup beside it would be read differently")  # a letter would join the name
        return end

    def opaque(self, token: re.Match[str]) -> int:
        """Pass over a comment, a string, raw text or maths."""
        kind, (start, end) = token.lastgroup, token.span()
        if kind == "comment":
            depth = int(token[0] == "/*")
            while depth and (mark := _NESTING.search(self.source, end)):
                depth, end = depth + (1 if mark[0] == "/*" else -1), mark.end()
            self.out.comment(start, end := len(self.source) if depth else end)
        elif kind == "string":
            self.strings.append((start, end))
        elif kind == "raw" and len(token[0]) != 2:
            last, stop = self.ahead.find(rf"{token[0]}|\Z", end)
            if len(token[0]) > 2 and (first := self.ahead.line_end(end)) < last:
                self.blocks.append((first, last, self.source[end:first]))
            end = stop
        elif kind == "maths":
            while (part := _MATHS.search(self.source, end)) and part.lastgroup != "closer":
                end = self.expression(part.end()) if part.lastgroup == "code" else self.opaque(part)
            end = part.end() if part else end
        return end

    def expression(self, start: int) -> int:
        """Read what follows a "#" in markup."""
        out, source = self.out, self.source
        name = atom[0] if (atom := _ATOM.match(source, start)) else ""
        at = start + len(name)
        if name == "context":
            return self.expression(self.ahead.find(r"[^ \t]|\Z", at)[0])
        if name in _STATEMENTS:
            out.end()
            return self.code(at, "line")
        if name in ("if", "for", "while"):
            at = self.code(at, "body")
            while name == "if" and (otherwise := _ELSE.match(source, at)):
                at = self.code(otherwise.end(), "body")
            return at
        mark = out.mark()
        if not name and source.startswith(('"', "{", "`", "$"), at):
            at = self.code(at, "once")
        while True:
            if source.startswith("[", at) and name in _INLINE:
                at = self.markup(at + 1)
            elif source.startswith(("(", "["), at):
                at = self.code(at, "once")
            elif field := _FIELD.match(source, at):
                at = field.end()
            else:
                break
        if name in ("linebreak", "parbreak", "pagebreak"):
            out.end()
        elif out.mark() == mark:
            out.word(start - 1, at)
        return at

    def code(self, at: int, until: str) -> int:
        """Read code to the "closer" of its group, the end of its "line", the end of a "body", or one group "once"."""
        while token := _CODE.search(self.source, at):
            kind, at = token.lastgroup, token.end()
            if kind in ("closer", "stop") and until != "closer":
                return token.start()
            if kind == "closer":
                break
            if token[0] == "[":
                self.out.end()
                at = self.markup(at)
                self.out.end()
            else:
                at = self.code(at, "closer") if kind == "opener" else self.opaque(token)
            is_body = token[0] == "{" or (token[0] == "[" and not self.source[token.start() - 1].isalnum())
            if until == "once" or (until == "body" and is_body):
                break
        return at


def parse(source: str, name: str) -> Prose:
    """Return the prose of markup and content blocks and, not to be fixed, the strings of code."""
    try:
        return _Reader(source).read()
    except RecursionError:
        raise ValueError("its brackets are nested too deeply to be read as Typst.") from None
