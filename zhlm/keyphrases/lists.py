"""Tables of inverse document frequency and lists of stop words: the bundled ones, and the user's files."""

import re

from zhlm._core.keyphrases.phrases import IDF_STEPS
from zhlm._core.tagging.pos import spelling
from zhlm.io.container import Container, bundled, unpack_strings
from zhlm.io.files import Source
from zhlm.io.rows import Row, Table, cells_of, columns_named
from zhlm.lexicon.word_lists import WORD_COLUMN, word_column
from zhlm.text.characters import scanner

KIND = "keywords"
STORED_STEPS = 16  # the bundled table holds a byte for each IDF, in this many steps to the unit
MAX_IDF = (2**31 - 1) // IDF_STEPS

_IDF_COLUMN = re.compile(r"(?:\w+[ _])?idf(?:[ _]?(?:value|weight|值))?|weight|value|score|权重|逆文档频率")
_NUMBER = re.compile(r"[-+]?(?:\d+[.,]?\d*|\.\d+)(?:[eE][-+]?\d+)?")
_BETWEEN_WORDS = re.compile(r'[\t,;|，；、"]|(?<=[^\0-\x7f])\s+')


def key_of(word: str) -> str:
    """Return the word as the tables hold it: folded, in lower case and without spaces."""
    return spelling(scanner(), "".join(word.split()))[0]


def model() -> Container:
    """Return the bundled file."""
    return bundled(KIND)


def bundled_idf() -> dict[str, float]:
    """Return the bundled table."""
    arrays = model().arrays
    return {
        word: steps / STORED_STEPS for word, steps in zip(unpack_strings(arrays["words"]), arrays["idf"], strict=True)
    }


def bundled_stop_words() -> frozenset[str]:
    """Return the bundled stop words, Chinese and English."""
    return frozenset(unpack_strings(model().arrays["stop_words"]))


def read_stop_words(source: Source, encoding: str | None = None) -> list[str]:
    """Return the words of a list: the column that its header names, or else all that its lines hold."""
    table = Table.read(source, encoding)
    if (column := word_column(table)) is not None:
        return [word for row in table if (word := row.cell(column))]
    found = (word.strip() for row in table for word in (row.line, *_BETWEEN_WORDS.split(row.line)))
    return list(dict.fromkeys(filter(None, found)))


def _is_header(cells: list[str]) -> bool:
    return len(cells) > 1 and bool(columns_named(cells, _IDF_COLUMN)) and not _NUMBER.fullmatch(cells[-1])


def _word_and_numbers(row: Row, table: Table, word: int, idf: int | None) -> tuple[str, list[str]]:
    """Return a row's word, and each cell that could be its IDF."""
    if idf is not None and table.separator != " ":
        return row.cell(word), [row.cell(idf)]
    if table.separator != " " and len(row.cells) > 1:
        return row.cell(word), [cell for cell in row.cells[word + 1 :] if _NUMBER.fullmatch(cell)]
    if table.header and len(table.header.cells) > 2:
        return row.cell(word), [row.cell(idf)]
    *words, last = row.line.rsplit(None, 1) if _NUMBER.fullmatch(row.line.split()[-1]) else cells_of(row.line)
    return " ".join(words).strip().strip('"'), [last]  # as in jieba's table, where a space may lie inside the word


def read_idf(source: Source, encoding: str | None = None) -> dict[str, float]:
    """Return a table of words and their IDFs. If it has several columns of numbers, its header must name one."""
    table, found = Table.read(source, encoding), dict[str, float]()
    header = table.take_header(_is_header)
    names = header.cells if header else []
    idf = min(columns_named(names, _IDF_COLUMN), key=lambda i: "idf" not in names[i].lower(), default=None)
    word = next(iter(columns_named(names, WORD_COLUMN) or table.text_columns()), 0)
    for row in table:
        text, numbers = _word_and_numbers(row, table, word, idf)
        if len(numbers) > 1:
            raise ValueError(
                f"{table.at(row)}: {row.line[:40]!r} has several numbers. Name the right column 'idf' in a header, "
                "and between commas write decimals with a point."
            )
        is_title = not found and not header and table.is_divided and len(row.cells) == 1
        if text and numbers and _NUMBER.fullmatch(numbers[0]) and not is_title:
            found[text] = float(numbers[0].replace(",", "."))
        elif found or header:
            raise ValueError(f"{table.at(row)}: {row.line[:40]!r} is not a word and its IDF, as in '语言 5.3'.")
    if not found:
        raise ValueError(f"{table.name}: there is no word with its IDF, as in '语言 5.3'.")
    return found
