"""Pygments' tokens with their offsets, and the text inside a string token."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from html import unescape
from typing import Any

from pygments.lexers import get_lexer_by_name

from zhlm.linting.formats.builder import ENTITY, Builder

Token = tuple[Any, int, int]  # a Pygments token type, a start and an end
_lexer = cache(get_lexer_by_name)
# Code quoted in a message, a placeholder of printf or of a format string, a tag, and an address.
_NOT_PROSE = (
    r"(?::[a-z:]{1,20}:)?(?:``[^`]{1,300}``|`[^`]{1,300}`)|%(?:\([^()]{1,50}\)|\d{1,2}\$)?[-+#0]?[\d.]{0,6}l{0,2}[A-Za-z@]|%\d"
    r"|[$%#]?\{+[^{}\r\n]{0,100}\}+|</?[A-Za-z][A-Za-z0-9-]*(?:\s+[A-Za-z-]+=[^<>]{0,500}|\s?/)?>|\]\([^()\s]{0,500}\)"
)
_PLAIN = re.compile(rf"(?P<entity>{ENTITY.pattern})|{_NOT_PROSE}")
_ESCAPED = re.compile(rf"\\(?P<escape>u[0-9A-Fa-f]{{4}}|x[0-9A-Fa-f]{{2}}|\r\n|[\x00-\x7f])|{_PLAIN.pattern}")
_QUOTES = "\"'`"
_MEANINGS = {"n": "\n", "r": "\n", "t": " ", "\n": "", "\r\n": ""}


def tokens(lexer: str, source: str, start: int, end: int, *, closer: str = "") -> Iterator[Token]:
    """Yield the tokens of source[start:end], which is read as if `closer` followed it."""
    text = source[start:end]
    returns = [found.start() - count for count, found in enumerate(re.finditer("\r\n", text))]
    text = text.replace("\r\n", "\n").replace("\r", "\n")  # the lexers know only one line end
    at = 0
    for _, kind, value in _lexer(lexer).get_tokens_unprocessed(f"{text}\n{closer}"):
        low, at = at, min(at + len(value), len(text))  # some lexers' own offsets restart in embedded code
        if low < at:
            if not text.startswith(value[: at - low], low):
                raise ValueError(f"this cannot be read as {lexer} from line {text.count(chr(10), 0, low) + 1} on.")
            yield kind, start + low + bisect_left(returns, low), start + at + bisect_left(returns, at)


def message(out: Builder, start: int, end: int, *, escapes: bool = True) -> None:
    """Add the inside of a string or a comment."""
    for found in (_ESCAPED if escapes else _PLAIN).finditer(out.source, start, end):
        out.lines(start, found.start())
        start = found.end()
        if found.lastgroup == "entity":
            out.escape(*found.span(), unescape(found[0]))
        elif found.lastgroup == "escape":
            code = found["escape"]
            other = chr(int(code[1:], 16)) if len(code) > 2 else " " if code.isalnum() else code
            out.escape(*found.span(), _MEANINGS.get(code, "?" if "\ud800" <= other <= "\udfff" else other))
        else:
            out.word(*found.span())
    out.lines(start, end)


def string(out: Builder, start: int, end: int, *, escapes: bool) -> None:
    """Add a string, less the quotes around it."""
    written = out.source[start:end]
    if written[:1] in _QUOTES:
        start = end - len(written.lstrip(written[:1]))
        end = max(start, end - len(written) + len(written.rstrip(written[:1])))
    message(out, start, end, escapes=escapes)
