"""Turns of speech that look like slips are spared, and the slips that they look like are not."""

import re

import pytest

import zhlm
from zhlm.correction.protocols import Candidate
from zhlm.correction.zh.intended import is_intended


def spared(marked):
    before, wrong, right, after = re.fullmatch(r"(.*)\[(.*)>(.*)\](.*)", marked).groups()
    edit = Candidate(len(before), len(before + wrong), right, "other", 0.9, -3, 3)
    return is_intended(before + wrong + after, edit)


@pytest.mark.parametrize(
    "marked",
    [
        "差评[差评>]！",
        "这家的汤非常[非常>]咸",
        "那是很久[很久>]以前的事",
        "送得也太晚了[太晚了>]，下次不点了",
        "好吃[好吃>]就是有点贵",
        "我看着[看着>]就睡着了",
        "分量太[太>]少了",
        "快点吧快[点吧快>]点吧！",
        "请对不合格[的>地]予以退回",
        "[订>顶]酒店",
        "你明天[在>再]不在家",
        "不知道对不[对>队]",
        "我[哪>那]有时间管这个？",
        "他比照片上看[的>得]还年轻",
        "警方对此进行了深入[的>地]调查。",
    ],
)
def test_a_turn_of_speech_is_spared(marked):
    assert spared(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "你可以[可以>]修改这个文件",
        "这是最常用的[的>]方法",
        "它是一种数据结构[结构>]，支持插入",
        "脚本不能直接[直接>]执行",
        "我[哪>那]时候还小。",
        "他比我跑[的>得]快",
        "警方深入[的>地]调查了此事。",
    ],
)
def test_a_slip_is_not(marked):
    assert not spared(marked)


def test_no_threshold_deletes_emphasis():
    text = "外卖太慢了太慢了，我真的真的等了很久很久。"
    eager = zhlm.Corrector(threshold=0.05)
    assert not [edit for edit in eager(text).edits + eager.document(text).edits if edit.kind == "extra"]
