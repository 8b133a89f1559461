"""Read segmented text: a sentence a line, with white space between the words."""

import os
import re
from collections.abc import Iterator
from itertools import chain, islice

from zhlm.io.corpus import read_texts, text_files
from zhlm.io.files import Source, name_of
from zhlm.io.tagged import SAMPLE, are_tagged, untagged

# A word or character on each line, beside its labels or its count: CoNLL, BMES, or a dictionary.
_COLUMNS = re.compile(r"\S+(?:\s+(?:[A-Z]+(?:[-_]\S+)?|[a-z]{1,3}|\d+|_)){1,3}|\d\S*(?:\t[^\t]+){5,}|# \w+ = .*")


def _words(lines: Iterator[str], name: str) -> Iterator[list[str]]:
    first = list(islice(lines, SAMPLE))
    if sum(bool(_COLUMNS.fullmatch(line.strip())) for line in first) > max(0.9 * len(first), 1):
        raise ValueError(
            f"{name}: this has a word or character on each line, with labels beside it, as in {first[0][:40]!r}. "
            "Give a sentence on each line, with spaces between its words."
        )
    has_tags = are_tagged(first)
    for line in chain(first, lines):
        if words := line.lstrip("\ufeff").split():
            if len(words) > 2 and set(words[1::2]) in ({"/"}, {"|"}):  # as in "今天 / 学习"
                words = words[::2]
            yield list(map(untagged, words)) if has_tags else words


def read_segmented(source: Source, encoding: str | None = None, field: str | None = None) -> Iterator[list[str]]:
    """Yield the words of each line of a file or folder, without their tags. Raises at the end if no line had two."""
    divided = False
    for file in text_files([os.fspath(source)]) if isinstance(source, str | os.PathLike) else [source]:
        for words in _words(read_texts(file, encoding, field), name_of(file)):
            divided |= len(words) > 1
            yield words
    if not divided:
        raise ValueError(f"{name_of(source)}: no line has two words. Put spaces or tabs between the words.")
