"""Read user words: jieba's "word count tag" lines, spreadsheets of the same, and plain lists."""

import csv
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from zhlm.io.checks import MAX_WORD, check_word

_COUNT = re.compile(r"\d{1,18}(?:\.0+)?|\d(?:\.\d+)?E\+\d\d")  # a spreadsheet may write 5 as 5.0 or 5E+00
_TAG = re.compile(r"[a-z]+|[A-Z]{1,4}|[A-Z][a-z]")
_SHORT_TAG = re.compile(r"[a-z]|[admnrtuvz][a-z]|nrt|nrfg|eng")  # what jieba's own tags look like
_NUMERIC = re.compile(r"[-+]?[\d.]+\w?")
# jieba's own pattern for a line of a user dictionary, with any white space, and any tag after a count.
_LINE = re.compile(rf"(.+?)(?:\s+(?P<count>{_COUNT.pattern})(?:\s+(?P<tag>[A-Za-z]+))?|\s+(?P<bare>[a-z]+))?")
_DICTIONARY_LINE = re.compile(r"([^ \t]+) (\d{1,18})(?: (\S+).*)?")  # jieba reads the first two fields of these
# Commas that belong to a word: those of 1,000 and of the places in a chemical's name, as in 1,2- and N,N'-.
_PLACE = r"(?:\d{1,3}[A-Za-z]?|[A-Zα-ω])['′]*"
_INNER_COMMA = rf"(?<=\d),(?=\d{{3}})|(?<=[0-9A-Za-zα-ω'′]),(?=(?:{_PLACE},){{0,20}}{_PLACE}[-)])"
_SEPARATOR = re.compile(rf"\t|(?!{_INNER_COMMA}),|[;，](?= *\d* *([;，]|$))")


class Entry(NamedTuple):
    """A word, its count and its part of speech. jieba's format removes a word with the count 0."""

    word: str
    uses: int = 1
    tag: str | None = None


def _not_a_count(field: str) -> ValueError:
    return ValueError(
        f"{field[:40]!r} is not a count. Write a word, then perhaps a count and a tag: '语言 120 n'. "
        "A word that ends in a number needs its count: 'iPhone 15 1'."
    )


def _entry(word: str, details: list[str]) -> Entry:
    """Return the entry for a word and the fields after it: a count, a tag, or both in that order."""
    tag = details.pop() if details and _TAG.fullmatch(details[-1]) else None
    if len(details) > 1 or (details and not _COUNT.fullmatch(details[0])):
        raise _not_a_count(" ".join(details))
    return Entry(word, int(float(details[0])) if details else 1, tag)


def _row(line: str, separator: str) -> list[Entry]:
    word, *details = (field.strip() for field in next(csv.reader([line], delimiter=separator)))
    details = [field for field in details if field]
    if any(_NUMERIC.fullmatch(field) or field.islower() for field in details):
        return [_entry(word, details)]
    return [Entry(field) for field in [word, *details] if field]


def _spaced(line: str) -> tuple[Entry, bool]:
    """Return the line as jieba reads it, and whether it could as well be one word, as "Wi-Fi 6" could."""
    match = _LINE.fullmatch(line) if len(line) <= 2 * MAX_WORD else None
    if not match:
        return Entry(line), False
    word, count, tag = match[1], match["count"], match["tag"] or match["bare"]
    first, *rest = word.split()
    if not count and rest and not first[-1].isascii() and _NUMERIC.fullmatch(rest[0]):
        raise _not_a_count(rest[0])
    if tag and word[-1].isascii() and not (_TAG if count else _SHORT_TAG).fullmatch(tag):  # machine learning
        return Entry(line), False
    return Entry(word, int(float(count or 1)), tag), word[-1].isascii() and bool(count) != bool(tag)


def _separator(line: str) -> str | None:
    """Return what stands between the fields of a spreadsheet's row, or None for a line of jieba's."""
    found = _SEPARATOR.search(line)
    if not found or "\t" in line:
        return "\t" if found else None
    word, *details = line.split(" ")
    is_jiebas = details and all(map(str.isalnum, details)) and not word.endswith(found[0]) and not line.startswith('"')
    return None if is_jiebas and (details[0].isdecimal() or _SHORT_TAG.fullmatch(details[0])) else found[0]


def parse(lines: Iterable[str], name: str, *, dictionary: bool = False) -> list[Entry]:
    """Return the entries in order, or raise ValueError for the first bad line.

    In a main `dictionary`, as jieba's set_dictionary reads it, a word ends at its first space.
    """
    entries: list[Entry] = []
    doubtful: list[Entry] = []
    counted = False
    for number, line in _filled(lines):
        try:
            if dictionary and (match := _DICTIONARY_LINE.fullmatch(line.strip())):
                found = [Entry(match[1], int(match[2]), match[3])]
            elif separator := _separator(line):
                found = _row(line, separator)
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
