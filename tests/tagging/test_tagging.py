import dataclasses
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

import zhlm
from tests.samples import cases
from zhlm.evaluation import taggers
from zhlm.io.tagged import read_tagged
from zhlm.tagging.tagger import NAMES


def tagged(text, segmenter=zhlm):
    return " ".join(f"{token.word}/{token.tag}" for token in segmenter.tag(text))


def test_tags_are_jiebas():
    assert (
        tagged("王小明在北京买了3本Python的书。")
        == "王小明/nr 在/p 北京/ns 买/v 了/ul 3/m 本/q Python/eng 的/uj 书/n 。/x"
    )


def test_context_decides():
    assert "花/v" in tagged("他花了很多钱") and "花/n" in tagged("这朵花很漂亮")
    assert "在/p" in tagged("他在家里看书") and "研究/v " in tagged("我们正在研究这个问题")


def test_traditional_text_gets_the_same_tags():
    assert [t.tag for t in zhlm.tag("我們正在學習電腦")] == [t.tag for t in zhlm.tag("我们正在学习电脑")]


@given(
    st.text(st.characters() | st.sampled_from("学习在北京的了 \r\n3a·，\u0301\ud800")),
    st.sampled_from(["fine", "coarse"]),
)
def test_tokens_are_the_segmenters(text, grain):
    tokens = (segmenter := zhlm.Segmenter(grain=grain)).tag(text)
    assert [token.word for token in tokens] == segmenter(text)
    assert [(token.start, token.end) for token in tokens] == segmenter.spans(text)
    assert all(token.tag == "x" if token.word.isspace() else token.tag for token in tokens)


def test_a_line_is_tagged_whatever_stands_around_it():
    lines = ["他花了", "花很漂亮", "工作"]
    assert tagged("\n".join(lines)) == " \n/x ".join(map(tagged, lines))


def test_tokens_are_frozen_dataclasses():
    (token,) = zhlm.tag("北京")
    assert token == zhlm.Token("北京", "ns", 0, 2) == pickle.loads(pickle.dumps(token)) and hash(token)
    with pytest.raises(dataclasses.FrozenInstanceError):
        token.tag = "n"


def test_a_user_word_keeps_its_tag():
    segmenter = zhlm.Segmenter()
    segmenter.add_word("云栈", "PRODUCT")
    segmenter.add_word("学习", "nz")
    assert {"雲棧/PRODUCT", "学习/nz"} <= set(tagged("我在学习雲棧", pickle.loads(pickle.dumps(segmenter))).split())
    assert "学习/v" in tagged("我在学习")


def test_unknown_ordinary_words_are_not_names():
    words = ["断舍离", "摸鱼族", "云养猫", "降噪仓", "碳积分", "冷萃壶", "防窥膜", "慢充桩", "轻断食", "盲盒机"]
    segmenter = zhlm.Segmenter(words=words)
    tags = [segmenter.tag(f"我们讨论了{word}的问题")[3].tag for word in words]
    assert not set(tags) & (set(NAMES) - {"nz"}) and tags.count("nz") <= 2
    assert "郑芷涵/nr" in tagged("记者郑芷涵说")


def test_wrong_types_are_named():
    with pytest.raises(TypeError, match="Decode it first"):
        zhlm.tag(b"abc")


@pytest.mark.parametrize("case", cases("tag"), ids=lambda case: case["id"])
def test_cases(case):
    tags = {token.word: token.tag for token in zhlm.tag(case["text"])}
    assert {word: tags.get(word, "")[: len(tag)] for word, tag in case["tags"].items()} == case["tags"]


@pytest.mark.parametrize(
    ("text", "word", "is_person"),
    [
        ("她的丈夫名叫白云。", "白云", True),
        ("天上飘着几朵白云。", "白云", False),
        ("田野先生到了。", "田野", True),
        ("田野里长满了麦子。", "田野", False),
        ("我的室友叫小韬。", "小韬", True),
        ("部队在黎明前出发。", "黎明", False),
    ],
)
def test_context_tells_names_from_common_words(text, word, is_person):
    assert ({token.word: token.tag for token in zhlm.tag(text)}[word] == "nr") == is_person


def test_accuracy(data):
    gold = list(read_tagged(str(data / "pos/pd199801.test.txt")))
    tag = taggers.zhlm_tagger(zhlm.Segmenter())
    assert taggers.score_tags(gold, [tag(taggers.text_of(sentence)) for sentence in gold])[0].f1 >= 86.7
