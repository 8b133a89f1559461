"""URLs in running text, and the names by which links lead to headings."""

import re
from collections.abc import Iterator, Set
from functools import lru_cache
from unicodedata import normalize
from urllib.parse import unquote

from zhlm.lexicon.readings import readings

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
    return _NOT_HAN.sub("", title) or letters(title)


def letters(title: str) -> str:
    """Return a title's letters, Han among them, without case or accents."""
    return _NOT_LETTER.sub("", normalize("NFKD", title)).casefold()


@lru_cache(maxsize=256)
def _in_pinyin(title: str) -> re.Pattern[str]:
    """Return a pattern for a title's letters with each Han character spelt by any of its readings."""
    known = readings()
    spelt = {chr(code): syllable.replace("v", "[uv]") for syllable, code in known.syllables.items()}
    return re.compile(
        "".join(f"(?:{'|'.join(map(spelt.__getitem__, known.characters.get(c, ()))) or c})" for c in title)
    )


def lead(names: Set[str], titles: Set[str]) -> bool:
    """Return whether one of the names in links leads to a heading of these titles, as written or in pinyin."""
    if not names.isdisjoint(titles):
        return True
    return any(
        _in_pinyin(title).fullmatch(name)
        for title in titles
        if not title.isascii()
        for name in names
        if name.isascii() and len(name) > len(title)
    )


def fragments(source: str) -> Iterator[tuple[str, bool]]:
    """Yield all that may be an address's fragment, wherever it stands, and whether a path comes before it."""
    for pattern in (_FRAGMENT, _DOCSIFY):
        for found in pattern.finditer(source):
            before = source[found.start() - 1 : found.start()]
            if before not in ("#", "\n", ""):  # else it is a heading or a comment
                elsewhere = before not in " \t\"'(<["
                yield unquote(found[1]), elsewhere
                yield _CLAUSE_END.split(unquote(found[1]))[0], elsewhere
