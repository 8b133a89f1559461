"""The errors that the recipe makes in correct text, and the keyboard behind its channel."""

import pytest

from corpora.corrector import likeness
from corpora.corrector.typos import Typist
from corpora.opinion.spoiling import spoilt
from zhlm.correction.neural.detector import FAULTS
from zhlm.correction.zh.model import default
from zhlm.lm.model import NgramModel

SENTENCE = "修改配置文件以后，需要重新启动服务器，然后仔细地检查日志里有没有新的错误信息。"


def test_mending_the_made_errors_gives_back_the_sentence():
    faults = set()
    for made in spoilt([SENTENCE] * 100, Typist(default("learned"), 0), NgramModel.default("char")):
        text = made.text
        for start, end, right in reversed(made.errors):
            text = text[:start] + right + text[end:]
        assert text == SENTENCE
        faults.update(fault for _, fault in made.faults())
    assert faults == set(FAULTS)


def test_a_stray_character_may_sound_like_a_word_or_mean_what_it_does():
    typist = Typist(default("learned"), 0)
    strays = {error[2] for _ in range(300) if (error := typist.error("知识非常重要。", "extra"))}
    assert strays >= {"之", "很"}


@pytest.mark.parametrize(
    ("pair", "expected"),
    [
        ("打萨", True),
        ("打怕", False),
        ("先香", True),
        ("高古", False),
        ("亏归", False),
        ("来俩", True),
        ("打，", False),
    ],
)
def test_one_key_is_the_next_one_or_one_more_or_two_out_of_order(data, pair, expected):
    assert likeness.one_key(data, list(pair)).tolist() == [[False, expected], [expected, False]]
