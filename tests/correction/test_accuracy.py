"""The accuracy targets, on the gold sets."""

from statistics import mean

import pytest

import zhlm
from zhlm.evaluation.metrics import score_sentences
from zhlm.io.pairs import read_pairs

LEMON = ["lemon_car", "lemon_enc", "lemon_gam", "lemon_new"]


def sentence_score(corrector, data, name):
    pairs = list(read_pairs(data / f"correction/{name}.tsv"))
    return score_sentences(pairs, [result.text for result in corrector.batch(source for source, _ in pairs)])


@pytest.mark.xfail(strict=True, reason="short of the target: docs/accuracy-and-speed.md has the figure")
def test_the_lemon_target(data):
    assert mean(sentence_score(zhlm.Corrector(), data, name).f1 for name in LEMON) >= 30


@pytest.mark.parametrize(
    ("names", "f1", "false_alarms"),
    [(["cscd_ns.test"], 47, 7), (LEMON, 29, 6), (["cctc"], 32, 3.5)],
)
def test_the_default_corrector(data, names, f1, false_alarms):
    """For LEMON this F1 only guards against getting worse; its target has a test of its own."""
    scores = [sentence_score(zhlm.Corrector(), data, name) for name in names]
    assert mean(score.f1 for score in scores) >= f1
    assert mean(score.false_alarms for score in scores) <= false_alarms


def test_english(data):
    assert sentence_score(zhlm.Corrector(language="en"), data, "english_norvig").recall >= 75
