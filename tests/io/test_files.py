import gzip
import lzma
import os
import stat

import pytest

from tests.samples import SAVED_AS, save
from zhlm.io.files import BinaryFileError, atomic_write, read_lines
from zhlm.io.pairs import read_pairs
from zhlm.io.segmented import read_segmented

LINES = ["今天学习比较枯燥，明天我们去图书馆。", "", "第二行有 English 和 123。"]


@pytest.mark.parametrize(("encoding", "end"), [*SAVED_AS, ("utf-16-le", "\n"), ("utf-8", "\r")])
def test_every_way_of_saving_reads_alike(tmp_path, encoding, end):
    assert list(read_lines(save(tmp_path / "a.txt", LINES, encoding, end))) == LINES


def test_big5(tmp_path):
    lines = ["這間醫院的醫生經驗豐富，設備也很齊全。"]
    assert list(read_lines(save(tmp_path / "a.txt", lines, "big5"))) == lines


@pytest.mark.parametrize(("suffix", "module"), [(".gz", gzip), (".xz", lzma)])
def test_compressed_and_truncated(tmp_path, suffix, module):
    path, packed = tmp_path / f"a{suffix}", module.compress("\n".join(LINES).encode())
    path.write_bytes(packed)
    assert list(read_lines(path)) == LINES
    path.write_bytes(packed[:-12])
    with pytest.raises(ValueError, match=r"a\..z: cannot be read"):
        list(read_lines(path))


def test_a_bad_byte_is_named_with_its_line(tmp_path):
    (path := tmp_path / "a.txt").write_bytes("好的\n".encode() * 50_000 + b"\xff\n")
    with pytest.raises(ValueError, match=r"a\.txt:50001: .*not valid utf-8"):
        list(read_lines(path))


def test_binary_is_refused(tmp_path):
    (path := tmp_path / "a.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4)
    with pytest.raises(BinaryFileError):
        list(read_lines(path))


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    (path := tmp_path / "a").write_text("old")
    with pytest.raises(KeyboardInterrupt), atomic_write(path) as stream:
        stream.write(b"new")
        raise KeyboardInterrupt
    assert path.read_text() == "old"
    assert os.listdir(tmp_path) == ["a"]


def test_a_write_keeps_the_link_and_permissions(tmp_path):
    (real := tmp_path / "real").write_text("old")
    real.chmod(0o640)
    (link := tmp_path / "link").symlink_to(real)
    with atomic_write(link) as stream:
        stream.write(b"new")
    assert (link.is_symlink(), real.read_text(), stat.S_IMODE(real.stat().st_mode)) == (True, "new", 0o640)


@pytest.mark.parametrize("form", ["{}\t{}", "{},{}", '"{}","{}",,', "{};{}", "{} {}", "{} -> {}", '"{}"\t"{}"'])
def test_pairs_with_any_separator(tmp_path, form):
    pairs = [("蓝球", "篮球"), ("你好，按装好了", "你好，安装好了")]
    rows = [form.format("wrong", "right"), "", *(form.format(*pair) for pair in pairs)]
    assert list(read_pairs(save(tmp_path / "a.csv", rows))) == pairs


def test_a_bad_pair_names_its_line(tmp_path):
    with pytest.raises(ValueError, match=r"a\.tsv:2: expected two columns"):
        list(read_pairs(save(tmp_path / "a.tsv", ["蓝球\t篮球", "只有一列"])))


def test_a_title_is_not_taken_for_a_pair(tmp_path):
    path = save(tmp_path / "a.tsv", ["三月份的校对记录\t", "蓝球\t篮球"])
    with pytest.raises(ValueError, match=r"a\.tsv:1: the columns are not two versions"):
        list(read_pairs(path))
    assert len(list(read_pairs(path, alike=False))) == 2


def test_a_header_gives_the_order_of_the_columns(tmp_path):
    assert list(read_pairs(save(tmp_path / "a.csv", ["正确,错误", "篮球,蓝球"]))) == [("蓝球", "篮球")]


def test_segmented_text(tmp_path):
    assert list(read_segmented(save(tmp_path / "a", ["今天\t学习", "", "很 / 好"]))) == [["今天", "学习"], ["很", "好"]]
    with pytest.raises(ValueError, match="no line has two words"):
        list(read_segmented(save(tmp_path / "a", ["今天学习"])))
