from types import SimpleNamespace

import numpy as np
import pytest
from safetensors.numpy import load_file

import zhlm
from zhlm.io import container
from zhlm.io.container import Container, Streamed


@pytest.fixture
def saved(tmp_path):
    arrays = {"a": np.arange(5, dtype=np.uint16), "b": np.ones(3)}
    Container.build("test", {"n": 1}, arrays).save(path := tmp_path / "m.zhlm")
    return path


def test_the_safetensors_library_reads_it(saved):
    assert load_file(saved)["a"].tolist() == Container.open(saved).arrays["a"].tolist() == [0, 1, 2, 3, 4]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data[:-7], "truncated"),
        (lambda data: data[:20], "truncated"),
        (lambda data: data[:-6] + b"\x55" + data[-5:], "corrupt"),
        (lambda data: b"", "empty"),
        (lambda data: b"hello, world", "not a zhlm model"),
    ],
)
def test_damage_is_named(saved, damage, cause):
    saved.write_bytes(damage(saved.read_bytes()))
    with pytest.raises(zhlm.ModelError, match=f"m.zhlm: .*{cause}"):
        Container.open(saved)


def test_a_newer_format_asks_for_an_upgrade(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(container, "FORMAT_VERSION", container.FORMAT_VERSION + 1)
        Container.build("test", {}, {}).save(tmp_path / "m")
    with pytest.raises(zhlm.ModelError, match=r"newer.*Upgrade"):
        Container.open(tmp_path / "m")


@pytest.mark.parametrize("load", [zhlm.NgramModel.load, zhlm.Segmenter, zhlm.Corrector])
def test_the_wrong_kind_is_named(saved, load):
    with pytest.raises(zhlm.ModelError, match="wrong kind"):
        load(saved)


def test_the_32_bit_long_of_windows():
    ones, long = [np.ones(2, np.uint32)], lambda char, size: SimpleNamespace(char=char, itemsize=size)
    arrays = Container.build("test", {}, {char: Streamed(long(char, 4), 2, ones) for char in "lL"}).arrays
    assert [(view.format, view.tolist()) for view in arrays.values()] == [("I", [1, 1]), ("i", [1, 1])]
    with pytest.raises(TypeError, match="8-byte"):
        Container.build("test", {}, {"a": np.ones(2, np.int64)})


@pytest.mark.parametrize("size", [5, 2_000_000])
def test_a_model_outlives_a_copy_over_its_file(tmp_path, size):
    Container.build("test", {}, {"a": np.arange(size, dtype=np.int32)}).save(path := tmp_path / "m")
    opened = Container.open(path)
    path.write_bytes(b"shorter")
    assert opened.arrays["a"][size - 1] == size - 1


def test_a_name_that_promises_another_format_is_refused(saved, tmp_path):
    with pytest.raises(ValueError, match="neither compressed nor ARPA"):
        Container.open(saved).save(tmp_path / "m.zhlm.gz")
