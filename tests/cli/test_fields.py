import json

import pytest

import zhlm
from tests.samples import save

RECORDS = [{"id": 1, "body": "蓝球比赛\n今天学习", "tags": ["a"]}, {"id": 2, "body": "今天学习比较枯燥"}]
FIXING = ["--replacements", "r.tsv", "--threshold", 1]  # so that the model has no say


@pytest.fixture
def answers(call, tmp_path):
    save(tmp_path / "a.jsonl", map(json.dumps, RECORDS), "utf-8-sig", "\r\n")
    save(tmp_path / "r.tsv", ["蓝\t篮"])
    return lambda *arguments: list(map(json.loads, call(*arguments, "a.jsonl", "--field", "body").stdout.splitlines()))


def test_text_replaces_the_field(answers):
    assert answers("segment")[1] == RECORDS[1] | {"body": "今天 学习 比较 枯燥"}
    assert answers("segment")[0]["body"].endswith(" 比赛\n今天 学习")
    for options in (FIXING, [*FIXING, "--document"]):
        assert answers("correct", *options) == [RECORDS[0] | {"body": "篮球比赛\n今天学习"}, RECORDS[1]]


def test_other_results_are_added(answers):
    text = RECORDS[1]["body"]
    assert answers("score")[1] == RECORDS[1] | {"score": zhlm.NgramModel.default("char").score(text)}
    assert answers("score", "--quality")[1] == RECORDS[1] | {"quality": zhlm.quality(text)}
    assert answers("segment", "--json")[1]["tokens"] == zhlm.segment(text)
    assert answers("correct", "--json", *FIXING)[0]["edits"][0]["right"] == "篮"


def test_ranking_keeps_each_record_whole(answers):
    ranked = answers("score", "--quality", "--rank")
    assert [r["body"] for r in ranked] == sorted((r["body"] for r in RECORDS), key=zhlm.quality)


def test_training_reads_the_field_of_a_folders_files(call, tmp_path):
    (tmp_path / "crawl").mkdir()
    save(tmp_path / "crawl/a.jsonl", map(json.dumps, RECORDS))
    assert "--field: body" in call("train", "lm", "crawl", "-o", "m", status=2).stderr
    for _ in range(2):  # the model that now lies there is no input
        call("train", "lm", "crawl", "--field", "body", "-o", "crawl/m.zhlm")
    assert set(zhlm.NgramModel.load("crawl/m.zhlm").vocabulary) == {*"蓝球比赛今天学习比较枯燥", "<unk>", "</s>"}


def test_a_bad_record_stops_after_those_before_it(call):
    done = call("segment", "--field", "t", stdin='{"t": "a"}\n\n{"t": 3}\n', status=2)
    assert done.stdout == '{"t": "a"}\n\n' and "<stdin>:3: the field 't' holds 3, not text" in done.stderr
