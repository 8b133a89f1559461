"""Read (wrong, right) pairs, as a log or a spreadsheet holds them."""

import csv
import re
from collections.abc import Iterator

from zhlm.io.files import Source, name_of, read_lines

_WORD = 6  # characters
_HEADER = re.compile(
    r"(wrong|source|src|input|original|typo|error|错\w{0,3}|原\w{0,2})\t"
    r"(right|target|tgt|output|correct\w*|正\w{0,4}|改\w{0,2}|纠正\w?)",
    re.IGNORECASE,
)


def fields_of(line: str) -> list[str]:
    """Return a row's columns, by whichever separator it uses."""
    if "\t" in line:
        fields = line.split("\t")
        return [f[1:-1].replace('""', '"') if re.fullmatch('"([^"]|"")*"', f) else f for f in fields]
    for separator in ",;|，" if len(line) <= csv.field_size_limit() and "\0" not in line else "":
        fields = _filled(next(csv.reader([line], delimiter=separator, skipinitialspace=True)))
        if len(fields) == 2 and (separator != "，" or len(fields[0]) == len(fields[1])):  # not one sentence's comma
            return fields
    return re.split(r" *(?:→|->|=>) *", line) if re.search("→|->|=>", line) else line.split()


def _filled(fields: list[str]) -> list[str]:
    while len(fields) > 2 and not fields[-1].strip():
        fields.pop()
    return fields


def _unrelated(a: str, b: str) -> bool:
    """Return whether b is empty, or the texts are too long for misspelt words and have next to nothing in common."""
    longer = max(a, b, key=len)
    return not b or (len(longer) > _WORD and 5 * len(set(a) & set(b)) < len(set(longer)))


def read_pairs(source: Source, encoding: str | None = None, *, alike: bool = True) -> Iterator[tuple[str, str]]:
    """Yield each row's (wrong, right). Blank rows and a header are skipped.

    With `alike`, a row must hold two versions of one text, so that a title is not taken for a pair.
    """
    first, step = True, 1
    for number, line in enumerate(read_lines(source, encoding), 1):
        if not line.strip("\ufeff\t ,;\u3000"):
            continue
        fields = [field.strip() for field in _filled(fields_of(line.lstrip("\ufeff")))]
        if len(fields) != 2 or not fields[0]:
            raise ValueError(
                f"{name_of(source)}:{number}: expected two columns, the text as written and as it should be, "
                f"with a tab between them; found {line[:40]!r}."
            )
        if first and _HEADER.fullmatch("\t".join(fields[::-1])):
            step = -1
        elif not (first and _HEADER.fullmatch("\t".join(fields))):
            if alike and _unrelated(*fields):
                raise ValueError(
                    f"{name_of(source)}:{number}: the columns are not two versions of one text: {line[:40]!r}. "
                    "If this is a title or a note, remove it."
                )
            wrong, right = fields[::step]
            yield wrong, right
        first = False
