from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import zhlm
from tests.samples import CLEAN, odd_text
from zhlm.correction.corrector import for_editing
from zhlm.correction.results import apply
from zhlm.correction.zh import habitual
from zhlm.correction.zh.model import knowledge

TERM = [
    "蓝球是我们内部开发的一个任务调度工具。",
    "你可以在设置页面里打开蓝球的日志。",
    "每个团队都有自己的蓝球账号。",
    "升级蓝球之前请先备份数据。",
    "蓝球会在每天凌晨清理过期的任务。",
    "如果蓝球没有响应，请联系管理员。",
    "新版蓝球支持按标签筛选。",
]
SLOPPY = ["我们己经把材料交给老师了。", "祝大家身体建康。", "请大家注意意安全。", "这个问题必须尽快决解。"]


def confidence(lines, wrong):
    edits = zhlm.Corrector(threshold=0.01).document("\n".join(lines)).edits
    return max((edit.confidence for edit in edits if edit.wrong == wrong), default=0)


def test_a_short_text_is_corrected():
    assert zhlm.Corrector().document("蓝球比赛").text == "篮球比赛"


def test_a_sloppy_text_is_corrected_throughout():
    assert len(zhlm.Corrector().document("\r\n\r\n".join(SLOPPY)).edits) == len(SLOPPY)


def test_a_plain_error_is_found_in_a_clean_document():
    result = zhlm.Corrector().document("\n".join([*CLEAN, "明天的会义改到下午举行。"]))
    assert [(edit.wrong, edit.right) for edit in result.edits] == [("义", "议")]


def test_the_same_edit_counts_for_less_in_a_clean_document():
    line = "明天的会义改到下午举行。"
    assert confidence([*CLEAN, line], "义") < confidence([line], "义")
    assert confidence([*CLEAN, line], "义") < confidence([*CLEAN, *SLOPPY, line], "义")


def test_a_spelling_used_again_and_again_is_a_term():
    assert max(confidence([line], "蓝") for line in TERM) > 0.8
    assert not zhlm.Corrector().document("\n".join(TERM)).edits


def test_copies_of_one_faulty_line_are_no_evidence():
    assert zhlm.Corrector().document("明天有蓝球比赛。\n" * 50).text == "明天有篮球比赛。\n" * 50


def test_the_users_rules_hold():
    corrector = zhlm.Corrector(protect=["蓝球"], replacements={"帐号": "账号"}, ignore=["extra"])
    assert (
        corrector.document("蓝球比赛的帐号\n请大家注意意安全。\n人工只能").text
        == "蓝球比赛的账号\n请大家注意意安全。\n人工智能"
    )


@pytest.mark.parametrize("channel", ["learned", "simple"])
@given(
    st.lists(st.one_of(odd_text, st.sampled_from([*SLOPPY, "\n", "\r\n", "學校的藍球比賽"])), max_size=8).map("".join)
)
def test_edits_fit_the_text(channel, text):
    result = zhlm.Corrector(threshold=0.05, channel=channel).document(text)
    assert apply(text, result.edits) == result.text
    assert all(text[e.start : e.end] == e.wrong != e.right and 0.05 <= e.confidence <= 1 for e in result.edits)


def test_an_editor_gets_the_same_results():
    corrector = zhlm.Corrector()
    again = for_editing(corrector)
    for lines in (CLEAN + SLOPPY, SLOPPY[1:] + CLEAN, TERM[:1], TERM, CLEAN + SLOPPY):
        assert again("\n".join(lines)) == corrector.document("\n".join(lines))


def test_a_misspelt_common_word_is_wrong_however_often_it_is_written():
    lines = [
        "请按装最新的驱动程序。",
        "按装过程大约需要十分钟。",
        "如果按装失败，请重新启动电脑。",
        "软件默认按装在系统盘。",
        "卸载以后可以重新按装。",
    ]
    assert zhlm.Corrector().document(text := "\n".join(lines)).text == text.replace("按装", "安装")


def test_a_habitual_typo_is_as_wrong_in_a_clean_document_as_alone():
    forms, meant = knowledge().habitual
    assert meant[forms.get("跟目录")] == "根目录"
    line = "把它放在项目的跟目录下。"
    assert confidence([*CLEAN, line], "跟") == confidence([line], "跟") >= habitual.CONFIDENCE
    assert not zhlm.Corrector(protect=["跟目录"]).document(line).edits
    assert not zhlm.correct("这个问题跟目录结构没有关系。").edits


def test_only_confident_edits_of_well_known_kinds_are_safe():
    corrector = zhlm.Corrector()
    (edit,) = corrector.document("明天的会义改到下午举行。").edits
    assert corrector.is_safe(edit) and corrector.is_safe(replace(edit, kind="replacement"))
    assert not corrector.is_safe(replace(edit, confidence=0.8)) and not corrector.is_safe(replace(edit, kind="missing"))
    assert not zhlm.Corrector(channel="simple").is_safe(edit)
