"""Texts, dictionaries and paths in each form that jieba takes them."""

import io
import os
import re
import warnings
from collections.abc import Iterable, Iterator
from typing import IO, Any, TypeAlias

from zhlm.io.checks import MAX_WORD, check_many, check_text
from zhlm.io.files import name_of, read_lines
from zhlm.io.writing import StrPath
from zhlm.lexicon.word_lists import Entry

Lines: TypeAlias = "StrPath | IO[Any] | Iterable[str | bytes]"

# jieba's patterns, which know no comment or header. Besides, a tab or a comma may stand before a count, and a tag
# after a count may be in any letters: jieba would take such a line for one word, which no text holds.
_USER_LINE = re.compile(r"(.+?)(?:(?:\s+|(?<!\d),)([0-9]+)(?:[\s,]+([A-Za-z]\w*))?|\s+([a-z]+))?")
_MAIN_LINE = re.compile(r"([^ \t]+)[ \t]\+?(\d+)(?:\s+(\S+).*)?()")


def strdecode(sentence: str | bytes) -> str:
    """Return the text. As in jieba, bytes are UTF-8 or else GBK; but none is dropped."""
    if not isinstance(sentence, bytes):
        check_text(sentence, "sentence")
        return sentence
    try:
        return strdecode(sentence.decode("utf-8"))
    except UnicodeDecodeError:
        return strdecode(sentence.decode("gb18030"))


def resolve_filename(f: Any) -> Any:
    """Return what messages call an open file."""
    return getattr(f, "name", repr(f))


def existing(path: StrPath) -> str:
    """Return the absolute path of a file, or raise as jieba does."""
    if not os.path.isfile(path):
        raise FileNotFoundError(f"jieba: file does not exist: {os.path.abspath(path)}")
    return os.path.abspath(path)


def _lines(source: Lines) -> tuple[str, Iterable[str]]:
    if isinstance(source, str | os.PathLike):
        return name_of(source), read_lines(source)
    check_many(source, "a dictionary that is not a file")
    if (read := getattr(source, "read", None)) is None:
        return "<list>", map(strdecode, source)
    content = read()
    lines = io.StringIO(content, newline=None) if isinstance(content, str) else read_lines(io.BytesIO(content))
    return getattr(source, "name", "<stream>"), lines


def _entries(source: Lines, pattern: re.Pattern[str]) -> Iterator[Entry]:
    name, lines = _lines(source)
    for number, written in enumerate(lines, 1):
        if not (line := written.lstrip("\ufeff").strip()):
            continue
        if len(line) > MAX_WORD or len(line.splitlines()) > 1:
            warnings.warn(
                f"{name}:{number}: skipped, as a word is one line of {MAX_WORD:,} characters at most.", stacklevel=4
            )
        elif match := pattern.fullmatch(line):
            yield Entry(match[1], int(match[2] or 1), match[3] or match[4] or None)
        else:
            raise ValueError(f"{name}:{number}: invalid dictionary entry {line[:40]!r}. Write it as '语言 120 n'.")


def entries(source: Lines, *, dictionary: bool = False) -> list[Entry]:
    """Return the entries of a file, given by its path or open, or of a list of its lines.

    In a main `dictionary`, a word ends at its first space, and must have a count.
    """
    return list(_entries(source, _MAIN_LINE if dictionary else _USER_LINE))
