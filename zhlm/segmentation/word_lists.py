"""Read user words: jieba's "word count tag" lines, spreadsheets of the same, and plain lists."""

import csv
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from zhlm.io.checks import MAX_WORD, check_word

_COUNT = re.compile(r"\d{1,18}(\.0+)?")  # a spreadsheet may write 5 as 5.0
_TAG = re.compile(r"[a-z]+|[A-Z]{1,4}")
_SHORT_TAG = re.compile(r"[a-z]|[admnrtuvz][a-z]|nrt|nrfg|eng")  # what jieba's own tags look like
_NUMERIC = re.compile(r"[-+]?[\d.]+\w?")
_SEPARATOR = re.compile(r"\t|(?<!\d),|,(?!\d{3})|[;，](?= *\d* *([;，]|$))")


class Entry(NamedTuple):
    """A word and its count. jieba's format removes a word with the count 0."""

    word: str
    uses: int = 1


def _entry(word: str, details: list[str]) -> Entry:
    """Return the entry for a word and the fields after it: a count, a tag, or both in that order."""
    if details and _TAG.fullmatch(details[-1]):
        details = details[:-1]
    if len(details) > 1 or (details and not _COUNT.fullmatch(details[0])):
        raise ValueError(
            f"{' '.join(details)[:40]!r} is not a count. Write a word, then perhaps a count and a tag: '语言 120 n'."
        )
    return Entry(word, int(float(details[0])) if details else 1)


def _row(line: str, separator: str) -> list[Entry]:
    word, *details = (field.strip() for field in next(csv.reader([line], delimiter=separator)))
    details = [field for field in details if field]
    if any(_NUMERIC.fullmatch(field) or field.islower() for field in details):
        return [_entry(word, details)]
    return [Entry(field) for field in [word, *details] if field]


def _spaced(line: str) -> tuple[Entry, bool]:
    """Return the line as jieba would read it, and whether it could as well be one word, as "Wi-Fi 6" could."""
    first, *rest = line.split()
    if not rest:
        return Entry(line), False
    if not first[-1].isascii() and (_NUMERIC.fullmatch(rest[0]) or (rest[-1].isascii() and rest[-1].islower())):
        return _entry(first, rest), False
    tagged = _SHORT_TAG.fullmatch(rest[-1]) or (len(rest) > 1 and _TAG.fullmatch(rest[-1]) and rest[-2].isdigit())
    taken = 1 if tagged else 0
    taken += len(rest) > taken and rest[-1 - taken].isdecimal()
    word, *details = line.rsplit(maxsplit=taken)
    return _entry(word, details), taken == 1


def parse(lines: Iterable[str], name: str) -> list[Entry]:
    """Return the entries in order, or raise ValueError for the first bad line."""
    entries: list[Entry] = []
    doubtful: list[Entry] = []
    counted = False
    for number, line in _filled(lines):
        try:
            if separator := _SEPARATOR.search(line):
                found = _row(line, "\t" if "\t" in line else separator[0])
            else:
                entry, unsure = _spaced(line.strip())
                found = [entry]
                doubtful += [Entry(line.strip())] * unsure
                counted |= not unsure and entry.word != line.strip()
            for entry in found:
                check_word(entry.word)
        except (ValueError, csv.Error) as error:
            raise ValueError(f"{name}:{number}: {error}") from None
        entries += found
    return entries if counted else entries + [entry for entry in doubtful if len(entry.word) <= MAX_WORD]


def _filled(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    return ((number, line.lstrip("\ufeff")) for number, line in enumerate(lines, 1) if line.strip("\ufeff").strip())
