"""Read segmented text: a sentence a line, with white space between the words."""

import os
from collections.abc import Iterator

from zhlm.io.corpus import read_corpus, read_texts
from zhlm.io.files import Source, name_of


def read_segmented(source: Source, encoding: str | None = None, field: str | None = None) -> Iterator[list[str]]:
    """Yield the words of each line of a file or folder that has any. Raises at the end if no line had two."""
    if isinstance(source, str | os.PathLike):
        lines = read_corpus([os.fspath(source)], encoding, field)
    else:
        lines = read_texts(source, encoding, field)
    divided = False
    for line in lines:
        if words := line.lstrip("\ufeff").split():
            slashed = len(words) > 2 and set(words[1::2]) == {"/"}  # as in "今天 / 学习"
            divided |= len(words) > 1
            yield words[::2] if slashed else words
    if not divided:
        raise ValueError(f"{name_of(source)}: no line has two words. Put spaces or tabs between the words.")
