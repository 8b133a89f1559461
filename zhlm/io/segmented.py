"""Read segmented text: a sentence a line, with white space between the words."""

from collections.abc import Iterator

from zhlm.io.files import Source, name_of, read_lines


def read_segmented(source: Source, encoding: str | None = None) -> Iterator[list[str]]:
    """Yield the words of each line that has any. Raises at the end if no line had two."""
    divided = False
    for line in read_lines(source, encoding):
        if words := line.lstrip("\ufeff").split():
            slashed = len(words) > 2 and set(words[1::2]) == {"/"}  # as in "今天 / 学习"
            divided |= len(words) > 1
            yield words[::2] if slashed else words
    if not divided:
        raise ValueError(f"{name_of(source)}: no line has two words. Put spaces or tabs between the words.")
