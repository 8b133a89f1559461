"""The accuracy targets, on the gold sets."""

from statistics import mean

import zhlm
from zhlm.evaluation.metrics import score_words
from zhlm.io.segmented import read_segmented

EIGHT = ["pku", "msr", "gsdsimp", "pud", "cfl", "hk", "medforum", "patentchar"]


def gold(data, name):
    return list(read_segmented(data / f"segmentation/{name}.txt"))


def word_f1(segmenter, sentences):
    return score_words(sentences, segmenter.batch(map("".join, sentences))).f1


def test_the_default_segmenter(data):
    assert mean(word_f1(zhlm.Segmenter(), gold(data, name)) for name in EIGHT) >= 87.5
    assert word_f1(zhlm.Segmenter(), gold(data, "cityu")) >= 89


def test_the_closed_test(data):
    assert word_f1(zhlm.Segmenter.train(gold(data, "pd199801.train")), gold(data, "pku")) >= 94.7
