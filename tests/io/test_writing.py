import os
import shutil
import stat

import pytest

import zhlm
from zhlm.io.writing import atomic_write


def write(path, data=b"new"):
    with atomic_write(path) as stream:
        stream.write(data)


@pytest.fixture
def old(tmp_path):
    (path := tmp_path / "old").write_text("the old text")
    return path


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    (path := tmp_path / "a").write_text("old")
    with pytest.raises(KeyboardInterrupt), atomic_write(path) as stream:
        stream.write(b"new")
        raise KeyboardInterrupt
    assert path.read_text() == "old"
    assert os.listdir(tmp_path) == ["a"]


@pytest.mark.posix
def test_a_write_keeps_the_link_and_permissions(tmp_path):
    (real := tmp_path / "real").write_text("old")
    real.chmod(0o640)
    (link := tmp_path / "link").symlink_to(real)
    with atomic_write(link) as stream:
        stream.write(b"new")
    assert (link.is_symlink(), real.read_text(), stat.S_IMODE(real.stat().st_mode)) == (True, "new", 0o640)


def test_a_read_only_file_stays(old):
    old.chmod(0o444)
    with pytest.raises(PermissionError, match="read-only"):
        write(old)
    assert old.read_text() == "the old text"


def test_hard_links_stay_together(old):
    os.link(old, other := old.with_name("other"))
    write(old)
    assert other.read_text() == "new" and other.samefile(old) and len(os.listdir(old.parent)) == 2


def test_a_failed_copy_into_a_hard_link_leaves_the_new_text(old, monkeypatch):
    def fail(*_):
        raise OSError("the disk is full")

    os.link(old, old.with_name("other"))
    monkeypatch.setattr(shutil, "copyfileobj", fail)
    with pytest.raises(OSError, match=r"is whole in .*\.new"):
        write(old)
    assert [path.read_text() for path in old.parent.glob(".*.new")] == ["new"]


def test_a_model_in_use_never_changes(tmp_path):
    zhlm.NgramModel.train(["今天学习"]).save(path := tmp_path / "m")
    score = (model := zhlm.NgramModel.load(path)).score("今天")
    os.link(path, tmp_path / "other")
    zhlm.NgramModel.train(["今天"]).save(path)
    assert model.score("今天") == score != zhlm.NgramModel.load(path).score("今天")


def test_extended_attributes_stay(old):
    try:
        os.setxattr(old, "user.label", b"draft")
    except (AttributeError, OSError):
        pytest.skip("this file system has no extended attributes")
    os.utime(old, (0, 0))
    write(old, b"")
    assert os.getxattr(old, "user.label") == b"draft" and old.stat().st_mtime > 0


@pytest.mark.posix
def test_the_name_of_an_open_file_is_appended_to(old):
    with open(old, "ab") as log:
        write(f"/dev/fd/{log.fileno()}", b", and more")
    assert old.read_text() == "the old text, and more"
