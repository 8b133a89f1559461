"""The accuracy targets, on the gold sets."""

import json
import unicodedata
from heapq import nlargest
from importlib.resources import files
from statistics import mean

import pytest

import zhlm
from zhlm.evaluation.metrics import score_words
from zhlm.evaluation.segmenters import whole_names
from zhlm.io.segmented import read_segmented

EIGHT = ["pku", "msr", "gsdsimp", "pud", "cfl", "hk", "medforum", "patentchar"]


def gold(data, name):
    return list(read_segmented(data / f"segmentation/{name}.txt"))


def word_f1(segmenter, sentences):
    return score_words(sentences, segmenter.batch(map("".join, sentences))).f1


def test_the_default_segmenter(data):
    assert mean(word_f1(zhlm.Segmenter(), gold(data, name)) for name in EIGHT) >= 87.9
    assert word_f1(zhlm.Segmenter(), gold(data, "cityu")) >= 90.6


def test_radicals_cost_nothing(data):
    radicals = {ord(unicodedata.normalize("NFKC", chr(code))): code for code in range(0x2F00, 0x2FD6)}
    clean = gold(data, "pku")
    copied = [[word.translate(radicals) for word in words] for words in clean]
    assert word_f1(zhlm.Segmenter(), copied) == pytest.approx(word_f1(zhlm.Segmenter(), clean), abs=0.01)


def test_names_are_whole(data):
    lines = (data / "names/msra.test.jsonl").read_text("utf-8").splitlines()
    shares = whole_names(zhlm.Segmenter(), [(row["text"], row["names"]) for row in map(json.loads, lines)])
    assert shares["person"] >= 93.4 and shares["place"] >= 81.8


def test_the_coarse_grain_keeps_jiebas_long_words():
    pytest.importorskip("jieba")
    rows = map(str.split, (files("jieba") / "dict.txt").read_text("utf-8").splitlines())
    words = [word for word, _, _ in nlargest(3000, (row for row in rows if len(row[0]) > 2), lambda row: int(row[1]))]
    assert mean(len(tokens) == 1 for tokens in zhlm.Segmenter(grain="coarse").batch(words)) >= 0.97


@pytest.mark.parametrize("name", ["medforum", "patentchar", "pku"])
def test_discovered_words_do_no_harm(data, name):
    sentences = gold(data, name)
    words = [word.text for word in zhlm.discover_words(map("".join, sentences))]
    assert words and word_f1(zhlm.Segmenter(words=words), sentences) >= word_f1(zhlm.Segmenter(), sentences) - 0.3


def test_the_closed_test(data):
    assert word_f1(zhlm.Segmenter.train(gold(data, "pd199801.train")), gold(data, "pku")) >= 94.7
