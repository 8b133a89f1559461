"""Read tagged text: a sentence a line, as word/tag with white space between the words."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from zhlm.io.corpus import read_texts, text_files
from zhlm.io.files import name_of, read_lines

SAMPLE = 30  # lines that show what a file holds
# People's Daily writes a compound name as [北京/ns 大学/n]nt, and its later editions as [北京/ns 大学/n]/nt.
# Treebanks write 北京_NR or 北京#NR.
_PAIR = re.compile(
    r"(?:\[(?=[^/]))?(.+?)(?:/|(?<=[^\0-\x7f])[_#](?!.*/)|[_#](?=[A-Z]{1,3}$))([A-Za-z][\w$-]*)(?:\]/?[A-Za-z]+)?"
)


def are_tagged(lines: Iterable[str]) -> bool:
    """Return whether nearly all the words of these lines have a tag."""
    tagged = [bool(_PAIR.fullmatch(item)) for line in lines for item in line.split()]
    return sum(tagged) > 0.8 * len(tagged)


def holds_tags(path: str, encoding: str | None = None) -> bool:
    """Return whether a file starts with tagged text."""
    return are_tagged(islice(filter(str.strip, read_lines(path, encoding)), SAMPLE))


def untagged(word: str) -> str:
    """Return a word without its tag."""
    return match[1] if (match := _PAIR.fullmatch(word)) else word


def read_tagged(path: str, encoding: str | None = None, field: str | None = None) -> Iterator[list[tuple[str, str]]]:
    """Yield the (word, tag) pairs of each line of a file or folder that is not blank."""
    number = 0
    for file in text_files([path]):
        for number, line in enumerate(read_texts(file, encoding, field), 1):
            pairs = []
            for item in line.lstrip("\ufeff").split():
                if not (match := _PAIR.fullmatch(item)):
                    raise ValueError(
                        f"{name_of(file)}: {item[:40]!r} in sentence {number} has no tag. "
                        "Write word/tag with spaces between the words, as in '今天/t 学习/v'."
                    )
                pairs.append((match[1], match[2]))
            yield pairs
    if not number:
        raise ValueError(f"{name_of(path)}: there are no tagged words.")
