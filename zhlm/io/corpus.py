"""Text to learn from: files and folders of plain text or JSON Lines."""

import os
import re
import warnings
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from zhlm.io import records
from zhlm.io.files import BinaryFileError, RawLines, Source, name_of, read_lines


def files_in(paths: Iterable[str]) -> Iterator[str]:
    """Yield each path, or for a folder the text files below it, sorted. Hidden files and models are left out."""
    for path in paths:
        if not os.path.isdir(path):
            yield path
        elif found := list(_below(path)):
            yield from found
        else:
            raise ValueError(f"{path}: there is no text file in this folder.")


def _below(folder: str) -> Iterator[str]:
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if entry.name.startswith(".") or re.search(r"\.(zhlm|arpa(\.\w+)?)$", entry.name):
            continue
        if entry.is_dir(follow_symlinks=False):
            yield from _below(entry.path)
        elif entry.is_file():
            yield entry.path


def read_texts(source: Source, encoding: str | None = None, field: str | None = None) -> Iterator[str]:
    """Yield the lines of a file that are not blank; with `field`, those of that field of each JSON object."""
    name = name_of(source)
    lines = ((number, line) for number, line in enumerate(read_lines(source, encoding), 1) if line.strip())
    if field is None:
        first = [line for _, line in islice(lines, 2)]
        refuse_json(first, name)
        yield from chain(first, (line for _, line in lines))
        return
    for number, line in lines:
        yield from filter(str.strip, re.split("\r\n?|\n", records.Record.read(line, field, f"{name}:{number}").text))


def text_files(paths: Iterable[str]) -> Iterator[str]:
    """Yield `files_in` the paths. A binary file inside a folder is skipped, with a warning."""
    named = list(paths)
    for path in named:
        if path != "-":
            os.stat(path)  # a wrong name should not come to light after hours
    for path in list(files_in(named)):
        try:
            if path not in named:
                next(iter(RawLines(path)), None)
        except BinaryFileError:
            warnings.warn(f"{path}: skipped, as it is binary.", stacklevel=2)
        else:
            yield path


def read_corpus(paths: Iterable[str], encoding: str | None = None, field: str | None = None) -> Iterator[str]:
    """Yield `read_texts` of each file and folder."""
    for path in text_files(paths):
        yield from read_texts(path, encoding, field)


def refuse_json(first: list[str], name: str) -> None:
    """Raise if a file that starts with these lines is JSON, whose syntax is no part of its text."""
    try:
        fields = [key for line in first for key, value in records.parse(line).items() if isinstance(value, str)]
    except ValueError:
        fields = []
    if fields:
        choices = ", ".join(list(dict.fromkeys(fields))[:10])
        raise ValueError(f"{name}: this is JSON Lines. Name the field that holds the text with --field: {choices}.")
    if re.match(r'\s*(\[\s*)?\{\s*"[^"]*"\s*:|\s*\[\s*\{\s*$', "\n".join(first)) and ".json" in name.lower():
        raise ValueError(f"{name}: this is JSON. Save it with an object on each line, and name a field with --field.")
