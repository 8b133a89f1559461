"""Accuracy on the gold sets. Each floor sits just under today's figure."""

from statistics import mean

import pytest

import zhlm
from corpora.scores import corrector as scores
from zhlm.evaluation.documents import score_files, score_planted
from zhlm.evaluation.metrics import score_sentences
from zhlm.io.files import read_lines
from zhlm.io.pairs import read_pairs

LEMON = ["lemon_car", "lemon_enc", "lemon_gam", "lemon_new"]


def sentence_score(corrector, data, name):
    pairs = list(read_pairs(data / f"correction/{name}.tsv"))
    return score_sentences(pairs, [result.text for result in corrector.batch(source for source, _ in pairs)])


def test_planted_typos(data):
    documents, accepted = scores.planted(data)
    score = score_planted(documents, zhlm.check, accepted)
    assert score.fixed >= 45.2 and score.wrong <= 0.45 and score.wrong_particles <= 0.35
    assert score.safely_fixed >= 31 and score.wrong_fixes <= 5


def test_whole_files(data):
    score = score_files(scores.files(data), lambda text: zhlm.check(text, format="markdown"))
    assert score.found >= 43 and score.findings <= 6


@pytest.mark.parametrize(
    ("names", "least", "false_alarms"),
    [(["cscd_ns.test"], 58.6, 5), (LEMON, 33, 3.5), (["cctc"], 35.6, 3), (["sighan_traditional.test"], 46.8, 10)],
)
def test_the_default_corrector(data, names, least, false_alarms):
    own = [sentence_score(zhlm.Corrector(), data, name) for name in names]
    assert mean(score.f1 for score in own) >= least and mean(score.false_alarms for score in own) <= false_alarms


def test_good_traditional_text(data):
    lines = [line.replace(" ", "") for line in read_lines(data / "segmentation/cityu.txt") if line.strip()]
    assert mean(bool(result.edits) for result in zhlm.Corrector().batch(lines)) <= 0.03


def test_english(data):
    assert sentence_score(zhlm.Corrector(language="en"), data, "english_norvig").recall >= 83
