"""The user's cache: its folder, and a bounded store of results that processes share."""

import hashlib
import os
import re
import sqlite3
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path

MOST = 200_000  # results; about 30 MB
_DAY = 24 * 60 * 60
_WAIT = 5  # seconds, for another process's write
_SCHEMA = """
    CREATE TABLE IF NOT EXISTS results (key BLOB PRIMARY KEY, value BLOB, day INTEGER) WITHOUT ROWID;
    CREATE INDEX IF NOT EXISTS by_day ON results (day);
"""
_PASSING = re.compile("locked|readonly|unable to open|is full|I/O")  # Python 3.10 gives no codes for errors
_CHECK = 4  # bytes of checksum before each value


def folder() -> Path:
    """Return ZHLM_CACHE, or the platform's folder for zhlm's caches. It may not exist."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("ZHLM_CACHE") or user_cache_path("zhlm", appauthor=False))


def digest(*values: object) -> bytes:
    """Return a hash of the values, which must have a `repr` that holds them whole."""
    return hashlib.blake2b(ascii(values).encode(), digest_size=16).digest()


class Store:
    """Values by their keys, in an SQLite file. Those unused for longest go first. A failure is only a miss."""

    def __init__(self, path: Path, most: int = MOST) -> None:
        self._path, self._most = path, most

    def get(self, keys: Iterable[bytes]) -> dict[bytes, bytes]:
        """Return the values of those keys that have one."""
        found, stale, today = {}, [], _today()
        with self._ignoring_failure(), self._opened() as file:
            for key in keys:
                for value, day in file.execute("SELECT value, day FROM results WHERE key = ?", [key]):
                    if isinstance(value, bytes) and value == _checked(key, value[_CHECK:]):
                        found[key] = value[_CHECK:]
                        stale += [(today, key)] if day != today else []
            file.executemany("UPDATE results SET day = ? WHERE key = ?", stale)
        return found

    def put(self, values: Mapping[bytes, bytes]) -> None:
        """Keep the values, if the file can be written."""
        rows = [(key, _checked(key, value), _today()) for key, value in values.items()]
        with self._ignoring_failure(), self._opened() as file:
            file.executemany("REPLACE INTO results VALUES (?, ?, ?)", rows)
            oldest = "SELECT key FROM results ORDER BY day LIMIT max((SELECT count(*) FROM results) - ?, 0)"
            file.execute(f"DELETE FROM results WHERE key IN ({oldest})", [self._most])

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        """Yield a connection of its own, which commits at the end, so that threads and forks share none."""
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(self._path, timeout=_WAIT)) as file, file:
            file.execute("PRAGMA synchronous = OFF")
            file.executescript(_SCHEMA)
            yield file

    @contextmanager
    def _ignoring_failure(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error, UnicodeDecodeError) as error:
            if not isinstance(error, OSError) and not _PASSING.search(str(error)):
                with suppress(OSError):
                    self._path.unlink()  # it is damaged, so the next call starts a new file


def _today() -> int:
    return int(time.time() // _DAY)


def _checked(key: bytes, value: bytes) -> bytes:
    return digest(key, value)[:_CHECK] + value
