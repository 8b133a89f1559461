"""Files saved in each format version must keep opening. The fixtures are never rewritten."""

import pytest

import zhlm
from tests.samples import FIXTURES
from zhlm.io.container import FORMAT_VERSION


@pytest.fixture(params=range(1, FORMAT_VERSION + 1))
def folder(request):
    return FIXTURES / f"format-{request.param}"


def test_language_model(folder):
    model = zhlm.NgramModel.load(folder / "lm.zhlm")
    assert model.score("今天 学习") == pytest.approx(
        zhlm.NgramModel.load(FIXTURES / "tiny.arpa").score("今天 学习"), abs=1e-4
    )
    assert zhlm.NgramModel.load(folder / "add-k.zhlm").prob("b", "a") == pytest.approx(2 / 5)


def test_segmenter(folder):
    assert zhlm.Segmenter(folder / "segmenter.zhlm")("我们研究云栈") == ["我们", "研究", "云栈"]
    assert "起源" not in zhlm.Segmenter(folder / "segmenter.zhlm")("生命的起源")


def test_corrector(folder):
    corrector = zhlm.Corrector(folder / "corrector.zhlm")
    assert corrector("蓝球比赛，蓝球队，帐号").text == "篮球比赛，蓝球队，账号"
    assert corrector.threshold == 0.3


def test_english_corrector(folder):
    assert zhlm.Corrector(folder / "english.zhlm")("teh food").text == "the food"
