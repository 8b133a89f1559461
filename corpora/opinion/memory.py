"""A reader that keeps what the masked model said, so that fitting again costs little."""

import pickle
import sqlite3
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from zhlm.correction.neural.tables import Masked, Reader, Row, Spot

_STEPS = 8  # of a stored byte, in each unit of log p


class Remembering:
    """A `Reader` over another. The file belongs to one model and one list of characters; 5 kB a character read."""

    def __init__(self, reader: Reader, path: Path) -> None:
        self._reader, self.vocabulary, self.batch = reader, reader.vocabulary, reader.batch
        self._file = sqlite3.connect(path, timeout=600)
        self._file.execute("PRAGMA synchronous = OFF")
        self._file.execute("CREATE TABLE IF NOT EXISTS tables (key TEXT PRIMARY KEY, places BLOB)")

    def read(self, rows: Sequence[Row], spots: Sequence[Spot]) -> tuple[Any, Masked]:
        """Return what the other reader would, to the nearest eighth."""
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
        keys = {row: f"{name} {rows[row]}" for row, _ in spots}
        stored = {
            row: self._file.execute("SELECT places FROM tables WHERE key = ?", [k]).fetchone()
            for row, k in keys.items()
        }
        known: dict[int, dict[int, bytes]] = {
            row: pickle.loads(found[0]) if found else {} for row, found in stored.items()
        }
        if missing := [(row, place) for row, place in spots if place not in known[row]]:
            codes = np.rint(compute(missing) * -_STEPS).clip(0, 255).astype(np.uint8)
            for (row, place), code in zip(missing, codes, strict=True):
                known[row][place] = code.tobytes()
            with self._file:
                changed = [(keys[row], pickle.dumps(known[row])) for row in {row for row, _ in missing}]
                self._file.executemany("REPLACE INTO tables VALUES (?, ?)", changed)
        joined = b"".join([known[row][place] for row, place in spots])
        return np.frombuffer(joined, np.uint8).reshape(len(spots), -1) * np.float32(-1 / _STEPS)
