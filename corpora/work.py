"""Where a step finds its inputs and leaves its outputs."""

import pickle
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from zhlm.io.files import read_lines
from zhlm.io.writing import atomic_write


@dataclass(frozen=True)
class Work:
    """data: the sources. folder: what is made on the way. dicts: the finished models."""

    data: Path
    folder: Path
    dicts: Path

    def model(self, name: str) -> Path:
        """Return the path of a finished model."""
        return self.dicts / f"{name}.zhlm"

    def draft(self, name: str) -> Path:
        """Return the path of a model that is only a step on the way."""
        return self.folder / f"{name}.zhlm"

    def kept(self, name: str) -> Path:
        """Return the path of a value that is kept between steps."""
        return self.folder / f"{name}.pickle"

    def keep(self, name: str, value: object) -> None:
        """Write a value for later steps."""
        with atomic_write(self.kept(name)) as stream:
            pickle.dump(value, stream)

    def recall(self, name: str) -> Any:
        """Return a value that an earlier step kept."""
        return pickle.loads(self.kept(name).read_bytes())

    def keep_lines(self, name: str, lines: Iterable[str]) -> None:
        """Write text for later steps, which need not hold it all in memory."""
        with atomic_write(self.folder / f"{name}.txt") as stream:
            stream.writelines(f"{line}\n".encode() for line in lines)

    def lines(self, name: str) -> Iterator[str]:
        """Yield the lines that an earlier step kept."""
        return read_lines(self.folder / f"{name}.txt", "utf-8")
