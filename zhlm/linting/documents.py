"""A file under check: its text, its format, and its bytes with fixes made."""

import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from io import BytesIO
from pathlib import Path

from zhlm.correction.results import Edit, apply
from zhlm.io.files import Whole, compressed, name_of, read_whole
from zhlm.io.writing import atomic_write, stamp
from zhlm.linting import formats
from zhlm.linting.findings import Lines
from zhlm.linting.formats import Format

COMPRESSED = (".gz", ".xz", ".bz2")


def format_of(name: str) -> Format:
    """Return a file's format: that of the file it links to, or its own. Standard input with no name is text."""
    for known in (os.path.realpath(name), name) if os.path.islink(name) else (name,):
        stem, suffix = os.path.splitext(known)
        if kind := formats.for_file(stem if suffix.lower() in COMPRESSED else known):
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
            return cls.of(sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes(), name)
        packed = "a compressed file is never rewritten" if path.lower().endswith(COMPRESSED) else None
        return cls(name, kind, read_whole(path, encoding), packed)

    @classmethod
    def of(cls, data: bytes, name: str, encoding: str | None = None) -> "Document":
        """Return what `read` would for a file of this name that held these bytes."""
        if not (kind := format_of(name)).binary:
            with compressed(BytesIO(data), name, "rb") as stream:
                return cls(name, kind, read_whole(stream, encoding))
        try:
            text = kind.extract(data) if data else ""  # Explorer makes a new document as an empty file
        except ValueError as error:
            raise ValueError(f"{name}: {error}") from None
        return cls(name, kind, Whole(data, text, "utf-8", b""), "a Word file is never rewritten. Use --revised")

    @property
    def text(self) -> str:
        """What the file says."""
        return self.file.text

    @cached_property
    def lines(self) -> Lines:
        """The text's lines."""
        return Lines(self.text)

    def saying(self, text: str) -> "Document":
        """Return the document with another text, to report on."""
        return replace(self, file=self.file._replace(text=text))

    def fix(self, edits: Sequence[Edit]) -> None:
        """Rewrite the file with the edits made."""
        rewrite(self.name, self.file.data, self.fixed(edits))

    def fixed(self, edits: Sequence[Edit]) -> bytes:
        """Return the file's bytes with the edits made, and every other byte as it was."""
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
        return fixed


def rewrite(path: str, old: bytes, new: bytes) -> None:
    """Replace a file's bytes atomically, unless someone has saved others meanwhile."""
    since = stamp(path) if os.path.isfile(path) else None
    if since is None or Path(path).read_bytes() != old:
        raise ValueError(f"{path}: not fixed: the file changed while it was being checked.")
    with atomic_write(path, since) as stream:
        stream.write(new)
