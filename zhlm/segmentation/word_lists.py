"""Moved to zhlm.lexicon.word_lists."""

from collections.abc import Iterable

from zhlm.io.rows import Table
from zhlm.lexicon.word_lists import Entry, entries_of


def parse(lines: Iterable[str], name: str) -> list[Entry]:
    """Return the entries of these lines."""
    return entries_of(Table(lines, name))
