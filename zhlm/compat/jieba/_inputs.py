"""Texts, dictionaries and paths in each form that jieba takes them."""

import io
import os
from collections.abc import Iterable
from typing import IO, Any, TypeAlias

from zhlm.io.checks import check_many, check_text
from zhlm.io.files import StrPath, decode, name_of, read_lines
from zhlm.segmentation.word_lists import Entry, parse

Lines: TypeAlias = "StrPath | IO[Any] | Iterable[str | bytes]"


def strdecode(sentence: str | bytes) -> str:
    """Return the text, decoded if it is UTF-8 or GBK."""
    text = decode(sentence, "the text", among=("utf-8", "gb18030"))[0] if isinstance(sentence, bytes) else sentence
    check_text(text, "sentence")
    return text


def resolve_filename(f: Any) -> Any:
    """Return what messages call an open file."""
    return getattr(f, "name", repr(f))


def existing(path: StrPath) -> str:
    """Return the absolute path of a file, or raise as jieba does."""
    if not os.path.isfile(path):
        raise FileNotFoundError(f"jieba: file does not exist: {os.path.abspath(path)}")
    return os.path.abspath(path)


def entries(source: Lines, *, dictionary: bool = False) -> list[Entry]:
    """Return the entries of a file, given by its path or open, or of a list of its lines."""
    if isinstance(source, str | os.PathLike):
        return parse(read_lines(source), name_of(source), dictionary=dictionary)
    check_many(source, "a dictionary that is not a file")
    if (read := getattr(source, "read", None)) is None:
        return parse(map(strdecode, source), "<list>", dictionary=dictionary)
    content = read()
    lines = io.StringIO(content, newline=None) if isinstance(content, str) else read_lines(io.BytesIO(content))
    return parse(
        (line.removesuffix("\n") for line in lines), getattr(source, "name", "<stream>"), dictionary=dictionary
    )
