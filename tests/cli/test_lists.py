"""Every command reads its lists in the encoding and the order that it is given."""

import json

import pytest

from tests.samples import save


@pytest.mark.parametrize(
    ("command", "wanted"),
    [
        ("tag --text 学校模型 --words", "学校模型/"),
        ("correct --text 学校模形 --terms", "学校模型"),
        ("segment --text 学校模型的参数 --words", "学校模型 "),
        ("keywords --text 学校模型的参数 --words", "学校模型\t"),
    ],
)
def test_a_list_is_read_in_the_named_encoding(call, tmp_path, command, wanted):
    words = save(tmp_path / "w", ["学校模型"], "hz")  # which is never guessed
    assert wanted in call(*command.split(), words, "--encoding", "hz").stdout


def test_short_stop_words_in_gbk(call, tmp_path):
    words = save(tmp_path / "w", ["学校"], "gbk", "\r\n")  # these bytes are valid UTF-8 too
    assert "学校" not in call("keywords", "--text", "学校的图书馆", "--stop-words", words, "--encoding", "gbk").stdout


def test_pairs_in_json_lines_are_scored_as_pairs(call, tmp_path):
    pairs = save(tmp_path / "p.jsonl", [json.dumps({"source": "今天天气很好", "target": "今天天气很好"})])
    assert json.loads(call("eval", pairs, "--json").stdout)["false alarms"] == 0


def test_pairs_are_not_learned_as_raw_text(call, tmp_path):
    pairs = save(tmp_path / "p.tsv", ["蓝球比赛\t篮球比赛"])
    assert "--pairs" in call("train", "corrector", pairs, "-o", "m", status=2).stderr
