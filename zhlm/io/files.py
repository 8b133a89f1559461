"""The one place where files are decoded, and the one place where they are written."""

import codecs
import errno
import io
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from importlib import import_module
from typing import IO, Any, TypeAlias

from zhlm.io.checks import MAX_TEXT

StrPath: TypeAlias = "str | os.PathLike[str]"
Source: TypeAlias = "StrPath | IO[bytes]"  # "-" is standard input

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "big5hkscs", "cp1252")
_SAMPLE_BYTES = 200_000
_MAX_LINKS = 40
_COMPRESSORS = {".gz": "gzip", ".xz": "lzma", ".bz2": "bz2"}


class BinaryFileError(ValueError):
    """The file does not hold text."""


def name_of(source: Source) -> str:
    """Return what messages call the source."""
    if isinstance(source, str | os.PathLike):
        return "<stdin>" if source == "-" else os.fspath(source)
    return str(getattr(source, "name", "<stream>"))


def guess_encoding(data: bytes, name: str, among: Iterable[str] = _ENCODINGS) -> str:
    """Return the encoding of a file that starts with `data`."""
    import chardet

    found = chardet.detect(data, include_encodings=among, no_match_encoding="utf-8", compat_names=False)
    if found["encoding"] is None:
        raise BinaryFileError(f"{name}: this is binary data. If it is text, name its encoding (--encoding).")
    return found["encoding"]


def decoding_error(error: UnicodeError, name: str, encoding: str, lines_before: int = 0) -> ValueError:
    """Return the error that tells a user where bytes did not decode."""
    if isinstance(error, UnicodeDecodeError):
        lines_before += error.object[: error.start].count(b"\n")
    return ValueError(
        f"{name}:{lines_before + 1}: these bytes are not valid {encoding}. "
        "Name the file's encoding (--encoding), or save it as UTF-8."
    )


def decode(data: bytes, name: str, encoding: str | None = None, among: Iterable[str] = _ENCODINGS) -> tuple[str, str]:
    """Return the text of these bytes, and their encoding."""
    encoding = encoding or guess_encoding(data, name, among)
    try:
        return data.decode(encoding), encoding
    except UnicodeError as error:
        raise decoding_error(error, name, encoding) from None


def check_encoding(encoding: str) -> None:
    """Raise unless Python knows this text encoding."""
    try:
        "".encode(codecs.lookup(encoding).name)
    except LookupError:
        raise ValueError(f"unknown encoding {encoding!r}. Try utf-8, gb18030, big5 or utf-16.") from None


def compressed(stream: IO[bytes], path: StrPath, mode: str) -> AbstractContextManager[Any]:
    """Wrap `stream` in the compressor that the path's suffix names, if any."""
    module = _COMPRESSORS.get(os.path.splitext(path)[1].lower())
    return import_module(module).open(stream, mode) if module else nullcontext(stream)


@contextmanager
def _open(source: Source) -> Iterator[Any]:
    if not isinstance(source, str | os.PathLike):
        yield source
    elif source == "-":
        yield sys.stdin.buffer
    else:
        with open(source, "rb") as stream, compressed(stream, source, "rb") as plain:
            yield plain


class _Chunks(io.RawIOBase):
    """Hands on whatever a stream has ready, so that a pipe is never waited on for more."""

    def __init__(self, stream: Any) -> None:
        self._read = stream.read if stream.seekable() else getattr(stream, "read1", stream.read)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._read(len(buffer))
        buffer[: len(data)] = data
        return len(data)


def read_lines(source: Source, encoding: str | None = None) -> Iterator[str]:
    """Yield the lines of a text file without their ends, in constant memory. No byte is dropped or replaced."""
    import lzma
    import zlib

    name, count = name_of(source), 0
    if encoding:
        check_encoding(encoding)
    with _open(source) as stream:
        try:
            buffered = io.BufferedReader(_Chunks(stream), _SAMPLE_BYTES)
            encoding = encoding or guess_encoding(buffered.peek(), name)
            text = io.TextIOWrapper(buffered, encoding)
            while line := text.readline(MAX_TEXT + 1):
                count += 1
                line = line.removesuffix("\n")
                if len(line) > MAX_TEXT:
                    raise ValueError(f"{name}:{count}: the line is over {MAX_TEXT:,} characters. Split it.")
                yield line.removeprefix("\ufeff") if count == 1 else line
        except UnicodeError as error:
            raise decoding_error(error, name, str(encoding), count) from None
        except (EOFError, OSError, lzma.LZMAError, zlib.error) as error:
            raise ValueError(f"{name}: cannot be read after line {count}: {error}") from None


def descriptor_of(path: StrPath) -> int | None:
    """Return the descriptor of this process that a name such as /dev/stdout stands for, if it is such a name."""
    name = os.path.abspath(path)
    for _ in range(_MAX_LINKS):
        folder, base = os.path.realpath(os.path.dirname(name)), os.path.basename(name)
        if base.isdecimal() and folder in ("/dev/fd", f"/proc/{os.getpid()}/fd"):
            return int(base)
        if not os.path.islink(name):
            break
        name = os.path.join(folder, os.readlink(name))
    return None


def check_writable(path: StrPath) -> None:
    """Raise if `path` is a folder or a read-only file, or its folder is missing."""
    if os.path.isdir(path):
        raise IsADirectoryError(errno.EISDIR, "this is a folder. Name a file", os.fspath(path))
    if not os.path.exists(path):
        if not os.path.isdir(folder := os.path.dirname(os.path.realpath(path))):
            raise FileNotFoundError(errno.ENOENT, "its folder does not exist", os.fspath(path))
        if not os.access(folder, os.W_OK):
            raise PermissionError(errno.EACCES, "its folder cannot be written to", os.fspath(path))
    elif descriptor_of(path) is None and not (os.access(path, os.W_OK) and os.stat(path).st_mode & 0o222):
        raise PermissionError(errno.EACCES, "the file is read-only, so it is left as it is", os.fspath(path))


@contextmanager
def atomic_write(path: StrPath) -> Iterator[IO[bytes]]:
    """Yield a file that replaces `path` when the block succeeds. Permissions, owner and symlinks stay."""
    if os.path.exists(path) and not os.path.isfile(path):  # a device or pipe must not be replaced
        with open(path, "wb") as device:
            yield device
        return
    target = os.path.realpath(path)
    temporary = os.path.join(os.path.dirname(target), f".zhlm-{os.urandom(6).hex()}.tmp")
    try:
        with open(temporary, "xb") as stream:
            with suppress(FileNotFoundError):
                old = os.stat(target)
                if sys.platform != "win32":
                    with suppress(PermissionError):
                        os.chown(temporary, old.st_uid, old.st_gid)
                os.chmod(temporary, stat.S_IMODE(old.st_mode))
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        os.replace(temporary, target)
    except OSError as error:
        if error.errno and error.filename in (None, temporary):
            error.filename = os.fspath(path)
        raise
    finally:
        with suppress(FileNotFoundError, NotADirectoryError):
            os.unlink(temporary)
