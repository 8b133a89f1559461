"""Read user words: plain lists, jieba's "word count tag" lines, and spreadsheets of the same."""

import re
import warnings
from collections.abc import Iterator
from typing import NamedTuple

from zhlm.io.checks import MAX_WORD, check_word
from zhlm.io.files import Source
from zhlm.io.rows import Row, Table, cells_of, columns_named

WORD_COLUMN = re.compile(
    r"(?:(?:stop|key|user|new)[ _]?)?(?:word|term|token|phrase)s?|text|name|entry"
    r"|(?:停用|关键|专有|专业|自定义|用户|保护|新|单)?(?:词|词语|词汇|词条|名词|术语)|名称|短语"
)
_COUNT_COLUMN = re.compile("counts?|freq|frequency|词频|频[率次数]|次数|数量")
_TAG_COLUMN = re.compile("tags?|pos|flag|part[ _]of[ _]speech|词性|标注")
_OTHER_COLUMN = re.compile(
    "notes?|comments?|remarks?|description|definition|category|type|source|id|index|no\\.?|weight|idf|english|pinyin"
    "|备注|说明|注释|解释|释义|含义|定义|描述|[类分]别|分类|类型|来源|[序编]号|权重|英文|拼音"
)
_LISTED = 3  # a row of more texts than this is a row of words, not a word with its notes

# A spreadsheet may write 5 as 5.0, 5,0 or 5E+00, and 1234 as 1,234.
_COUNT = re.compile(r"\d{1,18}(?:[.,]0{1,2})?|\d(?:\.\d+)?[Ee]\+\d\d|\d{1,3}(?:[,.\xa0\u202f ]\d{3})+(?:[.,]0{1,2})?")
_TAG = re.compile(r"[a-z][a-z_]*|[A-Z]{1,4}|[A-Z][a-z]")
_SHORT_TAG = re.compile(r"[a-z]|[admnrtuvz][a-z]|nrt|nrfg|eng")  # what jieba's own tags look like
_NUMERIC = re.compile(r"[-+]?[\d.]+")
_DIGITS = r"\d{1,18}(?:\.0+)?"
# jieba's own pattern for a line of a user dictionary, with any white space, and any tag after a count.
_LINE = re.compile(rf"(.+?)(?:\s+(?P<count>{_DIGITS})(?:\s+(?P<tag>[A-Za-z_]+))?|\s+(?P<bare>[a-z]+))?")
_JIEBAS = re.compile(rf'[^\s"][^\t"]*(?<![,;，；|:：=]) +(?:\d+(?: +\w+)?|{_SHORT_TAG.pattern}) *')
_TAG_FIRST = re.compile(rf"(\S*[^\0-\x7f]) +({_SHORT_TAG.pattern}) +(\d{{1,18}})")
_NOTED = re.compile(rf"(\S*[^\0-\x7f]) +(\d{{1,18}}) +({_SHORT_TAG.pattern}) +[^\0-\x7f].*")
# Commas that belong to a word: those of 1,000 and of the places in a chemical's name, as in 1,2- and N,N'-.
_PLACE = r"(?:\d{1,3}[A-Za-z]?|[A-Zα-ω])['′]*"
_INNER_COMMA = rf"(?<=\d),(?=\d{{3}})|(?<=[0-9A-Za-zα-ω'′]),(?=(?:{_PLACE},){{0,20}}{_PLACE}[-)])"
_SEPARATOR = re.compile(rf"(?!{_INNER_COMMA}),|[;|，；：]|(?<=[^\0-\x7f]):|(?<=[^\0-\x7f])\s+(?=[^\0-\x7f])")
_SLASHED = re.compile(rf"(.*[^\0-\x7f])/({_SHORT_TAG.pattern})")
_QUOTED = re.compile(r"['“‘「]([^'“”‘’「」]+)['”’」]")
_BETWEEN = re.compile(r"、|(?<=[^\0-\x7f]{2})/(?=[^\0-\x7f]{2})")
_ASIDE = re.compile(r"(?<=[^\0-\x7f]{2})(?: ?[(（][^()（）]+[)）]| [-—–]+ .+)$")


class Entry(NamedTuple):
    """A word, its count and its part of speech. jieba's format removes a word with the count 0."""

    word: str
    uses: int = 1
    tag: str | None = None


def _not_a_count(field: str) -> ValueError:
    return ValueError(
        f"{field[:40]!r} is not a count. Write a word, then perhaps a count and a tag: '语言 120 n'. "
        "After a word that ends in a number, put a tab."
    )


def _count(cell: str) -> int:
    if not _COUNT.fullmatch(cell):
        raise _not_a_count(cell)
    return int(float(cell)) if "e" in cell.lower() else int(re.sub(r"[.,]0{1,2}$|\D", "", cell))


def _is_header(cells: list[str]) -> bool:
    """Return whether a row names the column of words. Beside cells that name nothing, it is a row of words."""
    others = [columns_named(cells, names) for names in (_COUNT_COLUMN, _TAG_COLUMN, _OTHER_COLUMN)]
    return bool(columns_named(cells, WORD_COLUMN)) and any(others)


def word_column(table: Table) -> int | None:
    """Take a list's header off it, and return the column that it names as the words'.

    A first row of one cell, such as 'word', may as well be a word, so it is a header only in a .csv or .tsv file.
    """
    header = table.take_header(_is_header)
    if not header and table.name.lower().endswith((".csv", ".tsv")):
        header = table.take_header(lambda cells: columns_named(cells, WORD_COLUMN) and not any(map(str.isdigit, cells)))
    return columns_named(header.cells, WORD_COLUMN)[0] if header else None


def _spaced(line: str) -> Entry:
    """Return a line as jieba reads it, but for the likes of 'machine learning', whose last word is no tag."""
    if match := _TAG_FIRST.fullmatch(line):
        return Entry(match[1], int(match[3]), match[2])
    if match := _NOTED.fullmatch(line):
        return Entry(match[1], int(match[2]), match[3])
    if len(line) > 2 * MAX_WORD or not (match := _LINE.fullmatch(line)):
        return Entry(line)
    word, count, tag = match[1], match["count"], match["tag"] or match["bare"]
    first, *rest = word.split()
    if not count and rest and not first[-1].isascii() and _NUMERIC.fullmatch(rest[0]):
        raise _not_a_count(rest[0])
    if tag and word[-1].isascii() and not (_TAG if count else _SHORT_TAG).fullmatch(tag):
        return Entry(line)
    return Entry(word, _count(count or "1"), tag)


def _cells(row: Row, table: Table) -> list[str] | None:
    """Return the cells of a row under no header, or None if it is one word, perhaps with jieba's count and tag."""
    line = row.line.strip(" ")
    if "\t" in line:
        return row.cells if table.separator == "\t" else cells_of(line, "\t")
    if table.is_divided and line.startswith('"'):
        return row.cells
    if _JIEBAS.fullmatch(line) and not (table.is_divided and len(table.sample) > 2 and len(row.cells) > 1):
        return None
    if found := _SEPARATOR.search(line):
        return row.cells if table.is_divided and table.separator in line else cells_of(line, found[0][0].strip() or " ")
    return cells_of(line, ",") if line.startswith('"') else None


def _detailed(word: str, details: list[str]) -> tuple[Entry, list[str]]:
    """Return the entry for a word and the cells after it, and those of them that are neither its count nor its tag."""
    counts = [cell for cell in details if _NUMERIC.fullmatch(cell) or _COUNT.fullmatch(cell)]
    tags = [cell for cell in details if (_TAG if counts else _SHORT_TAG).fullmatch(cell)]
    if len(counts) > 1 or len(tags) > 1:
        raise _not_a_count(" ".join(details))
    entry = Entry(word, _count(counts[0]) if counts else 1, tags[0] if tags else None)
    return entry, [] if counts or tags else details


def _meant(word: str) -> list[Entry]:
    """Return the words in a cell that may hold several, or a word with its tag, its quotes or a note."""
    if match := _SLASHED.fullmatch(word):
        return [Entry(match[1], 1, match[2])]
    if match := _QUOTED.fullmatch(word):
        return [Entry(match[1])]
    pieces = [piece.strip() for piece in _BETWEEN.split(_ASIDE.sub("", word))]
    whole = [] if "、" in word.strip("、") else [word]
    return [Entry(piece) for piece in dict.fromkeys([*whole, *filter(None, pieces)])]


def _under_header(table: Table, word: int) -> Iterator[tuple[Row, Entry]]:
    names = table.header.cells if table.header else []
    count, tag = (next(iter(columns_named(names, column)), None) for column in (_COUNT_COLUMN, _TAG_COLUMN))
    for row in table:
        if len(row.cells) == 1:  # added by hand, or by 'zhlm check --interactive'
            yield row, Entry(row.cells[0])
        elif not _COUNT.fullmatch(uses := row.cell(count) or "1"):
            raise ValueError(f"{table.at(row)}: {_not_a_count(uses)}")
        else:
            yield row, Entry(row.cell(word), _count(uses), row.cell(tag) or None)


def _without_header(table: Table) -> Iterator[tuple[Row, Entry]]:
    start = min(table.text_columns(), default=0) if table.is_divided and len(table.sample) > 1 else 0  # past an index
    noted, spaced, rows = list[Row](), list[tuple[Row, Entry]](), 0
    for rows, row in enumerate(table, 1):  # noqa: B007
        try:
            if (cells := _cells(row, table)) is None:
                entry, rest = _spaced(row.line.strip()), list[str]()
                if entry.word != row.line.strip():
                    spaced.append((row, entry))
            else:
                word, *details = cells[start:] if len(cells) > start else cells
                entry, rest = _detailed(word, list(filter(None, details)))
        except ValueError as error:
            raise ValueError(f"{table.at(row)}: {error}") from None
        if 0 < len(rest) < _LISTED and len(table.sample) > 1:
            noted.append(row)
            rest = [] if table.is_divided else [row.line.strip()]  # it may be one phrase
        yield from ((row, own) for own in (_meant(entry.word) if entry == Entry(entry.word) else [entry]))
        yield from ((row, Entry(word)) for word in rest)
    if noted:
        warnings.warn(
            f"{table.at(noted[0])}: in {noted[0].line[:40]!r}, only the first column is read as a word. Put each word "
            "on a line of its own, or if the rest are notes, a header such as 'word,note' above them.",
            stacklevel=4,
        )
    yield from _doubtful(table, spaced, rows)


def _doubtful(table: Table, spaced: list[tuple[Row, Entry]], rows: int) -> Iterator[tuple[Row, Entry]]:
    """Yield the likes of 'iPhone 15' as whole words too, with a warning, unless the list plainly has counts or tags."""
    plain = [entry for row, entry in spaced if not entry.word[-1].isascii() or len(row.line.split()) > 2]
    if 2 * len(plain) >= rows or any(entry.tag for entry in plain):
        return
    if doubtful := [row for row, entry in spaced if entry.uses and len(row.line) <= MAX_WORD]:
        warnings.warn(
            f"{table.at(doubtful[0])}: {doubtful[0].line.strip()[:40]!r} may be one word, or a word and its count or "
            "tag, so both are read. Put a tab after the word.",
            stacklevel=5,
        )
        yield from ((row, Entry(row.line.strip())) for row in doubtful)


def entries_of(table: Table) -> list[Entry]:
    """Return a table's entries, or raise ValueError for its first bad row."""
    column, entries = word_column(table), []
    for row, entry in _without_header(table) if column is None else _under_header(table, column):
        try:
            check_word(entry.word)
        except ValueError as error:
            raise ValueError(f"{table.at(row)}: {error}") from None
        entries.append(entry)
    return entries


def read_entries(source: Source, encoding: str | None = None) -> list[Entry]:
    """Return the entries of a word list or a user dictionary."""
    return entries_of(Table.read(source, encoding))


def read_words(source: Source, encoding: str | None = None) -> list[str]:
    """Return the words of a word list or a user dictionary."""
    return [entry.word for entry in read_entries(source, encoding)]
