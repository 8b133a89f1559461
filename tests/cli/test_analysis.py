"""zhlm tag, keywords, train tagger, and eval on tagged files."""

import json

import pytest

from tests.samples import save

TEXT = ["锂离子电池的热失控预警", "热失控是锂离子电池最严重的故障。"]
TAGGED = ["他/P 花/V 钱/N", "一/M 朵/Q 花/N"] * 10


def test_tag(call, tmp_path):
    save(tmp_path / "words", ["云栈平台 5 PRO"])
    assert call("tag", "--words", "words", stdin="我爱 云栈平台\n\n").stdout == "我/r 爱/v 云栈平台/PRO\n\n"
    assert call("tag", "--grain", "coarse", "--text", "北京大学").stdout == "北京大学/nt\n"
    found = json.loads(call("tag", "--json", "--field", "t", stdin='{"id": 1, "t": "在 北京"}').stdout)
    assert (found["id"], found["tags"], found["spans"][-1]) == (1, ["p", "x", "ns"], [2, 4])


def test_keywords_of_whole_files(call, tmp_path):
    save(tmp_path / "a", TEXT)
    rows = [line.split("\t") for line in call("keywords", "a", "-n", 2).stdout.splitlines()]
    assert {word for word, _ in rows} == {"锂离子电池", "热失控"} and rows[0][1] == "1.0"
    assert call("keywords", "a", "a", "-n", 1).stdout == f"a\t{rows[0][0]}\t1.0\n" * 2
    assert json.loads(call("keywords", "--json", stdin="\n".join(TEXT)).stdout)["keywords"][0]["text"] == rows[0][0]


def test_keywords_of_lines_and_records(call, tmp_path):
    save(tmp_path / "stops", ["热失控"])
    save(tmp_path / "idf", ["故障 900", "电池 1", "预警 1"])
    options = ["--stop-words", "stops", "--idf", "idf", "-n", 1]
    assert call("keywords", "--lines", *options, stdin="\n" + TEXT[1]).stdout == "\n故障\n"
    record = json.loads(call("keywords", "--field", "t", *options, stdin=json.dumps({"t": "\n".join(TEXT)})).stdout)
    assert record == {"t": "\n".join(TEXT), "keywords": [{"text": "故障", "weight": 1.0}]}


@pytest.mark.parametrize("arguments", ["tag a", "keywords a", "keywords --idf a --text 好", "train tagger a"])
def test_no_input_is_written_over(call, tmp_path, arguments):
    before = save(tmp_path / "a", TAGGED).read_bytes()
    assert "same file" in call(*arguments.split(), "-o", "a", status=2).stderr
    assert (tmp_path / "a").read_bytes() == before


def test_a_trained_tagger_tags_and_is_scored(call, tmp_path):
    save(tmp_path / "gold", TAGGED)
    call("train", "tagger", "gold", "-o", "m.zhlm")
    assert call("tag", "--model", "m.zhlm", "--text", "他花一朵花").stdout == "他/P 花/V 一/M 朵/Q 花/N\n"


def test_eval_knows_a_tagged_file(call, tmp_path, monkeypatch):
    monkeypatch.setattr("zhlm.evaluation.taggers.jieba_tagger", lambda: lambda text: [(text, "n")])
    save(tmp_path / "gold", ["我/r 爱/v 北京/ns 。/w", "他/r 在/p 上海/n"])
    ours, theirs = map(json.loads, call("eval", "gold", "--json").stdout.splitlines())
    assert (ours["F1"], ours["words alone"]) == (pytest.approx(600 / 7), 100)
    assert (theirs["system"], theirs["F1"]) == ("jieba", 0)
    assert call("eval", "gold").stdout.split()[-3:] == ["上海", "n", "ns"]
