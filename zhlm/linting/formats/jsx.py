"""The text of JSX elements, in which lexers take `//` and `/*` for the start of a comment."""

import re
from collections.abc import Iterator

LEXERS = ("javascript", "jsx", "tsx")
_STRING = r""""(?:\\.|[^"\\\r\n])*"?|'(?:\\.|[^'\\\r\n])*'?"""
_COMMENT = r"//[^\r\n]*|/\*.*?(?:\*/|\Z)"
# An element, and not the parameters of a type: <T,>, <T extends U> or <T>(a: T) => b.
_ELEMENT = re.compile(r"<(?:>|[A-Za-z][\w.:-]*(?:[/<]|>(?!\([\w\s.]*[?:)])|\s(?!\s*extends\b)))")
_NEXT = {
    "code": re.compile(rf"{_COMMENT}|{_STRING}|`(?:\\.|[^`\\])*`?|=>|[\w$]+|\S", re.DOTALL),
    "tag": re.compile(rf"""{_COMMENT}|"[^"]*"?|'[^']*'?|<[^<>]*>|/>|[>{{]""", re.DOTALL),
    "text": re.compile(r"</[^<>]*>|[<{]|\Z"),
}
_BEFORE_A_VALUE = {"", *"([{,=?:&|;", "=>", "return", "yield", "default"}


def texts(source: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Yield the spans of source[start:end] that lie between an element's tags and outside its braces."""
    inside, before = ["code"], ""
    while start < end and (found := _NEXT[inside[-1]].search(source, start, end)):
        token = found[0]
        if inside[-1] == "text":
            yield start, found.start()
        start = found.end()
        if token.startswith(("//", "/*")):
            continue
        if token == "{":
            inside.append("code")
        elif token == "<" and (
            inside[-1] == "text" or (before in _BEFORE_A_VALUE and _ELEMENT.match(source, found.start()))
        ):
            inside.append("tag")
        elif token == ">" and inside[-1] == "tag":
            inside[-1] = "text"
        elif token.startswith(("}", "/>", "</")) and len(inside) > 1:
            inside.pop()
        before = token
