"""The lines that a command is given, in files, by --text or on standard input."""

import io
import os
import re
import sys
from collections.abc import Iterator, Sequence

import click

from zhlm.io.files import is_pipe, name_of, read_lines
from zhlm.io.records import Record


def require(files: Sequence[str]) -> None:
    """Raise if a file is missing, which should not come to light after hours."""
    for path in files:
        try:
            if path != "-":
                os.stat(path)
        except OSError as error:
            ctx = click.get_current_context(silent=True)
            if ctx and "texts" in ctx.params and not re.search(r"[/\\]|\.[A-Za-z0-9]+$", path):
                error.strerror = f"{error.strerror}. If this is the text itself, put --text before it"
            raise


def sources(files: Sequence[str], texts: Sequence[str], encoding: str | None) -> Iterator[tuple[str, Iterator[str]]]:
    """Yield the name and the lines of each text and file, or else of standard input."""
    require(files)
    for given in texts:
        yield "--text", (line.removesuffix("\n") for line in io.StringIO(given or "\n", newline=None))
    for path in files or ([] if texts else ["-"]):
        yield name_of(path), read_lines(path, encoding)


def lines_of(files: Sequence[str], texts: Sequence[str], encoding: str | None) -> Iterator[str]:
    """Yield the lines of the texts and the files, or else of standard input."""
    for _, lines in sources(files, texts, encoding):
        yield from lines


def records_of(files: Sequence[str], texts: Sequence[str], encoding: str | None, field: str) -> Iterator[Record]:
    """Yield `lines_of` as the records of JSON Lines."""
    for name, lines in sources(files, texts, encoding):
        for number, line in enumerate(lines, 1):
            yield Record.read(line, field, f"{name}:{number}")


def is_piped(files: Sequence[str], texts: Sequence[str]) -> bool:
    """Return whether the lines come from a person or program that may wait for each answer."""
    return ("-" in files or not (files or texts)) and is_pipe(sys.stdin)
