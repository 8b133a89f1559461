"""The accuracy targets, on the gold sets."""

from statistics import mean

import pytest

import zhlm
from zhlm.evaluation.metrics import score_sentences
from zhlm.evaluation.planted import plant, score_planted
from zhlm.io.files import read_lines
from zhlm.io.pairs import read_pairs

LEMON = ["lemon_car", "lemon_enc", "lemon_gam", "lemon_new"]


def sentence_score(corrector, data, name):
    pairs = list(read_pairs(data / f"correction/{name}.tsv"))
    return score_sentences(pairs, [result.text for result in corrector.batch(source for source, _ in pairs)])


def test_planted_typos(data):
    pairs, edited = read_pairs(data / "correction/commits.test.tsv"), read_lines(data / "correction/edited.test.txt")
    score = score_planted(plant(pairs, list(edited)), lambda text: zhlm.Corrector().document(text).edits)
    assert score.fixed >= 30 and score.findings <= 1.5


@pytest.mark.parametrize(
    ("names", "reached", "target", "false_alarms"),
    [
        (["cscd_ns.test"], 52, 52, 5),
        (LEMON, 31, 31, 4),
        (["cctc"], 34, 35, 3),
        (["sighan_traditional.test"], 43, 43, 10),
    ],
)
def test_the_default_corrector(data, names, reached, target, false_alarms):
    """Where the target is not met, `reached` guards against getting worse."""
    scores = [sentence_score(zhlm.Corrector(), data, name) for name in names]
    f1 = mean(score.f1 for score in scores)
    assert f1 >= reached and mean(score.false_alarms for score in scores) <= false_alarms
    if f1 < target:
        pytest.xfail(f"F1 {f1:.1f} is short of the target, {target}")


def test_good_traditional_text(data):
    lines = [line.replace(" ", "") for line in read_lines(data / "segmentation/cityu.txt") if line.strip()]
    assert mean(bool(result.edits) for result in zhlm.Corrector().batch(lines)) <= 0.03


def test_english(data):
    assert sentence_score(zhlm.Corrector(language="en"), data, "english_norvig").recall >= 83
