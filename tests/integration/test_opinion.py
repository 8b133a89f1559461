"""The second opinion, on a real model. It is downloaded on the first run."""

import pickle
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

import zhlm
from tests.correction.neural import tiny
from zhlm.correction.neural import readers
from zhlm.correction.neural.detector import Detector
from zhlm.correction.neural.opinion import DEFAULT, Judges, Opinion
from zhlm.correction.protocols import Candidate, Passage
from zhlm.correction.zh.judges import Ranker
from zhlm.correction.zh.model import default
from zhlm.io.container import bundled

pytest.importorskip("onnx", reason="needs the neural extra")
FAULTY, FIXED = "公司发行的债权今天到期，投资者将收回本金和利息。", "公司发行的债券今天到期，投资者将收回本金和利息。"
POOR = Candidate(0, 1, "啊", "other", 0.1, -5, -1)
LINES = [
    FAULTY,
    "银行依法对这家企业享有到期债权。",
    "",
    "我们己经回家了。明天在见！",
    "Use `pip install` 按装这个软件包。",
]


@pytest.fixture(scope="module")
def neural():
    return zhlm.Corrector(second_opinion=DEFAULT)


def proposals(text, allowed=None, least=0.3):
    """Return the confident edits for a line whose only candidate is a poor one, at its start."""
    (found,) = Opinion(DEFAULT, Ranker(default("learned")))([(Passage(text, allowed, [POOR]), 0)])
    return [(text[c.start : c.end], c.right, c.kind) for c in found if c.confidence > least]


def test_context_decides_between_real_words(neural):
    assert neural(FAULTY).text == FIXED and not neural(LINES[1]).edits and not neural(FIXED).edits


def test_it_proposes_what_the_ngram_model_did_not():
    assert proposals("昨天下午我们一起去体育馆看了一场蓝球比赛。") == [("蓝", "篮", "homophone")]


def test_it_fills_a_gap_and_keeps_reduplication(neural):
    assert neural("他每天都到公园里锻身体。").text == "他每天都到公园里锻炼身体。"
    assert not neural("你先坐下歇歇，我们商量商量再告诉你。").edits


@pytest.mark.parametrize(
    ("text", "edit"),
    [
        ("这家公司的产已经销往三十多个国家。", ("", "品", "missing")),
        ("我们已经完成了所有的测吃试工作。", ("吃", "", "extra")),
    ],
)
def test_it_finds_a_missing_or_stray_character_that_has_no_candidate(text, edit):
    assert proposals(text, least=0.1) == [edit]


def test_both_characters_of_a_word_are_masked_together(neural):
    assert neural("我也不直到他明天会不会来。").text == "我也不知道他明天会不会来。"
    assert not neural("我一直等他，直到天亮才回家。").edits


def test_masks_and_numbers_are_respected():
    text = "昨天下午我们一起去体育馆看了一场蓝球比赛。"
    assert not proposals(text, bytes(0 if character == "蓝" else 3 for character in text))
    assert not proposals("大家都知道，一年有十三个月，一天有二十五个小时。")


def test_a_line_does_not_depend_on_its_batch_or_thread(neural):
    alone = list(map(neural, LINES))
    assert neural.batch(LINES) == alone and sum(len(result.edits) for result in alone) >= 3
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(neural, LINES)) == alone


def test_odd_text_and_pickling(neural):
    text = "我们己经回家了。\n\ud800[MASK]" + "很长的一句话没有标点" * 14 + "\n" + FAULTY
    corrected = neural(text)
    assert corrected.text.startswith("我们已经回家了。\n\ud800[MASK]") and corrected.text.endswith(FIXED)
    assert pickle.loads(pickle.dumps(neural))(FAULTY) == neural(FAULTY)


def test_another_model_gives_other_confidences(tmp_path, monkeypatch):
    readers.load(DEFAULT, Judges(bundled("opinion")).confusions.characters)  # before the cache is moved
    monkeypatch.setenv("ZHLM_CACHE", str(tmp_path / "cache"))
    tiny.save(tmp_path / "model")
    correctors = [zhlm.Corrector(second_opinion=name, threshold=0.02) for name in (None, DEFAULT, tmp_path / "model")]
    edits = [
        edit for corrector in correctors for edit in corrector("昨天的蓝球比赛很好看。").edits if edit.wrong == "蓝"
    ]
    assert [edit.right for edit in edits] == ["篮"] * 3 and len({edit.confidence for edit in edits}) == 3


def test_the_forests_for_other_models_work_without_the_detector(monkeypatch):
    monkeypatch.setattr(Detector, "suits", lambda *_: False)
    monkeypatch.delattr(Detector, "__call__")
    plain = zhlm.Corrector(second_opinion=DEFAULT)
    assert plain(FAULTY).text == FIXED and not plain(LINES[1]).edits


def test_the_command_imports_no_torch(run):
    imported = run("correct", "--neural", "--text", FAULTY, env={"PYTHONPROFILEIMPORTTIME": "1", "PATH": ""}).stderr
    assert "onnxruntime" in imported and not re.search(r"\| +(torch|transformers)$", imported, re.MULTILINE)


def test_a_folder_without_a_model_is_one_line(run, tmp_path):
    (tmp_path / "empty").mkdir()
    message = run("correct", "--second-opinion", "./empty", "--text", "蓝球", status=2).stderr
    assert message.startswith("zhlm: ./empty: cannot be loaded") and message.count("\n") == 1
