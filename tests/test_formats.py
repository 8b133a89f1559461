"""Files saved in each format version must keep opening. The fixtures are never rewritten."""

import pytest

import zhlm
from tests.samples import FIXTURES
from zhlm.io.container import FORMAT_VERSION
from zhlm.linting.baseline import Baseline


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


def test_a_baseline_excuses_what_it_did_and_no_more():
    page = "# 标题\n\n请输入**帐号**和密码。\n\n- 忘了帐号，就去找[管理员](a.md)。\n\n新的帐号。\n"
    findings = zhlm.check(page, format="markdown", corrector=zhlm.Corrector(replacements={"帐号": "账号"}))
    folder = FIXTURES / "format-2"
    new = Baseline.read(folder / "baseline.json").new(folder / "docs/说明.md", findings)
    assert [finding.line for finding in findings] == [3, 5, 7] and new == findings[2:]
