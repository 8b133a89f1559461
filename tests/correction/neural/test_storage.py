import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest

from zhlm.correction.neural import storage
from zhlm.correction.neural.storage import Store


def test_the_results_unused_for_longest_go_first(tmp_path, monkeypatch):
    store, days = Store(tmp_path / "new" / "results", most=2), iter(range(99))
    monkeypatch.setattr(storage, "_today", lambda: next(days))
    store.put({b"a": b"1"})
    store.put({b"b": b"2"})
    assert store.get([b"a", b"z"]) == {b"a": b"1"}
    store.put({b"c": b""})
    assert store.get([b"a", b"b", b"c"]) == {b"a": b"1", b"c": b""}


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: data[:5000],
        lambda data: b"no database" * 99,
        lambda data: data.replace(b"value of a", b"value of z"),
        lambda data: data.replace(b"CREATE TABLE", b"CREATE T\xffBLE"),
        lambda data: data.replace(b"value BLOB", b"valve BLOB"),
    ],
)
def test_a_damaged_file_is_a_miss_and_then_mends(tmp_path, spoil):
    store = Store(path := tmp_path / "results")
    store.put({b"a": b"value of a"})
    path.write_bytes(spoil(path.read_bytes()))
    assert store.get([b"a"]) == {}
    store.put({b"a": b"new"})
    assert store.get([b"a"]) == {b"a": b"new"}


def test_a_folder_that_cannot_be_made_is_a_miss(tmp_path):
    (tmp_path / "file").touch()
    store = Store(tmp_path / "file" / "results")
    store.put({b"a": b"1"})
    assert store.get([b"a"]) == {}


def test_a_file_that_another_is_writing_is_read_and_left_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(storage, "_WAIT", 0)
    store = Store(tmp_path / "results")
    store.put({b"a": b"1"})
    other = sqlite3.connect(tmp_path / "results")
    other.execute("BEGIN IMMEDIATE")
    store.put({b"b": b"2"})
    assert store.get([b"a", b"b"]) == {b"a": b"1"}
    other.close()


def test_writers_at_once_lose_nothing(tmp_path):
    values = {bytes([i]): bytes([i] * 9) for i in range(24)}
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda key: Store(tmp_path / "results").put({key: values[key]}), values))
    assert Store(tmp_path / "results").get(values) == values
