"""The second opinion, on a real model. It is downloaded on the first run."""

import pickle

import pytest

import zhlm

pytest.importorskip("transformers", reason="needs the neural extra")
NAME = "google-bert/bert-base-chinese"
TRUE, FALSE = ("公司发行的债权今天到期。", "券"), ("银行依法对这家企业享有到期债权。", "券")


@pytest.fixture(scope="module")
def neural():
    return zhlm.Corrector(second_opinion=NAME, threshold=0.02)


def confidence(corrector, text, right):
    return max((edit.confidence for edit in corrector(text).edits if edit.right == right), default=0)


def test_doubtful_edits_move_the_right_way(neural):
    plain = zhlm.Corrector(threshold=0.02)
    assert confidence(neural, *TRUE) > confidence(plain, *TRUE) > 0
    assert confidence(neural, *FALSE) < confidence(plain, *FALSE)


def test_sure_edits_and_odd_text_pass_through(neural):
    text = "我们己经回家了。\n\ud800[MASK]" + TRUE[0]
    assert neural(text).edits[0] == zhlm.correct(text).edits[0]
    assert pickle.loads(pickle.dumps(neural))(text) == neural(text)


def test_a_folder_without_a_model_is_one_line(run, tmp_path):
    (tmp_path / "empty").mkdir()
    message = run("correct", "--second-opinion", "./empty", "--text", "蓝球", status=2).stderr
    assert message.startswith("zhlm: ./empty: cannot be loaded") and message.count("\n") == 1
