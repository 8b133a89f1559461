"""Arrays on disk, read and written in pieces, so that training stays inside its memory budget."""

import re
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from typing import IO, Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from zhlm.io.container import Streamed
from zhlm.io.writing import StrPath

_UNITS = {"": 1, "K": 1 << 10, "M": 1 << 20, "G": 1 << 30, "T": 1 << 40}
_SPOOLED_BYTES = 1 << 16  # a smaller column never touches the disk
_PIECE_ITEMS = 1 << 16


def parse_size(size: int | str, name: str) -> int:
    """Return a number of bytes given as a number or as text such as '512M' or '2 GB'."""
    match = re.fullmatch(r"(\d+(?:\.\d+)?) ?([KMGT]?)I?B?", str(size).strip().upper())
    if not match:
        raise ValueError(f"{name} must be a size such as 500000, '512M' or '2G', not {size!r}.")
    return int(float(match[1]) * _UNITS[match[2]])


class Column:
    """A one-dimensional array in a nameless temporary file."""

    def __init__(self, file: IO[bytes], dtype: DTypeLike) -> None:
        self._file = file
        self.dtype = np.dtype(dtype)
        self.size = 0

    def write(self, values: Any, start: int | None = None) -> None:
        """Append the values, or put them at `start`."""
        start = self.size if start is None else start
        array = np.ascontiguousarray(values, self.dtype).reshape(-1)
        self._file.seek(start * self.dtype.itemsize)
        self._file.write(array.data)
        self.size = max(self.size, start + array.size)

    def read(self, start: int, stop: int) -> NDArray[Any]:
        """Return [start:stop], read-only."""
        self._file.seek(start * self.dtype.itemsize)
        return np.frombuffer(self._file.read((min(stop, self.size) - start) * self.dtype.itemsize), self.dtype)

    def blocks(self, start: int, stop: int, step: int) -> Iterator[NDArray[Any]]:
        """Yield [start:stop] in pieces of `step` items."""
        return (self.read(low, min(low + step, stop)) for low in range(start, stop, step))

    def streamed(self) -> Streamed:
        """Return the column as an array for a container."""
        return Streamed(self.dtype, self.size, self.blocks(0, self.size, _PIECE_ITEMS))

    def close(self) -> None:
        """Give the disk space back."""
        self._file.close()


class Workspace(ExitStack):
    """A memory budget, and the columns that it makes necessary."""

    def __init__(self, memory: int, folder: "StrPath | None" = None) -> None:
        super().__init__()
        self.memory = memory
        self.folder = folder

    def rows(self, bytes_each: int) -> int:
        """Return how many rows of that cost one stage may hold. Half the budget is left for the allocator."""
        return max(self.memory // 2 // bytes_each, 1)

    def column(self, dtype: DTypeLike) -> Column:
        """Return a new, empty column that lasts as long as the workspace."""
        folder = None if self.folder is None else str(self.folder)
        return Column(self.enter_context(tempfile.SpooledTemporaryFile(_SPOOLED_BYTES, dir=folder)), dtype)
