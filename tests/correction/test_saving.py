"""Saved correctors are small overlays, and those of the first release still work."""

import pickle

import pytest

import zhlm
from tests.samples import FIXTURES
from zhlm._core.correct import features
from zhlm.correction.forests import forest
from zhlm.correction.zh.model import fitted_with
from zhlm.io.container import bundled
from zhlm.io.pairs import read_pairs

TEXTS = [f"{who}在蓝球俱乐部{what}。" for who in "我你他她" for what in ("上班", "开会", "等人", "学习", "值班")]
PAIRS = [(f"请{verb}星和系统", f"请{verb}星禾系统") for verb in ("打开", "登录", "重启", "升级")]


def knows_all(corrector):
    assert not corrector("我们去蓝球俱乐部。").edits
    assert corrector("他正在使用星和系统。帐号").text == "他正在使用星禾系统。账号"
    assert corrector.threshold == 0.5 and corrector("人工只能").text == "人工智能"


def test_adapting_learns_language_and_habits(tmp_path):
    base = zhlm.Corrector(protect=["云栈"], threshold=0.5, replacements={"帐号": "账号"})
    adapted = base.adapt(TEXTS, PAIRS)
    adapted.save(tmp_path / "m")
    assert base("我们去蓝球俱乐部。").edits and not base("他正在使用星和系统。").edits
    for copy in (adapted, zhlm.Corrector(tmp_path / "m"), pickle.loads(pickle.dumps(adapted)), adapted.adapt(["你好"])):
        knows_all(copy)


def test_a_whole_model_of_format_1_keeps_what_the_user_added(tmp_path):
    """The fixture is what the first release saved after the same adapting, less the arrays that were bundled."""
    old = zhlm.Corrector(FIXTURES / "format-1/adapted.zhlm")
    knows_all(old)
    old.save(tmp_path / "m")
    knows_all(zhlm.Corrector(tmp_path / "m"))


def test_pickles_of_the_first_release():
    segmenter, corrector, model = pickle.loads((FIXTURES / "format-1/objects.pickle").read_bytes())
    assert "云栈平台" in segmenter("我们研究云栈平台") and model.order == 2
    assert corrector("蓝球比赛，人工只能").text == "蓝球比赛，人工智能" and corrector.threshold == 0.4


def test_a_saved_corrector_is_small(data, tmp_path):
    zhlm.Corrector().save(tmp_path / "plain")
    zhlm.Corrector().adapt(pairs=read_pairs(data / "correction/ecspell_law.tsv")).save(tmp_path / "law")
    assert (tmp_path / "plain").stat().st_size < 1000 and (tmp_path / "law").stat().st_size < 2_000_000


def test_the_ranker_was_trained_with_the_bundled_models():
    assert fitted_with().items() <= bundled("ranker").settings.items()


def test_forests_find_their_features_by_name():
    import numpy as np

    names, part = features.names(), bundled("ranker").part("learned.slow.")
    row = np.random.default_rng(0).normal(size=len(names)).astype("f")
    assert forest(*part, names)(row) == forest(*part, ["new", *reversed(names)])(np.append(row, row[0])[::-1].copy())
    with pytest.raises(ValueError, match=r"feature 'quick\.posterior'"):
        forest(*part, names[1:])
