"""The word lists that the rules go by, which corpora/rules learns."""

from zhlm.io.container import bundled, unpack_strings
from zhlm.io.once import once

KIND = "rules"


@once
def words(name: str) -> frozenset[str]:
    """Return a list of words."""
    return frozenset(unpack_strings(bundled(KIND).arrays[name]))


@once
def table(name: str) -> dict[str, str]:
    """Return a list that gives another word for each word."""
    strings = unpack_strings(bundled(KIND).arrays[name])
    return dict(zip(strings[::2], strings[1::2], strict=True))
