import pickle
from collections import Counter
from itertools import accumulate

import pytest
from hypothesis import given

import zhlm
from tests.samples import SEGMENTED, odd_text

TEXT = "中华人民共和国的中国科学院研究人工智能"


@pytest.fixture
def coarse():
    return zhlm.Segmenter(grain="coarse")


def test_the_coarse_grain_keeps_compounds_whole(coarse):
    assert coarse(TEXT) == ["中华人民共和国", "的", "中国科学院", "研究", "人工智能"]
    assert zhlm.segment(TEXT)[2:] == ["中国", "科学院", "研究", "人工", "智能"]
    assert coarse("中國科學院") == ["中國科學院"]
    assert coarse("中国 科学院") == ["中国", " ", "科学院"]


@given(odd_text)
def test_coarse_cuts_are_among_the_fine_ones(text):
    tokens = zhlm.Segmenter(grain="coarse")(text := f"中国{text}科学院{TEXT}")
    assert "".join(tokens) == text
    assert set(accumulate(map(len, tokens))) < set(accumulate(map(len, zhlm.segment(text))))


def test_user_words_overrule_compounds(coarse):
    coarse.remove_word("人工智能")
    coarse.add_word("科学院")
    assert "人工智能" not in coarse.search(TEXT) and "科学院" in coarse(TEXT)


def test_search_gives_the_long_form_and_the_fine_words(coarse):
    for segmenter in (coarse, zhlm.Segmenter()):
        assert {"中国科学院", "科学", *zhlm.segment(TEXT)} <= set(segmenter.search(TEXT))
        assert max(Counter(segmenter.search_spans(TEXT)).values()) == 1


def test_the_grain_is_saved(coarse, tmp_path):
    coarse.save(tmp_path / "m")
    assert zhlm.Segmenter(tmp_path / "m")(TEXT) == pickle.loads(pickle.dumps(coarse))(TEXT) == coarse(TEXT)
    assert zhlm.Segmenter(tmp_path / "m", grain="fine")(TEXT) == zhlm.segment(TEXT)


def test_a_trained_model_borrows_the_compounds(tmp_path):
    zhlm.Segmenter.train([*SEGMENTED, ["中国", "科学院"]]).save(tmp_path / "m")
    assert zhlm.Segmenter(tmp_path / "m", grain="coarse")("中国科学院") == ["中国科学院"]


def test_errors_name_the_choices(coarse):
    with pytest.raises(ValueError, match="'fine', 'coarse'"):
        zhlm.Segmenter(grain="medium")
    with pytest.raises(ValueError, match="grain='fine'"):
        coarse.nbest(TEXT, 2)
