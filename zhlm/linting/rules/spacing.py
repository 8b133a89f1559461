"""The space between Chinese and Latin text."""

import re
from collections.abc import Iterator

from zhlm.linting.formats import Replacement
from zhlm.linting.formats.links import HAN
from zhlm.linting.formats.prose import WORD
from zhlm.linting.rules.page import Page, Slip

_LATIN = f"A-Za-z0-9À-ÖØ-öø-ɏ{WORD}"
# The last character before each place: a percentage, C++ and C# end in a sign.
_PLACE = re.compile(rf"[{HAN}](?=[{_LATIN}])|(?:[{_LATIN}]|%(?<=\d%)|\+(?<=[A-Za-z]\+\+)|#(?<=[A-Z]#))(?=[{HAN}])")
_FILE = re.compile(rf"[\w{HAN}-]{{0,10}}(?<=[{HAN}])[\d_-]*\.[a-z][a-z0-9]{{1,3}}\b|[A-Za-z0-9]*_[{HAN}]", re.ASCII)
_JOINED = re.compile(rf"(?:[{HAN}]_\w*|[_\\][{HAN}]{{1,8}})\Z", re.ASCII)  # as in a name or a path
_REACH = 500  # characters within which emphasis marks pair
_CODE_REST = re.compile(r"(?is).*?</(?:code|kbd|samp|tt|var)>")  # an element's word stands at its start tag
_TAG = "(?i:a|abbr|b|cite|del|em|font|i|ins|mark|s|small|span|strong|u)"
_MARKUP = re.compile(
    rf"(?P<opens>\[|<{_TAG}(?:\s[^<>]*)?>|\\(?:text[a-z]{{2}}|emph|underline|href\{{[^{{}}]*\}})\{{)"
    rf"|\](?:\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\])?|</{_TAG}>|\}}|\{{\\[^{{}}]*\}}|[*_~\u200b\u2060\ufeff]"
)


def _point(page: Page, index: int) -> int | None:
    """Return the source offset for a space before text[index]: after markup that closes, before markup that opens.

    None if the markup there is of another kind, such as a superscript or a note's mark.
    """
    prose = page.prose
    at, end = prose.span(index - 1)[1], prose.span(index)[0]
    if at == end:
        return at
    if page.text[index - 1] == WORD and (rest := _CODE_REST.match(prose.source, at, end)):
        at = rest.end()
    if at > end or not page.is_space_blind:
        return None
    point = None
    while at < end:
        if not (markup := _MARKUP.match(prose.source, at, end)) or prose.source.startswith("[^", at):
            return None
        if markup[0] in "*_~" and markup[0] in page.before(index, _REACH) + page.after(index, _REACH):
            return None  # a stray one could pair differently
        if point is None and (markup["opens"] or at in prose.emphasis):
            point = at
        at = markup.end()
    return end if point is None else point


def missing_spaces(page: Page) -> Iterator[Slip]:
    """Yield each place where a Han character meets a letter, a digit or inline code."""
    text = page.text
    for found in _PLACE.finditer(text):
        at = found.end()
        if (text[at] == WORD and not page.is_code(at)) or (found[0] == WORD and not page.is_code(at - 1)):
            continue
        in_name = _FILE.match(text, at) or _JOINED.search(text, max(at - 20, 0), at)
        if not in_name and (point := _point(page, at)) is not None:
            yield Slip(at, at, " ", step=Replacement(point, point, " "))
