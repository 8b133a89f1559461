"""The one place where files are decoded."""

import codecs
import io
import os
import re
import stat
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from importlib import import_module
from typing import IO, Any, NamedTuple, TypeAlias

from zhlm.io.checks import MAX_TEXT
from zhlm.io.writing import StrPath

Source: TypeAlias = "StrPath | IO[bytes]"  # "-" is standard input

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "big5hkscs")
_SAMPLE_BYTES = 200_000
COMPRESSORS = {".gz": "gzip", ".xz": "lzma", ".bz2": "bz2"}
_NARROWER = {"gb18030": "gbk", "big5hkscs": "cp950"}  # what most files so guessed really are


class BinaryFileError(ValueError):
    """The file does not hold text."""


class Whole(NamedTuple):
    """A file's bytes, which are `mark` and then `text` in `codec`."""

    data: bytes
    text: str  # with its line ends as they are
    codec: str  # writes no byte-order mark
    mark: bytes  # the byte-order mark, if there is one


def name_of(source: Source) -> str:
    """Return what messages call the source."""
    if isinstance(source, str | os.PathLike):
        return "<stdin>" if os.fspath(source) == "-" else os.fspath(source)
    return str(getattr(source, "name", "<stream>"))


def is_pipe(stream: Any) -> bool:
    """Return whether reading the stream may wait for a writer. On Windows, a pipe claims to be seekable."""
    with suppress(OSError, AttributeError):
        return not stat.S_ISREG(os.fstat(stream.fileno()).st_mode)
    return False


def guess_encoding(data: bytes, name: str) -> str:
    """Return the encoding of a file that starts with `data`: UTF-8, unless another fits better."""
    import chardet

    found = chardet.detect(data, include_encodings=_ENCODINGS, no_match_encoding="utf-8", compat_names=False)
    if found["encoding"] is None:
        raise BinaryFileError(f"{name}: this is binary data. If it is text, name its encoding (--encoding).")
    return found["encoding"]


def _undecodable(name: str, line: int, encoding: str) -> ValueError:
    return ValueError(
        f"{name}:{line}: these bytes are not valid {encoding}. Name the file's encoding (--encoding), "
        "or save it as UTF-8."
    )


def _line_of(error: UnicodeError) -> int:
    return error.object[: error.start].count(b"\n") + 1 if isinstance(error, UnicodeDecodeError) else 1


def decode(data: bytes, name: str, encoding: str | None = None) -> tuple[str, str]:
    """Return the text of these bytes, and their encoding."""
    chosen = encoding or guess_encoding(data, name)
    try:
        return data.decode(chosen), chosen
    except UnicodeError as error:
        raise _undecodable(name, _line_of(error), chosen) from None


def check_encoding(encoding: str) -> None:
    """Raise unless Python knows this text encoding."""
    try:
        "".encode(codecs.lookup(encoding).name)
    except LookupError:
        raise ValueError(f"unknown encoding {encoding!r}. Try utf-8, gb18030, big5 or utf-16.") from None


def compressed(stream: IO[bytes], path: StrPath, mode: str) -> AbstractContextManager[Any]:
    """Wrap `stream` in the compressor that the path's suffix names, if any."""
    module = COMPRESSORS.get(os.path.splitext(path)[1].lower())
    return import_module(module).open(stream, mode) if module else nullcontext(stream)


@contextmanager
def _open(source: Source, encoding: str | None) -> Iterator[Any]:
    import lzma
    import zlib

    if encoding:
        check_encoding(encoding)
    try:
        if not isinstance(source, str | os.PathLike):
            yield source
        elif os.fspath(source) == "-":
            yield sys.stdin.buffer
        else:
            with open(source, "rb") as stream, compressed(stream, source, "rb") as plain:
                yield plain
    except (EOFError, OSError, lzma.LZMAError, zlib.error) as error:
        if getattr(error, "filename", None):
            raise
        raise ValueError(f"{name_of(source)}: cannot be read to its end: {error}") from None


class _Chunks(io.RawIOBase):
    """Hands on whatever a stream has ready, so that a pipe is never waited on for more than a line."""

    def __init__(self, stream: Any) -> None:
        self._read = getattr(stream, "read1", stream.read) if is_pipe(stream) else stream.read
        self.head: bytes = self._read(_SAMPLE_BYTES)
        self._unread = io.BytesIO(self.head)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._unread.read(len(buffer)) or (self._read(len(buffer)) if self.head else b"")
        buffer[: len(data)] = data
        return len(data)


def _unmarked(encoding: str, head: bytes) -> tuple[str, bytes]:
    """Return the codec that reads and writes no byte-order mark, and the mark that the file starts with."""
    codec = codecs.lookup(encoding).name.removesuffix("-sig")
    if codec in ("utf-16", "utf-32"):
        big = head.startswith("\ufeff".encode(f"{codec}-be"))
        codec += "-be" if big else "-le"
    mark = "\ufeff".encode(codec, "ignore")
    return codec, mark if head.startswith(mark) else b""


def read_lines(source: Source, encoding: str | None = None) -> Iterator[str]:
    """Yield the lines of a text file without their ends, in constant memory. No byte is dropped or replaced."""
    name, count = name_of(source), 0
    with _open(source, encoding) as stream:
        chunks = _Chunks(stream)
        chosen = encoding or guess_encoding(chunks.head, name)
        text = io.TextIOWrapper(io.BufferedReader(chunks), chosen)
        try:
            while line := text.readline(MAX_TEXT + 1):
                count += 1
                line = line.removesuffix("\n")
                if len(line) > MAX_TEXT:
                    raise ValueError(f"{name}:{count}: the line is over {MAX_TEXT:,} characters. Split it.")
                yield line.removeprefix("\ufeff") if count == 1 else line
        except UnicodeError as error:
            raise _undecodable(name, count + _line_of(error), chosen) from None


def read_whole(source: Source, encoding: str | None = None) -> Whole:
    """Return a text file's bytes and text, with the codec that writes a change back in the file's own form."""
    name = name_of(source)
    with _open(source, encoding) as stream:
        if len(data := stream.read(_SAMPLE_BYTES)) == _SAMPLE_BYTES:
            if not encoding:
                guess_encoding(data, name)  # so that a huge binary file is not read
            data += stream.read(4 * MAX_TEXT)
    text, chosen = decode(data, name, encoding) if len(data) <= 4 * MAX_TEXT + 4 else (None, "")
    if text is None or len(text := text.removeprefix("\ufeff")) > MAX_TEXT:
        raise ValueError(f"{name}: the file has over {MAX_TEXT:,} characters. Use 'zhlm correct', which streams.")
    codec, mark = _unmarked(chosen, data)
    if not encoding and codec in _NARROWER and data.decode(_NARROWER[codec], "replace") == text:
        codec = _NARROWER[codec]
    return Whole(data, text, codec, mark)


class RawLines:
    """A text file as blocks of undecoded lines, each with its end, so that one bad line stops nothing.

    Once a block is read, `codec` decodes them and `mark` is the byte-order mark that stood before the first.
    The encoding is guessed from the first `sample` bytes.
    """

    def __init__(
        self, source: Source, encoding: str | None = None, name: str | None = None, sample: int = _SAMPLE_BYTES
    ) -> None:
        self._source, self._encoding, self._sample = source, encoding, sample
        self.name, self.codec, self.mark = name or name_of(source), "utf-8", b""

    def __iter__(self) -> Iterator[list[bytes]]:
        with _open(self._source, self._encoding) as stream:
            chunks = _Chunks(stream)
            chosen = self._encoding or guess_encoding(chunks.head[: self._sample], self.name)
            self.codec, self.mark = _unmarked(chosen, chunks.head)
            chunks.read(len(self.mark))
            feed, rest = "\n".encode(self.codec), bytearray()
            while chunk := chunks.read(_SAMPLE_BYTES):
                rest += chunk
                if len(rest) > 4 * MAX_TEXT:
                    raise ValueError(f"{self.name}: a line is over {MAX_TEXT:,} characters. Split it.")
                if b"\n" in rest[-len(chunk) - len(feed) :] or b"\r" in chunk:
                    lines = self._split(bytes(rest[: len(rest) - len(rest) % len(feed)]))
                    if lines and not lines[-1].endswith(feed):  # unfinished, or a CR that may yet get its LF
                        lines.pop()
                    del rest[: sum(map(len, lines))]
                    if lines:
                        yield lines
            if rest:
                yield self._split(bytes(rest))

    def _split(self, data: bytes) -> list[bytes]:
        feed, cr = "\n".encode(self.codec), "\r".encode(self.codec)
        if len(feed) == 1:
            return data.splitlines(keepends=True)
        return re.findall(b"(?s)(?:.{%d})*?(?:%s%s|%s|%s)|.+" % (len(feed), cr, feed, feed, cr), data)
