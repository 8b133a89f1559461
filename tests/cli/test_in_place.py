import gzip

import pytest

from tests.samples import SAVED_AS, save
from zhlm.io.rewriting import rewriting
from zhlm.io.writing import stamp

TEXT = "今天学习比较枯燥，明天我们去图书馆。\r\n\n我们明天去北京\r今天学习"
CUT = "今天 学习 比较 枯燥 ， 明天 我们 去 图书馆 。\r\n\n我们 明天 去 北京\r今天 学习"


@pytest.mark.parametrize("encoding", [encoding for encoding, _ in SAVED_AS])
def test_encoding_mark_and_each_line_end_stay(call, tmp_path, encoding):
    (path := tmp_path / "a.txt").write_bytes(TEXT.encode(encoding))
    call("segment", "a.txt", "-o", path)
    assert path.read_bytes() == CUT.encode(encoding)


@pytest.mark.parametrize("options", [[], ["--document"]])
def test_a_spreadsheet_is_corrected_with_lists_in_its_encoding(call, tmp_path, options):
    rules = save(tmp_path / "rules", ["学院,学校"], "gbk")
    (path := tmp_path / "a.csv.gz").write_bytes(gzip.compress("id,text\r\n1,我们的学校\r\n".encode("gbk")))
    call(
        "correct", path, "-o", path, "--replacements", rules, "--columns", "right,wrong", "--encoding", "gbk", *options
    )
    assert gzip.decompress(path.read_bytes()).decode("gbk") == "id,text\r\n1,我们的学院\r\n"


def test_json_lines_are_rewritten_by_field(call, tmp_path):
    path = save(tmp_path / "a.jsonl", ['{"id": 1, "text": "今天学习"}'], "utf-8-sig", "\r\n")
    call("segment", path, "--field", "text", "-o", path)
    assert path.read_bytes() == '{"id": 1, "text": "今天 学习"}\r\n'.encode("utf-8-sig")


@pytest.mark.parametrize(
    ("name", "line", "more"),
    [
        ("a.jsonl", '{"text": "今天学习"}', []),
        ("a.txt", '{"text": "今天学习"}', []),
        ("a.csv", "1,今天学习", []),
        ("a.md", "`今天学习`", []),
        ("Makefile", "\techo 今天学习", []),
        ("a.txt", "今天学习", ["--text", "别的"]),
        ("a.txt", "今天学习", ["--separator", "\n"]),
        ("a.txt", "今天学习", ["--separator", "😀"]),
    ],
)
def test_what_would_be_wrecked_is_refused(call, tmp_path, name, line, more):
    data = (path := save(tmp_path / name, [line], "gbk")).read_bytes()
    assert "not rewritten" in call("segment", path, "-o", path, "--encoding", "gbk", *more, status=2).stderr
    assert path.read_bytes() == data and list(tmp_path.iterdir()) == [path]


def test_a_save_during_the_run_is_kept(tmp_path):
    path = save(tmp_path / "a.txt", ["今天"])
    with pytest.raises(ValueError, match="changed meanwhile"), rewriting(str(path), stamp(path)) as out:
        out.write("明天\n")
        save(tmp_path / "b.txt", ["后天"]).replace(path)
    assert path.read_text("utf-8") == "后天\n"
