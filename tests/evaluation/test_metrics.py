import pytest

from zhlm import Edit
from zhlm.evaluation.correctors import is_right
from zhlm.evaluation.metrics import score_sentences, score_words


def test_a_word_needs_both_ends():
    score = score_words([["研究", "生命", "起源"]], [["研究生", "命", "起", "源"]])
    assert score.f1 == 0
    score = score_words([["研究", "生命", "起源"]], [["研究", "生", "命", "起源"]], known={"研究"})
    assert (score.precision, score.recall, score.unknown_recall) == pytest.approx((50, 200 / 3, 50))


def test_every_changed_sentence_counts_against_precision():
    pairs = [("a", "b"), ("c", "d"), ("e", "f"), ("g", "g"), ("h", "h")]
    score = score_sentences(pairs, ["b", "x", "e", "y", "h"])
    assert (score.precision, score.recall, score.false_alarms) == pytest.approx((100 / 3, 100 / 3, 50))


@pytest.mark.parametrize(
    ("start", "end", "right", "verdict"), [(0, 1, "篮", True), (0, 1, "兰", False), (3, 4, "", True)]
)
def test_an_edit_is_right_if_it_nears_the_target(start, end, right, verdict):
    source = "蓝球比比赛"
    assert is_right(source, Edit(start, end, source[start:end], right, 1, ""), "篮球比赛") == verdict
