"""Characters that take no room, and that searches and comparisons trip over."""

import re
from collections.abc import Iterator
from itertools import groupby

from zhlm.linting.formats import Replacement
from zhlm.linting.formats.links import HAN
from zhlm.linting.rules.page import Page, Slip

_CHARACTERS = "\x01-\x08\x0e-\x1a\x7f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufeff"
_RUN = re.compile(f"[{_CHARACTERS}]+")
_CHINESE = re.compile(f"[{HAN}\u3001-\u301f\uff01-\uff20“”‘’]")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff]")


def _runs(page: Page) -> Iterator[tuple[int, int, int, int]]:
    """Yield each run's start and end in the text, where it may take no room, and in the source."""
    prose = page.prose
    for found in _RUN.finditer(page.chinese):
        if prose.verbatim(found.start()):
            yield *found.span(), prose.span(found.start())[0], prose.span(found.end() - 1)[1]
    for index, places in groupby(prose.invisible, key=lambda place: place[0]):
        run = _RUN.match(prose.source, next(places)[1])
        if run and page.chinese[max(index - 1, 0) : index + 1].strip("\n"):
            yield index, index, *run.span()


def invisible(page: Page) -> Iterator[Slip]:
    """Yield those in Chinese text. Emoji, Arabic and hyphenation need theirs, and beside markup one may be a trick."""
    source = page.prose.source
    for start, end, low, high in _runs(page):
        sides = source[low - 1 : low] + source[high : high + 1]
        plain = all(_CHINESE.match(side) or side in " \r\n" or (side.isascii() and side.isalnum()) for side in sides)
        inside_word = len(sides) == 2 and sides.isascii() and sides.isalnum() and "\xad" not in source[low:high]
        steers = _RIGHT_TO_LEFT.search(page.before(start, 200) + page.after(end, 200))
        if plain and (_CHINESE.search(sides) or inside_word) and not steers:
            yield Slip(start, end, "", step=Replacement(low, high, ""))
