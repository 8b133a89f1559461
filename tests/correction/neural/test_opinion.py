"""The gates and the cache of verdicts, with a small random BERT and a first judge that doubts what it is told to."""

import pytest

import zhlm
from tests.correction.neural import tiny
from zhlm.correction.neural import opinion, readers
from zhlm.correction.neural.opinion import Opinion
from zhlm.correction.neural.runtime import Runtime
from zhlm.correction.protection import FREE, KEEP
from zhlm.correction.protocols import Candidate, Standards
from zhlm.correction.zh.judges import Alone

pytest.importorskip("onnx", reason="needs the neural extra")
TEXT = "学习很好。蓝球比赛很好看。赛比很好看。"


class Doubting:
    """Doubts 蓝 by a given confidence, and 赛比 by 0.9."""

    standards = Standards(Alone(0.5), Alone(0.5), {}, 1, 1)

    def __init__(self, confidence):
        self._edits = {"蓝": ("篮", "homophone", confidence), "赛比": ("比赛", "swap", 0.9)}

    def propose(self, text, allowed, floor):
        places = [(text.find(wrong), wrong, edit) for wrong, edit in self._edits.items() if wrong in text]
        return [Candidate(start, start + len(wrong), *edit, -3.0, 2.0) for start, wrong, edit in places]

    def __call__(self, proposed):
        return list(proposed)


@pytest.fixture(scope="module")
def model(tmp_path_factory):

    tiny.save(folder := tmp_path_factory.mktemp("model"))
    return str(folder)


@pytest.fixture(autouse=True)
def read(tmp_path, monkeypatch):
    """The whole sentences that the model has been given."""
    monkeypatch.setenv("ZHLM_CACHE", str(tmp_path))
    monkeypatch.setattr(readers, "_gpu", lambda: None)
    monkeypatch.setattr(opinion, "LEAST", 0)
    seen, start = [], opinion.Reading

    def noting(batch, *rest):
        seen.extend(passage.text[piece.start : piece.end] for _, passage, piece, _ in batch)
        return start(batch, *rest)

    monkeypatch.setattr(opinion, "Reading", noting)
    return seen


def judged(model, lines, confidence=0.5, *, gate=0.1, allowed=None, cache=True):
    judge = Opinion(model, Doubting(confidence), cache=cache)
    return judge([judge.propose(line, allowed, gate) for line in lines])


def test_only_doubted_sentences_are_read_and_other_candidates_pass_through(model, read):
    (found,) = judged(model, [TEXT], 0.01)
    assert read == ["赛比很好看。"]
    assert [(c.right, c.confidence) for c in found if c.start < 13] == [("篮", 0.01)]
    assert 0.9 not in [candidate.confidence for candidate in found]


def test_the_gate_is_the_floor_and_a_low_threshold_lowers_it(model):
    standards = Opinion(model, Doubting(0)).standards
    assert standards.sentences.floor(0.9) == standards.documents.floor(0.9) == opinion._judges().gate
    assert standards.documents.floor(0.001) == 0.001


def test_a_faint_doubt_is_followed_up_in_news_but_not_in_documentation(model, read):
    lines = ["市长昨天在体育馆观看了全省青年蓝球联赛的决赛。", "调用这个函数可以返回配置文件中蓝球对象的默认参数。"]
    judged(model, lines, 0.1, gate=0.1)
    assert read == lines[:1]


def test_a_second_run_reads_only_what_changed_and_says_the_same(model, read):
    lines = [TEXT, "蓝球很好。", TEXT, "学习。"]
    expected = judged(model, lines, cache=False)
    read.clear()
    assert judged(model, lines) == expected and len(read) == 3
    read.clear()
    assert judged(model, ["蓝球好看。", *lines])[1:] == expected and read == ["蓝球好看。"]


def test_a_verdict_is_not_reused_for_another_line_mask_candidate_or_model(model, read, tmp_path):
    tiny.save(tmp_path / "other", seed=1)
    judged(model, ["蓝球很好。"])
    judged(model, ["蓝球很好。学习。"])
    judged(model, ["蓝球很好。"], allowed=bytes([FREE, FREE, KEEP, FREE, FREE]))
    judged(model, ["蓝球很好。"], 0.6)
    judged(str(tmp_path / "other"), ["蓝球很好。"])
    assert read == ["蓝球很好。"] * 5


def test_the_cache_holds_none_of_the_text_and_is_not_made_unless_asked_for(model, tmp_path):
    judged(model, [TEXT], cache=False)
    assert not (tmp_path / "verdicts.sqlite").exists()
    assert "比赛" in [candidate.right for candidate in judged(model, [TEXT])[0]]
    stored = (tmp_path / "verdicts.sqlite").read_bytes()
    pairs = [TEXT[i : i + 2] for i in range(len(TEXT) - 1)]
    assert not any(pair.encode(form) in stored for pair in pairs for form in ("utf-8", "unicode_escape"))


def test_a_corrector_finds_the_same_with_its_cache_and_then_needs_no_pass(model, monkeypatch):
    text = "明天我们准备观看蓝球比赛。\n\ud800"
    expected = zhlm.Corrector(second_opinion=model, threshold=0.001, cache=True)(text)
    monkeypatch.delattr(Runtime, "read")
    assert zhlm.Corrector(second_opinion=model, threshold=0.001, cache=True)(text) == expected
    with pytest.raises(AttributeError):
        zhlm.Corrector(second_opinion=model, threshold=0.001, cache=False)(text)
