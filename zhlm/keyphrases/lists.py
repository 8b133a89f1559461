"""Tables of inverse document frequency and lists of stop words: the bundled ones, and the user's files."""

import re

from zhlm._core.keyphrases.phrases import IDF_STEPS
from zhlm._core.tagging.pos import spelling
from zhlm.io.container import Container, bundled, unpack_strings
from zhlm.io.files import Source, name_of, read_lines
from zhlm.text.characters import scanner

KIND = "keywords"
STORED_STEPS = 16  # the bundled table holds a byte for each IDF, in this many steps to the unit
MAX_IDF = (2**31 - 1) // IDF_STEPS

_IDF_LINE = re.compile(r'"?(.+?)"?[\s,;，]+"?([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)"?[\s,;]*')
_SEPARATOR = re.compile('[\t,;，；、"]')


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
    """Return the words of a file that has one on each line, or several with commas or tabs between them."""
    lines = (line.strip() for line in read_lines(source, encoding))
    return [word for line in lines for field in {line, *_SEPARATOR.split(line)} if (word := field.strip())]


def read_idf(source: Source, encoding: str | None = None) -> dict[str, float]:
    """Return the table in a file of jieba's kind: a word and its IDF on each line. A first line may be a header."""
    table = {}
    lines = ((number, line.strip()) for number, line in enumerate(read_lines(source, encoding), 1))
    for i, (number, line) in enumerate(pair for pair in lines if pair[1].strip(",;")):
        if match := _IDF_LINE.fullmatch(line):
            table[match[1]] = float(match[2])
        elif i:
            raise ValueError(f"{name_of(source)}:{number}: {line[:40]!r} is not a word and its IDF, as in '语言 5.3'.")
    if not table:
        raise ValueError(f"{name_of(source)}: there is no word with its IDF, as in '语言 5.3'.")
    return table
