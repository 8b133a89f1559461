"""Read tagged text: a sentence a line, as word/tag with white space between the words."""

import re
from collections.abc import Iterator
from itertools import islice

from zhlm.io.corpus import files_in, read_corpus
from zhlm.io.files import name_of, read_lines

# People's Daily writes a compound name as [北京/ns 大学/n]nt, and its later editions as [北京/ns 大学/n]/nt.
_PAIR = re.compile(r"(?:\[(?=[^/]))?(.+?)/([A-Za-z][\w$-]*)(?:\]/?[A-Za-z]+)?")


def holds_tags(path: str, encoding: str | None = None) -> bool:
    """Return whether nearly all the words of the first lines have a tag."""
    lines = islice(filter(str.strip, read_lines(path, encoding)), 30)
    tagged = [bool(_PAIR.fullmatch(item)) for line in lines for item in line.split()]
    return sum(tagged) > 0.8 * len(tagged)


def read_tagged(path: str, encoding: str | None = None, field: str | None = None) -> Iterator[list[tuple[str, str]]]:
    """Yield the (word, tag) pairs of each line of a file or folder that is not blank."""
    number = 0
    for file in files_in([path]):
        for number, line in enumerate(read_corpus([file], encoding, field), 1):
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
