"""The one reader of lists and tables: word lists, user dictionaries, IDF tables, replacements and pairs.

It settles what all of them share: the separator, quotes, comments, empty rows, and which row is the header.
"""

import csv
import json
import os
import re
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from zhlm.io.files import Source, name_of, read_lines

_SAMPLE = 50  # rows that show a file's separator and columns
_ABOVE_HEADER = 10  # the most rows of titles and notes
_CELL_LINES = 20  # the most lines in a quoted cell
_SEPARATORS = "\t;,|→"  # in a tie the first wins, since a semicolon goes with decimal commas
_LOOSE_SEPARATORS = "=：:，； "  # these stand in ordinary text too, so they count only where the others are lacking
_ARROW = re.compile("-+>|=+>")
_EMPTY = re.compile(r'[\s,;"]*|```\w*|[|: -]*\|[|: -]*|---')  # also a Markdown fence, or the rule of a table
_DECLARED = re.compile(r'"?sep=(.)"?[,;\s]*', re.IGNORECASE)  # Excel's first line
_COMMENT = re.compile(r"(?:^|(?<=\s))(?:#+|//)(?=\s|$)|(?<=[ 　])#")
_MARK_IN_NEXT_CELL = re.compile(r"[\t,;|].*(?:#|//)")
_BULLET = re.compile(r"^\s*(?:(?:[-*+•]|\d+[.)]) +|\d+、(?=\D))")
_JSON = re.compile(r"""\s*(?:\[\s*)*[\[{]\s*(["'])""")  # with single quotes it is Python's, which YAML reads
_NOT_TEXT = re.compile(r"[\W\dTZ年月日]*")  # an index, a count or a date
# The Traditional characters in the names of columns.
_SIMPLIFIED = str.maketrans(
    "錯誤確別詞語彙匯寫內輸糾換為後規範議標應對薦見準舊稱術單條頻數權類註備說簡體欄關鍵專業號慣統棄舉",
    "错误确别词语汇汇写内输纠换为后规范议标应对荐见准旧称术单条频数权类注备说简体栏关键专业号惯统弃举",
)


class Row(NamedTuple):
    """A row that is neither empty nor a comment. `line` is its text without a comment."""

    number: int
    line: str
    cells: list[str]

    def cell(self, column: int | None) -> str:
        """Return a cell, or "" if the row has no such column."""
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        """The cells that are not empty."""
        return [cell for cell in self.cells if cell]


def label(cell: str) -> str:
    """Return a cell as the name of a column: in lower case and Simplified, without its unit or decoration."""
    return re.sub(r"(?<=\w) *[(（].*", "", cell[:100]).strip("#/*:： ()（）[]【】").lower().translate(_SIMPLIFIED)


def columns_named(cells: Sequence[str], names: re.Pattern[str]) -> list[int]:
    """Return the columns whose cell is one of these names."""
    return [i for i, cell in enumerate(cells) if names.fullmatch(label(cell))]


def cells_of(line: str, separator: str | None = None) -> list[str]:
    """Return the cells of a line, by this separator or else by the one that it shows."""
    separator = separator or _separator_of([line])
    if separator == "→":
        line = _ARROW.sub("→", line)
    elif separator == "|":
        line = line.strip().removeprefix("|").removesuffix("|")
    elif separator == " ":
        line = " ".join(line.split())
    if '"' in line:
        try:
            # A sentence may start with a quotation. Between tabs, only a cell that is quoted whole loses its marks.
            rows = csv.reader([line.strip(" ")], delimiter=separator, skipinitialspace=True, strict=separator == "\t")
            return [cell.strip() for cell in next(rows)]
        except (csv.Error, ValueError):
            pass
    return [cell.strip() for cell in line.split(separator)]


def _separator_of(lines: Sequence[str]) -> str:
    """Return the separator that divides the most lines. Of the loose ones, that which makes two cells is best."""
    widths = {s: [len(cells_of(line, s)) for line in lines] for s in _SEPARATORS + _LOOSE_SEPARATORS}
    divided = {s: sum(width > 1 for width in own) for s, own in widths.items()}
    best = "\t" if 2 * divided["\t"] > len(lines) else max(_SEPARATORS, key=divided.__getitem__)
    if 2 * divided[best] >= len(lines):
        return best
    best = max(_LOOSE_SEPARATORS, key=lambda s: (divided[s], widths[s].count(2)))
    return best if 2 * divided[best] >= len(lines) else " "


def _uncommented(line: str) -> str:
    """Return a line up to its comment. A mark in quotes, or one that the next cell has too, is text."""
    mark = _COMMENT.search(line) if "#" in line or "//" in line else None
    if not mark or line.count('"', 0, mark.start()) % 2 or _MARK_IN_NEXT_CELL.search(line, mark.end()):
        return line
    return line[: mark.start()].rstrip(" 　")


def _joined(lines: Iterator[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """Yield the numbered lines, with those that a quoted cell runs over as one."""
    ahead: deque[tuple[int, str]] = deque()
    while first := ahead.popleft() if ahead else next(lines, None):
        number, line = first
        if line.count('"') % 2 and re.search(r'(?:^|[\t,;])"(?:[^"\t]|"")+$', line):
            ahead.extend(islice(lines, _CELL_LINES - len(ahead)))
            last = next((i for i, (_, later) in enumerate(ahead) if '"' in later.replace('""', "")), None)
            if last is not None and re.match(r'(?:[^"\t]|"")*"(?:[\t,;]|\s*$)', ahead[last][1]):
                line = "\n".join([line, *(ahead.popleft()[1] for _ in range(last + 1))])
        yield number, line


def _rows_of_data(data: Any) -> Iterator[list[Any]]:
    """Yield the rows in JSON or YAML: a mapping's items, or a list's words, rows or records below their keys."""
    if isinstance(data, Mapping):
        inner = next(iter(data.values()), None)
        wrapped = len(data) == 1 and isinstance(inner, Mapping | list)
        yield from _rows_of_data(inner) if wrapped else map(list, data.items())
    elif all(isinstance(item, Mapping) and len(item) > 1 and item.keys() & data[0].keys() for item in data):
        yield (keys := list(dict.fromkeys(key for record in data for key in record)))
        yield from ([record.get(key) for key in keys] for record in data)
    else:
        for item in data:
            yield from (
                _rows_of_data(item) if isinstance(item, Mapping) else [item if isinstance(item, list) else [item]]
            )


def _structured(text: str, name: str) -> Iterator[Row]:
    """Yield the rows of JSON, JSON Lines or YAML, numbered in their order."""
    import yaml

    try:
        if not (start := _JSON.match(text)) or start[1] == "'":
            data = yaml.load(text, yaml.BaseLoader)  # makes only strings, lists and mappings
        elif name.endswith(".jsonl") or re.search(r"[]}]\s*\n\s*[\[{]", text):
            data = [json.loads(line) for line in text.split("\n") if line.strip()]
        else:
            data = json.loads(text)
    except (ValueError, RecursionError, yaml.YAMLError) as error:
        cause = " ".join(str(error).split())
        raise ValueError(f"{name}: this is neither a table nor valid JSON or YAML ({cause}).") from None
    for number, values in enumerate(_rows_of_data(data if isinstance(data, Mapping | list) else [data]), 1):
        cells = ["" if value is None else str(value).strip() for value in values]
        if any(isinstance(value, Mapping | list) for value in values[:2]):
            raise ValueError(f"{name}: entry {number} is nested. Give one text for each column, or save it as CSV.")
        if any(cells):
            yield Row(number, "".join(f'"{cell}"\t' for cell in cells), cells)


def list_encoding(source: Source, encoding: str | None) -> str | None:
    """Return the encoding that was named for all files, unless this list is Chinese in UTF-8, as beside GBK texts."""
    if encoding and isinstance(source, str | os.PathLike) and os.path.isfile(source):
        with open(source, "rb") as stream:
            start = stream.read(1 << 16).decode("utf-8", "replace")
        if "\ufffd" not in start[:-1] and re.search("^\ufeff|[\u4e00-\u9fff]", start):
            return "utf-8"
    return encoding


class Table:
    """The rows of a file, read once and in constant memory. `sample` holds the first that are still to come.

    Where cells are `sentences`, a bullet at the start of a line is part of its text.
    """

    def __init__(self, lines: Iterable[str], name: str, *, sentences: bool = False) -> None:
        self.name, self.separator, self._sentences = name, "\t", sentences
        self.header: Row | None = None
        numbered = enumerate((line.lstrip("\ufeff") for line in lines), 1)
        start = list(islice(numbered, 4 * _SAMPLE))
        written = [line.strip() for _, line in start if not _EMPTY.fullmatch(line)]
        self._comments: list[Row] = []
        if name.endswith((".yaml", ".yml")) or (_JSON.match("".join(written[:3])) and "\t" not in written[0]):
            text = "\n".join(line for _, line in chain(start, numbered) if not line.startswith("```"))
            self._rows = _structured(text, name)
        else:
            if declared := written and _DECLARED.fullmatch(written[0]):
                start = [(number, line) for number, line in start if line.strip() != written[0]]
            shown = [line for _, line in start if not _EMPTY.fullmatch(_uncommented(line))]
            self.separator = declared[1] if declared else _separator_of(list(map(_uncommented, shown[:_SAMPLE])))
            self._comments = [self._row(*pair) for pair in start if pair[1].startswith("#")]
            self._rows = self._read(chain(start, numbered))
        self.sample = list(islice(self._rows, _SAMPLE))

    @classmethod
    def read(cls, source: Source, encoding: str | None = None, *, sentences: bool = False) -> "Table":
        """Return the table in a file."""
        if (name := name_of(source)).lower().endswith((".xlsx", ".xls", ".ods", ".et", ".numbers")):
            raise ValueError(f"{name}: this is a workbook. Save its sheet as CSV.")
        return cls(read_lines(source, list_encoding(source, encoding)), name, sentences=sentences)

    def __iter__(self) -> Iterator[Row]:
        """Yield the rows below the header, less any that repeats it, as where two files were joined."""
        names = self.header and self.header.cells
        return (row for row in chain(self.sample, self._rows) if row.cells != names)

    @property
    def is_divided(self) -> bool:
        """Whether the separator is one that a spreadsheet writes, and not a space or a mark of ordinary text."""
        return self.separator not in _LOOSE_SEPARATORS

    @property
    def width(self) -> int:
        """The usual number of cells in a row."""
        widths = Counter(len(row.cells) for row in reversed(self.sample))  # in a tie, a title loses
        return widths.most_common(1)[0][0] if widths else 0

    def text_columns(self) -> list[int]:
        """Return the columns that mostly hold text, and not an index, a count or a date."""
        rows = [row for row in self.sample if len(row.cells) == self.width]
        numbers = Counter(i for row in rows for i, cell in enumerate(row.cells) if _NOT_TEXT.fullmatch(cell))
        return [i for i in range(self.width) if 2 * numbers[i] <= len(rows)]

    def take_header(self, is_header: Callable[[list[str]], object]) -> Row | None:
        """Find the header, and drop it with the titles above it and the units below it.

        Nothing that could be data is dropped: below such a row, there is no header. A comment may be the header.
        """
        first = self.sample[0].number if self.sample else 0
        for row in [*self.sample[: _ABOVE_HEADER + 1], *(row for row in self._comments if row.number < first)]:
            above = [other for other in self.sample if other.number < row.number]
            if is_header(row.cells) and not any(_could_be_data(other, row) for other in above):
                self.header, self.sample = row, [other for other in self.sample if other.number > row.number]
                if self.sample and all(re.fullmatch(r"[(（\[].*[]）)]|-", cell) for cell in self.sample[0].filled):
                    del self.sample[0]
                return row
        return None

    def at(self, row: Row) -> str:
        """Return the place of a row, for a message."""
        return f"{self.name}:{row.number}"

    def _row(self, number: int, line: str) -> Row:
        return Row(number, line, cells_of(line, self.separator))

    def _read(self, lines: Iterator[tuple[int, str]]) -> Iterator[Row]:
        for number, written in _joined(lines):
            if not _EMPTY.fullmatch(line := _uncommented(written)):
                row = self._row(number, line if self._sentences else _BULLET.sub("", line))
                if any(row.cells):
                    yield row


def _could_be_data(row: Row, header: Row) -> bool:
    """Return whether a row above a header is more than a title, a name over several columns or a dated note."""
    cells = row.filled
    is_note = cells[0].endswith((":", "：")) or re.search(r"\d{4}[-/.年]\d|\d[-/.]\d{4}", row.line)
    return len(set(cells)) >= len(header.filled) and not is_note
