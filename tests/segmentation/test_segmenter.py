import gc
import subprocess
import sys
from itertools import accumulate

import pytest
import regex
from hypothesis import given

import zhlm
from tests.samples import SEGMENTED, cases, odd_text
from zhlm.evaluation.suites.hard import HARD
from zhlm.segmentation.segmenter import parts_of


def test_the_main_example():
    assert zhlm.segment("今天学习比较枯燥") == ["今天", "学习", "比较", "枯燥"]


def test_forward_matching_falls_where_the_lattice_does_not():
    assert zhlm.Segmenter(method="fmm")("研究生命起源") == ["研究生", "命", "起源"]
    assert zhlm.segment("研究生命起源") == ["研究", "生命", "起源"]


@pytest.mark.parametrize("case", cases("seg"), ids=lambda case: case["id"])
def test_cases(case):
    segmenter = zhlm.Segmenter(words=case.get("words", ()))
    for word in case.get("remove", ()):
        segmenter.remove_word(word)
    tokens = segmenter(case["text"])
    assert "".join(tokens) == case["text"]
    assert set(case.get("whole", ())) <= set(tokens) and not set(case.get("absent", ())) & set(tokens)


@pytest.mark.parametrize("method", ["dp", "fmm"])
@given(odd_text)
def test_tokens_rejoin_and_keep_grapheme_clusters(method, text):
    segmenter = zhlm.Segmenter(words=["习比", "a 1", "👩"], method=method)
    tokens = segmenter(text)
    assert "".join(tokens) == text and all(tokens)
    assert [text[start:end] for start, end in segmenter.spans(text)] == tokens
    assert set(accumulate(map(len, tokens))) <= {match.end() for match in regex.finditer(r"\X", text)}


@pytest.mark.parametrize(
    "unit",
    ["1,234.5", "３．１４", "５０％", "2026/12/26", "v2.0.1", "192.168.0.1:8080", "fe80::1", "Москва", "don't",
     "ＧＰＵ", "www.example.com/a?b=1", "https://example.com/a_(b)", "a.b+c@example.co.uk", "🇨🇳", "ひらがな"],
)  # fmt: skip
def test_units_stay_whole(unit):
    assert unit in zhlm.segment(f"请看{unit}，谢谢。")


def test_names_are_found_without_the_lexicon():
    segmenter = zhlm.Segmenter()
    assert not parts_of(segmenter).model.knows("昀珩")
    assert segmenter("记者欧阳昀珩报道") == ["记者", "欧阳", "昀珩", "报道"]


def test_traditional_text_is_cut_like_simplified():
    assert zhlm.segment("今天學習比較枯燥") == ["今天", "學習", "比較", "枯燥"]


@pytest.mark.parametrize("piece", [*HARD.values(), "学习"])
def test_long_hard_input(piece):
    assert "".join(zhlm.segment(piece * 100_000)) == piece * 100_000


def test_a_very_long_line_is_cut_at_punctuation():
    assert zhlm.segment("今天学习比较枯燥。" * 30_000) == zhlm.segment("今天学习比较枯燥。") * 30_000


def test_search_adds_the_words_inside_words():
    segmenter, text = zhlm.Segmenter(), "他在中华人民共和国"
    assert {"人民", "共和国", *segmenter(text)} <= set(segmenter.search(text))
    assert [text[start:end] for start, end in segmenter.search_spans(text)] == segmenter.search(text)


def test_batch_keeps_order():
    texts = [f"第{n}个{''.join(words)}" for n in range(300) for words in SEGMENTED]
    assert zhlm.Segmenter().batch(iter(texts), threads=3) == list(map(zhlm.segment, texts))
    assert all(map(gc.is_tracked, zhlm.Segmenter().batch(texts)))


def test_train_uses_nothing_else(tmp_path):
    zhlm.Segmenter.train([["今", "天学", "习"], ["天学", "很", "难"]]).save(tmp_path / "m")
    assert zhlm.Segmenter(tmp_path / "m")("今天学习") == ["今", "天学", "习"]
    assert zhlm.Segmenter.train(SEGMENTED).batch(map("".join, SEGMENTED)) == SEGMENTED
    with pytest.raises(TypeError, match="list of words"):
        zhlm.Segmenter.train(["今天 学习"])


@pytest.mark.parametrize("smoothing", ["kneser-ney", "add-k", "mle"])
def test_a_users_language_model(smoothing):
    model = zhlm.NgramModel.train([["今", "天学", "习"], *SEGMENTED[1:]], 2, smoothing, k=0.01)
    assert zhlm.Segmenter(model)("今天学习") == ["今", "天学", "习"]


def test_adapting_learns_a_domain_and_leaves_the_original():
    base, text = zhlm.Segmenter(words=["云栈"]), "复查发现甲状腺结节"
    adapted = base.adapt([["患者", "有", "甲状腺结节"], ["甲状腺结节", "需要", "复查"], ["切除", "甲状腺结节"]])
    assert "甲状腺结节" in adapted(text) and "甲状腺结节" not in base(text)
    assert adapted("今天学习云栈") == ["今天", "学习", "云栈"]


@pytest.mark.parametrize("value", [None, b"abc", 3])
def test_only_text_is_taken(value):
    with pytest.raises(TypeError, match="must be a str"):
        zhlm.segment(value)


def test_the_plain_path_is_light_and_quiet():
    code = """
import sys, zhlm
zhlm.segment("a")
assert "numpy" not in sys.modules
zhlm.correct("a")
assert not {"jieba", "pypinyin", "torch", "lightgbm", "zhlm.lm.training", "chardet"} & set(sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
