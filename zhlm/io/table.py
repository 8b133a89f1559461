"""Text for a terminal: escapes, widths, and tables whose columns line up, Chinese included."""

import re
from collections.abc import Iterable, Sequence

# Controls, direction overrides, line separators and lone surrogates.
UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Return the text with each character that could steer a terminal written as its escape."""
    return UNSAFE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def printable_lines(text: str) -> str:
    """Return `printable` of a text whose tabs and line ends are its layout."""
    return re.sub(r"(?:[^\t\r\n]|\r(?!\n))+", lambda match: printable(match[0]), text)


def display_width(text: str) -> int:
    """Return the number of terminal cells that a `printable` text takes."""
    from wcwidth import wcswidth

    return wcswidth(UNSAFE.sub("", text))


def format_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Return a table with its columns of numbers aligned right, and the others left."""
    cells = [[printable(str(cell)) for cell in row] for row in [header, *rows]]
    columns = []
    for column in zip(*cells, strict=True):
        width = max(map(display_width, column))
        numeric = all(re.fullmatch(r"[-+\d.,%e]*|-?inf", cell) for cell in column[1:])
        gaps = [" " * (width - display_width(cell)) for cell in column]
        columns.append([gap + cell if numeric else cell + gap for cell, gap in zip(column, gaps, strict=True)])
    return "\n".join("  ".join(row).rstrip() for row in zip(*columns, strict=True))
