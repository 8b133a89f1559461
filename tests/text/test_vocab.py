import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import zhlm
from zhlm.text.novel import read_time_machine


def test_tokenize():
    assert zhlm.tokenize(["a  b", ""]) == [["a", "b"], []]
    assert zhlm.tokenize(["a b"], "char") == [["a", " ", "b"]]
    assert zhlm.tokenize(["今天 学习比较枯燥"], "segment") == [["今天", "学习", "比较", "枯燥"]]
    with pytest.raises(ValueError, match="'word', 'char', 'segment'"):
        zhlm.tokenize(["a"], "letter")


def test_vocab():
    vocab = zhlm.Vocab([["b", "a", "b"], ["c", "b", "a"]], min_freq=2, reserved_tokens=["<pad>"])
    assert vocab.token_freqs == [("b", 3), ("a", 2), ("c", 1)]
    assert vocab[["<pad>", "b", "a", "c"]] == [1, 2, 3, vocab.unk]
    assert vocab.to_tokens(np.array([0, 2])) == ["<unk>", "b"]
    with pytest.raises(IndexError):
        vocab.to_tokens(-1)


def test_a_tuple_is_one_token():
    vocab = zhlm.Vocab([("a", "b"), ("b", "c"), ("a", "b")])
    assert vocab.to_tokens(vocab["a", "b"]) == ("a", "b")


def test_zipf_recovers_the_exponent():
    result = zhlm.zipf([rank for rank in range(1, 300) for _ in range(round(20_000 * rank**-1.2))])
    assert result.exponent == pytest.approx(1.2, abs=0.01)
    assert math.isnan(zhlm.zipf(["a"]).exponent)


@given(st.lists(st.lists(st.sampled_from("abc"), min_size=3), min_size=1), st.integers(1, 3))
def test_zipf_counts_the_ngrams_inside_lines(lines, order):
    grams = [
        tuple(line[i : i + order]) if order > 1 else line[i] for line in lines for i in range(len(line) - order + 1)
    ]
    result = zhlm.zipf(lines, order)
    assert result.top(100) == zhlm.Vocab(grams).token_freqs
    assert result.ranks.tolist() == list(range(1, len(set(grams)) + 1))


def test_plot(tmp_path):
    axes = zhlm.zipf(list("aaaabbc")).plot(tmp_path / "z.png")
    assert axes.lines[0].get_ydata().tolist() == [4, 2, 1]
    assert (tmp_path / "z.png").read_bytes().startswith(b"\x89PNG")


def test_plot_names_a_font_when_none_has_chinese(tmp_path, monkeypatch):
    monkeypatch.setattr("matplotlib.font_manager.findSystemFonts", list)
    with pytest.warns(UserWarning, match="Noto Sans CJK"):
        zhlm.zipf(list("的的的了了是")).plot(tmp_path / "z.svg")


def test_the_time_machine_counts(data):
    words = [word for line in zhlm.tokenize(read_time_machine(data)) for word in line]
    assert zhlm.Vocab(words).token_freqs[:3] == [("the", 2261), ("i", 1267), ("and", 1245)]
    assert zhlm.zipf(words, 2).top(2) == [(("of", "the"), 309), (("in", "the"), 169)]
    assert zhlm.zipf(words, 3).top(1) == [(("the", "time", "traveller"), 59)]
