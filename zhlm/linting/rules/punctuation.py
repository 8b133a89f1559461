"""Rules for punctuation marks."""

import re
from collections.abc import Iterator

from zhlm.linting.rules.page import Page, Slip

_DOUBLED = re.compile("(?<![，、；：。])([，、；：。])\\1(?![，、；：。])")


def doubled(page: Page) -> Iterator[Slip]:
    """Yield each mark that is typed twice."""
    for found in _DOUBLED.finditer(page.prose.text):
        yield Slip(*found.span(), found[1])
