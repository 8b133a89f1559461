import re

import pytest

from tests.samples import save
from zhlm import Edit
from zhlm.evaluation.planted import SENTENCES, plant, score_planted

PAIRS = ["蓝球比赛\t篮球比赛", "人工只能\t人工智能", "今天天气很好\t今天天气很好", "祝大家身体建康\t祝大家身体健康"]


def test_planted_documents_wrap_around_and_are_scored_by_line():
    documents = list(plant([("甲乙", "甲丙"), ("丁", "戊")], ["一二三四五"] * 7))
    assert documents[1].text == "一二三四五\n\n" * SENTENCES + "丁"

    def edits_of(text):
        end = len(text)
        return [
            Edit(0, 1, "一", "壹", 1, "other"),
            Edit(1, 2, "二", "地", 1, "de"),
            Edit(end - 1, end, text[-1], "丙", 1, "other"),
        ]

    assert score_planted(documents, edits_of) == pytest.approx((50, 10_000 / (5 * SENTENCES)))


def test_the_curve_falls_to_the_surest_edits(run, tmp_path):
    save(tmp_path / "pairs.tsv", PAIRS)
    rows = [line.split() for line in run("eval", "pairs.tsv", "--curve").stdout.splitlines()]
    recalls = [float(row[2]) for row in rows if len(row) == 5 and row[0].startswith("0.")]
    assert len(recalls) == 9 and recalls == sorted(recalls, reverse=True) and recalls[0] == 100
    bands = [row for row in rows if len(row) == 3 and re.fullmatch(r"0\.\d\d-[01]\.\d\d", row[0]) and row[1] != "0"]
    assert sum(int(edits) for _, edits, right in bands if right == "100%") == 3


def test_halves_score_what_the_first_half_taught(run, tmp_path):
    pairs = [f"请{verb}星和系统\t请{verb}星禾系统" for verb in ("打开", "登录", "重启", "升级", "关闭", "检查")]
    save(tmp_path / "pairs.tsv", [*pairs, pairs[0]])
    rows = [line.split() for line in run("eval", "pairs.tsv", "--halves", "--show", "0").stdout.splitlines()]
    assert [float(row[-3]) for row in rows if row[:1] == ["pairs.tsv"]] == [0, 100]
