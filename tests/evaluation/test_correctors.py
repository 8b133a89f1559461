import re

import pytest

import zhlm
from tests.samples import save
from zhlm.evaluation.documents import SENTENCES, plant, score_files, score_planted

PAIRS = ["蓝球比赛\t篮球比赛", "人工只能\t人工智能", "今天天气很好\t今天天气很好", "祝大家身体建康\t祝大家身体健康"]


def checking(replacements):
    return lambda text: zhlm.check(text, corrector=zhlm.Corrector(threshold=1, replacements=replacements))


def test_planted_documents_wrap_around_and_are_scored_by_line():
    documents = list(plant([("甲乙", "甲丙"), ("丁", "戊")], ["春夏秋冬天", "东西南北中", "金木水火土"]))
    assert documents[1].text == "春夏秋冬天\n\n东西南北中\n\n金木水火土\n\n" * (SENTENCES // 3) + "丁"
    score = score_planted(documents, checking({"乙": "丙", "天": "田", "中": "钟"}), {"东西南北钟"})
    assert score == pytest.approx((50, 50, 10_000 / 15, 0, 50))


def test_a_file_is_scored_by_the_lines_that_its_findings_give():
    fixes = [
        {"line": 2, "column": 2, "wrong": "乙", "right": "丙"},
        {"line": 1, "column": 1, "wrong": "春", "right": "秋"},
    ]
    score = score_files([{"text": "春天\n甲乙天", "fixes": fixes}], checking({"乙": "丙", "天": "田"}))
    assert score == pytest.approx((50, 10_000 * 3 / 5))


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
