"""A reader that keeps on disk what the masked model said, so that fitting again costs little."""

import sqlite3
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from zhlm.correction.neural.storage import digest
from zhlm.correction.neural.tables import Masked, Reader, Row, Spot


class Recorded:
    """A `Reader` over another. The file belongs to one model and one list of characters; 10 kB a character read."""

    def __init__(self, reader: Reader, path: Path) -> None:
        self._reader, self.vocabulary, self.batch = reader, reader.vocabulary, reader.batch
        path.parent.mkdir(parents=True, exist_ok=True)
        self._file = sqlite3.connect(path, timeout=600)
        self._file.execute("PRAGMA synchronous = OFF")
        self._file.execute("CREATE TABLE IF NOT EXISTS spots (row BLOB, place INT, logs BLOB, UNIQUE (row, place))")

    def read(self, rows: Sequence[Row], spots: Sequence[Spot]) -> tuple[Any, Masked]:
        """Return what the other reader would, to three digits, whether or not it is asked."""
        numbers: dict[int, int] = {}  # of the rows that were last read, whose states `masked` holds
        masked: Masked

        def first(wanted: Sequence[Spot]) -> Any:
            nonlocal numbers, masked
            numbers = {row: i for i, row in enumerate(dict.fromkeys(row for row, _ in wanted))}
            table, masked = self._reader.read([rows[row] for row in numbers], [(numbers[r], i) for r, i in wanted])
            return table

        def second(wanted: Sequence[Spot]) -> Any:
            if any(row not in numbers for row, _ in wanted):
                first(wanted)
            return masked([(numbers[row], place) for row, place in wanted])

        return self._table("written", rows, spots, first), lambda spots: self._table("masked", rows, spots, second)

    def _table(self, name: str, rows: Sequence[Row], spots: Sequence[Spot], compute: Masked) -> Any:
        keys = {row: digest(name, rows[row]) for row in {row for row, _ in spots}}
        known = {
            (row, place): logs
            for row, key in keys.items()
            for place, logs in self._file.execute("SELECT place, logs FROM spots WHERE row = ?", [key])
        }
        if missing := [spot for spot in spots if spot not in known]:
            known.update(zip(missing, map(np.ndarray.tobytes, compute(missing).astype(np.float16)), strict=True))
            with self._file:
                new = [(keys[row], place, known[row, place]) for row, place in missing]
                self._file.executemany("REPLACE INTO spots VALUES (?, ?, ?)", new)
        joined = b"".join([known[spot] for spot in spots])
        return np.frombuffer(joined, np.float16).reshape(len(spots), -1).astype(np.float32)
