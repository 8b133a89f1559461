import gzip
import json
import lzma

import pytest

import zhlm
from tests.lm.test_quality import FLUENT
from tests.samples import SAVED_AS, save

JUNK = ["Сегодня очень хорошая погода.", "点击这里" * 5]


@pytest.mark.parametrize(("encoding", "end"), SAVED_AS)
def test_lines_come_out_byte_for_byte(call, tmp_path, encoding, end):
    count = 2000  # more than one block
    save(tmp_path / "a.txt", [FLUENT[0], JUNK[0], f"  {FLUENT[1]}\t", "", JUNK[1]] * count, encoding, end)
    summary = call("filter", "a.txt", "-o", "kept", "--rejected", "junk").stderr
    assert "4,000 kept, 4,000 rejected, 2,000 blank, 0 broken" in summary
    for name, lines in {"kept": [FLUENT[0], f"  {FLUENT[1]}\t"], "junk": [JUNK[0], "", JUNK[1]]}.items():
        assert (tmp_path / name).read_bytes() == save(tmp_path / "wanted", lines * count, encoding, end).read_bytes()


def test_compressed_files_and_a_missing_line_end(call, tmp_path):
    (tmp_path / "a.gz").write_bytes(gzip.compress(f"{JUNK[0]}\n{FLUENT[0]}".encode()))
    call("filter", "a.gz", "a.gz", "-o", "b.xz")
    assert lzma.decompress((tmp_path / "b.xz").read_bytes()).decode() == f"{FLUENT[0]}\n{FLUENT[0]}"


def test_broken_lines_are_named_counted_and_put_with_the_rejected(call, tmp_path):
    good = json.dumps({"n": 1.0, "text": FLUENT[0]}, ensure_ascii=False).encode() + b"\n"
    broken = [b'{"text": "\xff"}\n', b'{"text": "cut\n', b'{"body": ""}\n', b'{"text": null}\n', b"[1]\n"]
    (tmp_path / "a.jsonl").write_bytes(b"".join([good, *broken, good]))
    done = call("filter", "a.jsonl", "--field", "text", "--rejected", "junk")
    assert done.stdout_bytes == good * 2 and (tmp_path / "junk").read_bytes() == b"".join(broken)
    assert all(f"a.jsonl:{n}: " in done.stderr for n in range(2, 7)) and "5 broken" in done.stderr


def test_json_lines_need_the_right_field(call, tmp_path):
    save(tmp_path / "a.jsonl", [json.dumps({"text": FLUENT[0]})])
    assert "--field: text" in call("filter", "a.jsonl", status=2).stderr
    assert "every line read is broken" in call("filter", "a.jsonl", "--field", "body", "-o", "b", status=2).stderr
    assert not (tmp_path / "b").exists()


@pytest.mark.parametrize(("share", "count"), [(0, 0), (25, 3), (50, 6), (100, 12)])
def test_a_percentile_keeps_that_share_in_order_despite_ties(call, tmp_path, share, count):
    lines = [*JUNK, *FLUENT] * 2
    best = sorted(sorted(range(12), key=lambda i: zhlm.quality(lines[i]))[:count])
    data = save(tmp_path / "a.txt", [*lines, ""]).read_bytes()
    for done in (call("filter", "a.txt", "--percentile", share), call("filter", "--percentile", share, stdin=data)):
        assert done.stdout.splitlines() == [lines[i] for i in best]


def test_a_limit_is_the_score_that_score_prints(call):
    scored = json.loads(call("score", "--quality", "--json", "--text", FLUENT[0]).stdout)
    assert scored == {"text": FLUENT[0], "quality": zhlm.quality(FLUENT[0])}
    assert call("filter", "--limit", scored["quality"], stdin=FLUENT[0]).stdout == FLUENT[0]
    assert call("filter", "--limit", scored["quality"] - 0.01, stdin=FLUENT[0]).stdout == ""


def test_encodings_are_never_mixed(call, tmp_path):
    files = [save(tmp_path / name, FLUENT, name) for name in ("utf-8", "gbk")]
    assert "would be mixed" in call("filter", *files, status=2).stderr


@pytest.mark.filterwarnings("ignore:.*binary")
def test_a_folder_may_hold_pictures_and_ascii_beside_gbk(call, tmp_path):
    (folder := tmp_path / "a").mkdir()
    (folder / "0.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
    save(folder / "1.txt", ["hello world"])
    data = save(folder / "2.txt", FLUENT[:2], "gbk").read_bytes()
    assert call("filter", "a").stdout_bytes == data


def test_a_cut_line_of_gbk_is_one_broken_line(call, tmp_path):
    good = save(tmp_path / "a.txt", [FLUENT[0]] * 200, "gbk").read_bytes()
    (tmp_path / "a.txt").write_bytes(good + b"\xb3\n" + good)
    done = call("filter", "a.txt")
    assert done.stdout_bytes == good * 2 and "a.txt:201: " in done.stderr
