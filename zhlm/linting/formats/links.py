"""URLs in running text, and the names by which links lead to headings."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

HAN = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
SCHEME = re.compile(r"https?://|ftps?://|file://|www\.|mailto:")
# Chinese is written without spaces, so it counts as part of a URL only where a delimiter ties it to the rest.
URL = re.compile(
    rf"(?:{SCHEME.pattern})(?:[!#-&(-;=?-~]|(?<=[/=#&_+-])[{HAN}]+"
    rf"|(?<=[.:])(?<![A-Za-z0-9][.:])[{HAN}]+|[{HAN}]{{1,30}}(?=[/=&_#-]|\.[a-z]))+"
)
_FRAGMENT = re.compile(r"""#([^\s"'`<>()\[\]#|\\]+)""")
_DOCSIFY = re.compile(r"""\?id=([^\s"'`<>()\[\]#&]+)""")
_CLAUSE_END = re.compile("[，。；！？、）]")
_NOT_HAN = re.compile(f"[^{HAN}]+")
_NOT_LETTER = re.compile(r"[\W\d_]+")


def name(title: str) -> str:
    """Return what the ways of making a heading's id all keep: its Han characters, or else its letters."""
    return _NOT_HAN.sub("", title) or _NOT_LETTER.sub("", title).casefold()


def fragments(source: str) -> Iterator[tuple[str, bool]]:
    """Yield all that may be an address's fragment, wherever it stands, and whether a path comes before it."""
    for pattern in (_FRAGMENT, _DOCSIFY):
        for found in pattern.finditer(source):
            before = source[found.start() - 1 : found.start()]
            if before not in ("#", "\n", ""):  # else it is a heading or a comment
                elsewhere = before not in " \t\"'(<["
                yield unquote(found[1]), elsewhere
                yield _CLAUSE_END.split(unquote(found[1]))[0], elsewhere
