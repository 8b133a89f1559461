"""Read (wrong, right) pairs, as a log or a spreadsheet holds them."""

import csv
import re
from collections.abc import Iterator

from zhlm.text.files import Source, name_of, read_lines

_HEADER = re.compile(
    r"(wrong|source|src|input|original|typo|error|错\w{0,3}|原\w{0,2})\t"
    r"(right|target|tgt|output|correct\w*|正\w{0,4}|改\w{0,2}|纠正\w?)",
    re.IGNORECASE,
)


def _fields(line: str) -> list[str]:
    if "\t" in line:
        fields = line.split("\t")
        return [f[1:-1].replace('""', '"') if re.fullmatch('"([^"]|"")*"', f) else f for f in fields]
    for separator in ",;|，":
        fields = _filled(next(csv.reader([line], delimiter=separator, skipinitialspace=True)))
        if len(fields) == 2 and (separator != "，" or len(fields[0]) == len(fields[1])):  # not one sentence's comma
            return fields
    return re.split(r" *(?:→|->|=>) *", line) if re.search("→|->|=>", line) else line.split()


def _filled(fields: list[str]) -> list[str]:
    while len(fields) > 2 and not fields[-1].strip():
        fields.pop()
    return fields


def read_pairs(source: Source, encoding: str | None = None) -> Iterator[tuple[str, str]]:
    """Yield each row's two columns. Blank rows and a header are skipped."""
    first = True
    for number, line in enumerate(read_lines(source, encoding), 1):
        if not line.strip("\ufeff\t ,;\u3000"):
            continue
        try:
            fields = [field.strip() for field in _filled(_fields(line.lstrip("\ufeff")))]
        except csv.Error:
            fields = [line]
        if len(fields) != 2 or not fields[0]:
            raise ValueError(
                f"{name_of(source)}:{number}: expected two columns, the text as written and as it should be, "
                f"with a tab between them; found {line[:40]!r}."
            )
        if not (first and _HEADER.fullmatch("\t".join(fields))):
            yield fields[0], fields[1]
        first = False
