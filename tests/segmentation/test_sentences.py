import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import zhlm

LINES = (Path(__file__).parent.parent / "fixtures/cases.jsonl").read_text("utf-8").splitlines()
CASES = [case for case in map(json.loads, LINES) if case["id"].startswith("sen-")]
TEXTS = st.text(
    st.sampled_from('他说好的，。！？“”"（）《》.…!?;: \n\r　a1A`👍\u0301\u200d\u2028\x1c\ud800'), max_size=60
)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_cases(case):
    assert zhlm.sentences(case["text"]) == case["expect"]


@pytest.mark.parametrize(
    "marked",
    [
        "他说：“走吧。天黑了。”|我没有回答。",
        "他问：「她说『不去。』是吗？」|没人知道。",
        '他说："走吧。"|我说："好。"',
        "他说“走吧。”|我没有动。",
        "“你来吗？”她问。|“来。”|门开了。",
        "“走吧，”他说，“天黑了。”|我们就走了。",
        "“为什么？”是他的口头禅。",
        "他喊着“加油！”的口号跑了。|真快。",
        "他说：“走吧！”。|我没动。",
        "他说：“走吧。|我没有回答。|天黑了。",
        "走吧。”|我没有回答。",
        "我读了《你好！世界。》这本书。|很好。",
        "他来了（真的吗？）又走了。|（详见附录。）|下一段。",
        '屏幕是27"的。|他说"好"。',
        "见https://example.org/a?b=1&c=!x。|或写信给li.lei@example.org。",
        "版本是v1.2.3，用.NET写的。|文件是a.txt。",
        "当a!=b时用`x?.y。z`即可。|对吗?|对!",
        "提高了效率.|误差为3.5%.|结果见表1.",
        "1. 下载。|2. 安装。\n|3.重启",
        "步骤如下：1.下载，2.安装。",
        "作者是J.K.罗琳。|Dr. Li lives in the U.S. now. |He is 40. |Is he? |Yes, e.g. Monday.",
        "他慢慢走远了……|天也黑了。",
        "我……我不知道。|苹果、香蕉、梨……都有。",
        "太好了！！👍🏽|明天见。[1]|再见",
        "\n 标题\r\n\r\n　　|正文；还是正文。 |完",
        " \n",
    ],
)
def test_where_sentences_end(marked):
    assert zhlm.sentences(marked.replace("|", "")) == marked.split("|")


@pytest.mark.parametrize(
    ("marked", "most"),
    [
        ("天黑了，风很大；|我们累了，就回家了。", 14),
        ("天黑了，风很大，|我们就回家了。", 10),
        ("先去市场，|买苹果、香蕉和梨。", 10),
        ("他说：“走吧。|天黑了，风很大。”", 12),
        ("他到了，|带着伞（黑的，旧的）走了。", 13),
        ("总价是|1,200,000元|整。", 10),
        ("今天学习|比较枯燥", 5),
        ("see the |long word", 10),
        ("好|👩‍👩‍👧", 5),
        ("abcd|efgh|i", 4),
        ("好。|短句不会合并。", 50),
    ],
)
def test_a_long_sentence_is_cut_at_its_best_break(marked, most):
    assert zhlm.sentences(marked.replace("|", ""), max_length=most) == marked.split("|")


@given(TEXTS, st.none() | st.integers(1, 12))
def test_sentences_rejoin_and_fit(text, most):
    found = zhlm.sentences(text, max_length=most)
    assert "".join(found) == text
    assert all(0 < len(sentence) <= (most or len(text)) for sentence in found)


@pytest.mark.parametrize("piece", ["“", "“好。", "（”", '"', ".", "a.", "。 ", " ", "`", "://", "。”", "www.", "！*"])
def test_long_hard_input(piece):
    assert "".join(zhlm.sentences(piece * 10_000, max_length=50)) == piece * 10_000


def test_bad_arguments_are_named():
    with pytest.raises(TypeError, match="text must be a str"):
        zhlm.sentences(None)
    with pytest.raises(ValueError, match="max_length must be at least 1"):
        zhlm.sentences("", max_length=0)
