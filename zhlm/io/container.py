"""The model file: named arrays in the safetensors layout, with a kind, a version and a checksum.

docs/model-format.md describes the bytes. Nothing here imports numpy.
"""

import io
import json
import mmap
import os
import re
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import IO, Any

from zhlm.io.once import once
from zhlm.io.writing import StrPath, atomic_write
from zhlm.pickling import reduced

FORMAT_VERSION = 2

_DTYPES = {"B": "U8", "H": "U16", "I": "U32", "i": "I32", "f": "F32", "d": "F64"}
_CODES = {dtype: code for code, dtype in _DTYPES.items()}
_ITEM_BYTES = {"B": 1, "H": 2, "I": 4, "i": 4, "f": 4, "d": 8}
_CHUNK_BYTES = 1 << 22
_IN_MEMORY_BYTES = 1 << 22  # a larger container is mapped from a temporary file


class ModelError(ValueError):
    """A model file is damaged, of the wrong kind, or from a newer zhlm."""

    def __reduce__(self) -> tuple[Any, ...]:
        return *reduced(type(self), *self.args), vars(self)


def _code(format_: str, item_bytes: int) -> str:
    """Return the container's code for a buffer's format. On Windows, numpy calls its 32-bit integers l and L."""
    code = {"l": "i", "L": "I"}.get(bare := format_.lstrip("@=<"), bare)
    if _ITEM_BYTES.get(code) != item_bytes:
        raise TypeError(f"a model cannot hold an array of {item_bytes}-byte {format_!r}.")
    return code


class Streamed:
    """An array of a numpy dtype that is written piece by piece, because it may not fit in memory."""

    def __init__(self, dtype: Any, size: int, pieces: Iterable[Any]) -> None:
        self.format, self.itemsize = dtype.char, dtype.itemsize
        self.nbytes = size * self.itemsize
        self.pieces = pieces


def pack_strings(strings: Iterable[str]) -> bytes:
    """Return the strings as UTF-8, each followed by the byte FF, which UTF-8 never uses."""
    return b"".join([string.encode("utf-8", "surrogatepass") + b"\xff" for string in strings])


def unpack_strings(packed: memoryview | bytes) -> list[str]:
    """Undo `pack_strings`."""
    return [piece.decode("utf-8", "surrogatepass") for piece in bytes(packed).split(b"\xff")[:-1]]


def prefixed(prefix: str, items: Mapping[str, Any]) -> dict[str, Any]:
    """Return the arrays or settings of one part, named for a container that holds several."""
    return {prefix + name: item for name, item in items.items()}


def _write(stream: IO[bytes], kind: str, settings: Mapping[str, Any], arrays: Mapping[str, Any]) -> None:
    views = {name: a if isinstance(a, Streamed) else memoryview(a) for name, a in arrays.items()}
    codes = {name: _code(view.format, view.itemsize) for name, view in views.items()}
    names = sorted(views, key=lambda name: (-views[name].itemsize, name))  # keeps each aligned
    metadata = {"format": "zhlm", "version": str(FORMAT_VERSION), "kind": kind}
    header: dict[str, Any] = {"__metadata__": {**metadata, "settings": json.dumps(settings, sort_keys=True)}}
    offset = 0
    for name, code, size in [*((n, codes[n], views[n].nbytes) for n in names), ("checksum", "B", 4)]:
        shape = [size // _ITEM_BYTES[code]]
        header[name] = {"dtype": _DTYPES[code], "shape": shape, "data_offsets": [offset, offset + size]}
        offset += size
    text = json.dumps(header, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 8)
    head = len(text).to_bytes(8, "little") + text
    stream.write(head)
    checksum = zlib.crc32(head)
    for view in (views[name] for name in names):
        for piece in view.pieces if isinstance(view, Streamed) else [view]:
            stream.write(piece)
            checksum = zlib.crc32(piece, checksum)
    stream.write(checksum.to_bytes(4, "little"))


def _mapped(stream: IO[bytes]) -> mmap.mmap:
    return mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ)


def check_model_name(path: StrPath) -> None:
    """Raise if a name promises something other than a container, so that other programs would misread the file."""
    if re.search(r"\.(gz|xz|bz2|zst|zip|arpa)$", os.fspath(path), re.IGNORECASE):
        raise ValueError(f"{os.fspath(path)}: a saved model is neither compressed nor ARPA text. Name it *.zhlm.")


def looks_like_container(path: StrPath) -> bool:
    """Return whether the file starts as a container does."""
    with open(path, "rb") as stream:
        return stream.read(9)[4:] == b"\0\0\0\0{"


class Container:
    """An immutable model file, mapped or in memory."""

    def __init__(self, data: bytes | mmap.mmap, name: str, *, trusted: bool = False) -> None:
        self.name = name
        self.trusted = trusted  # made by this process, so there is nothing to verify
        self._data = data
        self.bundled_as: str | None = None  # its name in dicts/
        if data[4:9] != b"\0\0\0\0{":
            raise ModelError(f"{name}: this is {'not a zhlm model' if len(data) else 'an empty file'}.")
        start = 8 + int.from_bytes(data[:8], "little")
        if start > len(data):
            raise self._truncated()
        with self.reading():
            header = json.loads(data[8:start])
            metadata = header.pop("__metadata__", {})
            if metadata.get("format") != "zhlm":
                raise ModelError(f"{name}: this is not a zhlm model.")
            if int(metadata["version"]) > FORMAT_VERSION:
                raise ModelError(
                    f"{name}: format version {int(metadata['version'])} is newer than this zhlm reads "
                    f"({FORMAT_VERSION}). Upgrade zhlm."
                )
            if start + header.pop("checksum")["data_offsets"][1] > len(data):
                raise self._truncated()
            if not trusted:
                self._verify()
            self.kind = str(metadata["kind"])
            self.settings: dict[str, Any] = dict(json.loads(metadata["settings"]))
            self.arrays = {key: self._view(start, **entry) for key, entry in header.items()}

    @classmethod
    def open(cls, path: StrPath, *, replaceable: bool = True) -> "Container":
        """Map and verify a file.

        Writing over a mapped file kills the process that reads it. So one that is `replaceable`, and not read-only,
        is mapped from a copy.
        """
        with open(path, "rb") as stream:
            status = os.fstat(stream.fileno())
            if status.st_size and not (replaceable and status.st_mode & 0o222):
                return cls(_mapped(stream), os.fspath(path))
            if status.st_size > _IN_MEMORY_BYTES:
                import shutil
                import tempfile

                with suppress(OSError), tempfile.TemporaryFile() as copy:  # without room for one, it is read
                    shutil.copyfileobj(stream, copy, _CHUNK_BYTES >> 4)
                    copy.flush()
                    return cls(_mapped(copy), os.fspath(path))
                stream.seek(0)
            return cls(stream.read(), os.fspath(path))

    @classmethod
    def build(
        cls, kind: str, settings: Mapping[str, Any], arrays: Mapping[str, Any], folder: "StrPath | None" = None
    ) -> "Container":
        """Return a new container of the given buffers. A large one lives in a nameless file in `folder`."""
        import tempfile

        name = f"<new {kind}>"
        size = sum(a.nbytes if isinstance(a, Streamed) else memoryview(a).nbytes for a in arrays.values())
        if size <= _IN_MEMORY_BYTES:
            _write(memory := io.BytesIO(), kind, settings, arrays)
            return cls(memory.getvalue(), name, trusted=True)
        with tempfile.TemporaryFile(dir=folder) as stream:
            _write(stream, kind, settings, arrays)
            stream.flush()
            return cls(_mapped(stream), name, trusted=True)

    def changed(self, settings: Mapping[str, Any], arrays: Mapping[str, Any]) -> "Container":
        """Return a copy with these settings and arrays added or replaced."""
        return self.build(self.kind, {**self.settings, **settings}, {**self.arrays, **arrays})

    def part(self, prefix: str) -> tuple[dict[str, Any], dict[str, memoryview]]:
        """Return the settings and arrays whose names start with `prefix`, without it."""

        def select(items: Mapping[str, Any]) -> dict[str, Any]:
            return {name[len(prefix) :]: item for name, item in items.items() if name.startswith(prefix)}

        return select(self.settings), select(self.arrays)

    def require(self, *kinds: str) -> None:
        """Raise unless the container is of one of these kinds."""
        if self.kind not in kinds:
            raise ModelError(f"{self.name}: wrong kind of model: it holds {self.kind!r}, not {kinds[0]!r}.")

    def save(self, path: StrPath) -> None:
        """Write the container atomically."""
        check_model_name(path)
        with atomic_write(path) as stream:
            stream.writelines(self._chunks(len(self._data)))

    @property
    def is_bundled(self) -> bool:
        """Whether this is one of the models in dicts/."""
        return self.bundled_as is not None

    @property
    def data(self) -> memoryview:
        """The bytes of the file."""
        return memoryview(self._data)

    @property
    def fingerprint(self) -> str:
        """The file's checksum, by which another model says what it was trained with."""
        return self._data[-4:].hex()

    @property
    def nbytes(self) -> int:
        """The size of the file."""
        return len(self._data)

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Report whatever is missing or misshapen inside the block as damage to this file."""
        try:
            yield
        except ModelError:
            raise
        except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError) as error:
            cause = f"{error} is missing" if isinstance(error, KeyError) else error
            raise ModelError(f"{self.name}: the model is corrupt ({cause}). Get a fresh copy.") from None

    def __reduce__(self) -> tuple[Any, ...]:
        return reduced(bundled, self.bundled_as) if self.bundled_as else reduced(Container, self._data[:], self.name)

    def _truncated(self) -> ModelError:
        return ModelError(f"{self.name}: the model is truncated at {len(self._data):,} bytes. Get a fresh copy.")

    def _verify(self) -> None:
        checksum = 0
        for chunk in self._chunks(len(self._data) - 4):
            checksum = zlib.crc32(chunk, checksum)
        if checksum != int.from_bytes(self._data[-4:], "little"):
            raise ValueError("the checksum does not match")

    def _chunks(self, end: int) -> Iterator[memoryview]:
        """Yield the first `end` bytes, letting go of each mapped page once it is read."""
        for start in range(0, end, _CHUNK_BYTES):
            chunk = memoryview(self._data)[start : min(start + _CHUNK_BYTES, end)]
            yield chunk
            if isinstance(self._data, mmap.mmap) and hasattr(mmap, "MADV_DONTNEED"):
                self._data.madvise(mmap.MADV_DONTNEED, start, len(chunk))

    def _view(self, start: int, dtype: str, shape: list[int], data_offsets: list[int]) -> memoryview:
        code: Any = _CODES[dtype]
        low, high = (start + offset for offset in data_offsets)
        size = _ITEM_BYTES[code]
        if not start <= low <= high <= len(self._data) or low % size or [(high - low) / size] != shape:
            raise ValueError("an array lies outside the file")
        return memoryview(self._data)[low:high].cast(code)


@once
def bundled(name: str) -> Container:
    """Return a model from dicts/. Containers are immutable, so one serves the whole process."""
    folder = import_module("zhlm.dicts").__path__[0]
    container = Container.open(os.path.join(folder, f"{name}.zhlm"), replaceable=False)
    container.bundled_as = name
    return container
