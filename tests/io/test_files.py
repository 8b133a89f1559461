import gzip
import io
import lzma
import os

import pytest

from tests.samples import SAVED_AS, save
from zhlm.io.files import BinaryFileError, RawLines, is_pipe, read_lines, read_whole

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


def lines_of(tmp_path, data, **options):
    (path := tmp_path / "a.txt").write_bytes(data)
    return list(read_lines(path, **options))


ENGLISH = "The quick brown fox jumps over the lazy dog, and then it goes home to rest.\n"


@pytest.mark.parametrize("start", [ENGLISH * 4000, "x" * 199_999, "page\f\x1b[0m" + ENGLISH * 4000], ids=range(3))
def test_utf_8_may_start_with_any_amount_of_ascii(tmp_path, start):
    assert lines_of(tmp_path, (start + LINES[0]).encode())[-1].endswith(LINES[0])


@pytest.mark.parametrize("start", [ENGLISH * 400, ENGLISH.strip() * 400], ids=range(2))
def test_gbk_after_english(tmp_path, start):
    assert lines_of(tmp_path, (start + LINES[0]).encode("gbk"))[-1].endswith(LINES[0])


@pytest.mark.parametrize(
    "data",
    [
        (ENGLISH * 4000 + LINES[0]).encode("gbk"),
        LINES[0].encode("gbk") + b"\x805" + LINES[2].encode("gbk"),  # the euro sign of Windows
        ENGLISH.encode() + LINES[0].encode("gbk") + b"\xb0\n" + ENGLISH.encode(),
        (ENGLISH * 20 + "It’s").encode() + b"\xff\n",
    ],
    ids=range(4),
)
def test_what_cannot_be_guessed_asks_for_the_encoding(tmp_path, data):
    with pytest.raises(ValueError, match=r"a\.txt:\d+: .*--encoding"):
        lines_of(tmp_path, data)


@pytest.mark.parametrize("line", ["Le café est déjà prêt, ça va très bien.", "I don’t think it’s “cheap” at €5."])
def test_windows_1252_must_be_named(tmp_path, line):
    data = (ENGLISH * 50 + line).encode("cp1252")
    assert lines_of(tmp_path, data, encoding="cp1252")[-1] == line
    with pytest.raises(ValueError, match=r"a\.txt:51: .*--encoding"):
        lines_of(tmp_path, data)


def test_a_pipe_that_starts_with_english_and_claims_to_be_seekable():
    class WindowsPipe(io.BufferedReader):
        def seekable(self):
            return True

    reading, writing = os.pipe()
    with WindowsPipe(io.FileIO(reading)) as pipe, open(writing, "wb", buffering=0) as writer:
        assert is_pipe(pipe)
        lines = read_lines(pipe)
        for line in ("Hello", LINES[0]):
            writer.write(f"{line}\n".encode())
            assert next(lines) == line


@pytest.mark.parametrize(("encoding", "end"), [*SAVED_AS, ("utf-16-be", "\r")])
def test_whole_files_and_raw_lines_keep_every_byte(tmp_path, encoding, end):
    data = (path := save(tmp_path / "a.txt", LINES, encoding, end)).read_bytes()
    whole = read_whole(path)
    assert whole.text == end.join([*LINES, ""]) and whole.mark + whole.text.encode(whole.codec) == data
    raw = RawLines(path)
    lines = [line for block in raw for line in block]
    assert [line.decode(raw.codec) for line in lines] == [line + end for line in LINES]
    assert raw.mark + b"".join(lines) == data
