"""A file under check: its text, its format, and its bytes with fixes made."""

import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from zhlm.correction.results import Edit, apply
from zhlm.io.files import Whole, name_of, read_whole
from zhlm.io.writing import atomic_write
from zhlm.linting import formats
from zhlm.linting.findings import Lines
from zhlm.linting.formats import Format

_COMPRESSED = (".gz", ".xz", ".bz2")


def format_of(name: str) -> Format:
    """Return a file's format: that of the file it links to, or its own. Standard input with no name is text."""
    for known in (os.path.realpath(name), name) if os.path.islink(name) else (name,):
        stem, suffix = os.path.splitext(known)
        if kind := formats.for_file(stem if suffix.lower() in _COMPRESSED else known):
            return kind
    return formats.TEXT if name == name_of("-") else formats.UNKNOWN


@dataclass(frozen=True)
class Document:
    """The text has no byte-order mark, and keeps its own line ends."""

    name: str
    format: Format
    file: Whole
    read_only: str | None = None  # why the file is never rewritten

    @classmethod
    def read(cls, path: str, encoding: str | None = None, name: str | None = None) -> "Document":
        """Return a file, or for "-" standard input, which `name` names. Raises BinaryFileError if it holds no text."""
        name = name or name_of(path)
        if (kind := format_of(name)).binary:
            try:
                text = kind.extract(sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes())
            except ValueError as error:
                raise ValueError(f"{name}: {error}") from None
            return cls(name, kind, Whole(b"", text, "utf-8", b""), f"a {kind.name} file is never rewritten")
        packed = "a compressed file is never rewritten" if path.lower().endswith(_COMPRESSED) else None
        return cls(name, kind, read_whole(path, encoding), packed)

    @property
    def text(self) -> str:
        """What the file says."""
        return self.file.text

    @cached_property
    def lines(self) -> Lines:
        """The text's lines."""
        return Lines(self.text)

    def fix(self, edits: Sequence[Edit]) -> None:
        """Rewrite the file with the edits made, and every other byte as it was."""
        if self.read_only:
            raise ValueError(f"{self.name}: not changed: {self.read_only}.")
        data, text, codec, mark = self.file
        pieces, position, copied, done = list[bytes](), len(mark), 0, 0
        for edit in edits:
            position += len(text[done : edit.start].encode(codec))
            try:
                pieces += data[copied:position], edit.right.encode(codec)
            except UnicodeEncodeError:
                raise ValueError(
                    f"{self.name}: not fixed: {codec} cannot hold {edit.right!r}. Save it as UTF-8."
                ) from None
            copied = position = position + len(edit.wrong.encode(codec))
            done = edit.end
        fixed = b"".join([*pieces, data[copied:]])
        if fixed[len(mark) :].decode(codec, "replace") != apply(text, edits):
            raise ValueError(f"{self.name}: not fixed: {codec} cannot be edited in place. Save it as UTF-8.")
        if not os.path.isfile(self.name) or Path(self.name).read_bytes() != data:
            raise ValueError(f"{self.name}: not fixed: the file changed while it was being checked.")
        with atomic_write(self.name) as stream:
            stream.write(fixed)
