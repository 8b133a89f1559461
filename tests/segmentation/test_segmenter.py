import gc
import pickle
import signal
import subprocess
import sys
from itertools import accumulate

import pytest
import regex
from hypothesis import given

import zhlm
from tests.samples import FIXTURES, SEGMENTED, cases, odd_text
from zhlm.evaluation.suites.hard import HARD


def test_the_main_example():
    assert zhlm.segment("今天学习比较枯燥") == ["今天", "学习", "比较", "枯燥"]


def test_forward_matching_falls_where_the_lattice_does_not():
    assert zhlm.Segmenter(method="fmm")("研究生命起源") == ["研究生", "命", "起源"]
    assert zhlm.segment("研究生命起源") == ["研究", "生命", "起源"]


@pytest.mark.parametrize("case", cases("seg"), ids=lambda case: case["id"])
def test_cases(case, request):
    if case["id"] in ("seg-202", "seg-203", "seg-206"):
        request.applymarker(pytest.mark.xfail(reason="a bigram prefers the commoner wrong word", strict=True))
    segmenter = zhlm.Segmenter(words=case.get("words", ()))
    for word in case.get("remove", ()):
        segmenter.remove_word(word)
    assert "".join(segmenter(case["text"])) == case["text"]
    tokens = (segmenter.search if case.get("mode") == "search" else segmenter)(case["text"])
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
     "ＧＰＵ", "www.example.com/a?b=1", "https://example.com/a_(b)", "a.b+c@example.co.uk", "🇨🇳", "ひらがな",
     "C++", "c++11", "F#", "Ｃ＋＋", "AT&T", "S&P500", "I/O", "120km/h", "mmol/L", "g/cm³", "mg/kg/d"],
)  # fmt: skip
def test_units_stay_whole(unit):
    assert unit in zhlm.segment(f"请看{unit}，谢谢。")


@pytest.mark.parametrize("text", ["C/C++", "and/or", "Tom&Jerry", "a=b&c=d", "A/B/C", "src/m/x", "a+b", "AB#", "1++"])
def test_a_sign_between_words_is_cut_off(text):
    assert set("/&+#") & set(zhlm.segment(text))


def test_a_file_of_the_first_release_keeps_its_units_and_search_terms():
    old = zhlm.Segmenter(FIXTURES / "format-1/segmenter.zhlm")
    for segmenter in (old, pickle.loads(pickle.dumps(old)), old.adapt(SEGMENTED)):
        assert segmenter("C++和km/h") == ["C", "+", "+", "和", "km", "/", "h"]
        assert segmenter.search("LX-T350") == ["LX-T350"]
        assert segmenter("今天⽐较") == ["今天", "⽐", "较"]


def test_names_are_found_without_the_lexicon():
    segmenter = zhlm.Segmenter()
    assert not segmenter.engine.model.knows("欧阳昀珩")
    assert segmenter("记者欧阳昀珩报道") == ["记者", "欧阳昀珩", "报道"]
    assert segmenter("请把报告交给邬岚溪和斯维特洛夫") == ["请", "把", "报告", "交给", "邬岚溪", "和", "斯维特洛夫"]


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("出席的有王志刚、于海燕和都建平。", "都建平"),
        ("我们向国旗敬礼、向老师问好", "国旗"),
        ("这杯咖啡真难喝", "难喝"),
        ("这种心情很难用语言形容", "用"),
        ("我把他拉黑了", "拉黑"),
        ("服务还是蛮好的", "好"),
        ("我真的不知道", "真的"),
    ],
)
def test_names_in_lists_and_everyday_words(text, word):
    assert word in zhlm.segment(text)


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


@pytest.mark.parametrize(
    ("token", "parts"),
    [
        ("欧阳昀珩", ["欧阳", "昀珩"]), ("周恩来", ["恩来"]), ("snake_case.py", ["py", "case", "snake"]),
        ("GPT-3.5", ["GPT", "3.5"]), ("2026-03-01", []), ("高血压", ["血压"]), ("王府井", ["王府"]),
    ],
)  # fmt: skip
def test_search_gives_the_parts_of_names_and_codes(token, parts):
    assert zhlm.Segmenter(words=[token]).search(token) == [*parts, token]


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs interval timers")
def test_a_signal_is_handled_during_a_long_text():
    segmenter, text, calls = zhlm.Segmenter(), "今天学习比较枯燥。\n" * 400_000, []
    segmenter("今天")
    before = signal.signal(signal.SIGVTALRM, lambda *_: calls.append(segmenter("今天学习")))
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.001, 0.001)
    try:
        tokens = segmenter(text)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)
    assert len(calls) >= 4 and calls[0] == ["今天", "学习"]  # signals that wait for the call's end run once
    assert tokens == segmenter(text[:10]) * 400_000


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
