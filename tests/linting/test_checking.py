import pytest

import zhlm
from tests.linting.projects import BALL, MEETING, places, write
from tests.linting.stub import Stub
from zhlm.correction.results import Edit, apply
from zhlm.linting import formats, words
from zhlm.linting.checking import Checker
from zhlm.linting.settings import Settings


def test_a_program_gets_what_the_command_reports(check):
    text = f"\ufeff# 通知\r\n\r\n`{BALL}` 明天的**会**义改到下午举行。\r\n\r\n> 明天下午学校有一场蓝\r\n> 球比赛。"
    write({"a.md": text})
    found = zhlm.check(text, format="markdown")
    assert [("a.md", finding.line, finding.column) for finding in found] == places(check("--json"))
    assert [(finding.word, finding.suggestion) for finding in found] == [("会义", "会议"), ("蓝球", "篮球")]
    assert apply(text, [finding.edit for finding in found]) == text.replace("义", "议").replace("蓝\r", "篮\r")


def test_an_edit_across_markup_keeps_the_markup():
    text, corrector = "请打开**帐**好设置。", zhlm.Corrector(replacements={"帐好": "账号"}, threshold=1)
    (finding,) = zhlm.check(text, format="md", corrector=corrector)
    assert finding.word == "帐好" and apply(text, [finding.edit]) == "请打开**账**号设置。"


def test_rules_join_the_corrector_and_can_be_silenced(stub):
    text = "看蓝球。。\n\n好，，走 <!-- zhlm: ignore -->\n\n在Linux上听豆瓣FM（见下。"
    checker = Checker(Settings(select=("style", "spacing"), protect=("豆瓣FM",)))
    found = [(one.edit.kind, one.fix) for one in checker.check(text, formats.named("markdown"))]
    assert found == [
        ("homophone", "safe"),
        ("doubled", "safe"),
        *[("missing-space", "safe")] * 2,
        ("unpaired", "absent"),
    ]
    assert len(zhlm.check(text, format="markdown")) == 1


def test_a_rule_gives_way_to_a_misspelling(stub):
    corrector = Stub(replacements={"在Linux": "于Linux系统"})
    found = zhlm.check("在Linux，，好", select=["spacing", "doubled"], corrector=corrector)
    assert [finding.edit.kind for finding in found] == ["replacement", "doubled"]


def test_english():
    (finding,) = zhlm.check("x = 1  # Teh end\n", format="python", corrector=zhlm.Corrector(language="en"))
    assert (finding.column, finding.word, finding.suggestion) == (10, "Teh", "The")


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"text": b""}, TypeError, "must be a str"),
        ({"text": "", "format": "markdwn"}, ValueError, "markdown"),
        ({"text": "", "format": "docx"}, ValueError, "not text"),
        ({"text": "", "corrector": "law.zhlm"}, TypeError, "must be a Corrector"),
    ],
)
def test_bad_arguments(arguments, error, message):
    with pytest.raises(error, match=message):
        zhlm.check(**arguments)


@pytest.mark.parametrize(
    ("before", "wrong", "right", "after", "word", "phrase"),
    [
        ("明天的会", "义", "议", "取消了", "会义", "会义"),
        ("请大家注意", "意", "", "安全", "注意意", "注意意"),
        ("请大家", "注", "", "注意安全", "注注意", "注注意"),
        ("我们去图", "", "书", "馆看书", "图馆", "图馆"),
        ("这个问", "很题", "题很", "难", "问很题", "问很题"),
        ("他高兴", "的", "地", "笑了", "的", "高兴的笑"),
        ("ａ", "在", "再", "，", "在", "在"),
    ],
)
def test_the_whole_word(before, wrong, right, after, word, phrase):
    edit = Edit(len(before), len(before + wrong), wrong, right, 1.0, "other")
    found = words.around(before + wrong + after, edit)
    assert (found.before + wrong + found.after, found.phrase) == (word, phrase)


@pytest.mark.parametrize(
    ("format", "comment", "prose"),
    [
        ("markdown", "<!-- {} -->", "{}"),
        ("html", "<!-- {} -->", "<p>{}</p>"),
        ("latex", "% {}", "{}"),
        ("python", "# {}", 'x = "{}"'),
        ("javascript", "/* {} */", 'x = "{}";'),
        ("yaml", "# {}", "- {}"),
        ("text", "{}", "{}"),
    ],
)
def test_comments_silence(stub, format, comment, prose):
    def say(directive):
        return comment.format(f"zhlm: {directive}")

    wrong = prose.format(MEETING)
    blocks = [wrong, f"{wrong} {say('ignore')}", wrong, say("ignore-next-line"), wrong, wrong]
    blocks += [say("on"), say("off"), wrong, say("off"), say("on"), wrong, say("offer"), wrong, say("off"), wrong]
    found = zhlm.check("\n\n".join(blocks) + "\n", format=format)
    assert [finding.line // 2 for finding in found] == [0, 2, 5, 11, 13]


@pytest.mark.parametrize(
    ("format", "head", "entry"),
    [
        ("po", "# zhlm: ignore-next-line\n", 'msgid "a"\nmsgstr ""\n"{0}"\n"{0}"\n\n'),
        ("vtt", "WEBVTT\n\nNOTE zhlm: ignore-next-line\n\n", "00:01.000 --> 00:02.000\n{0}\n{0}\n\n"),
    ],
)
def test_the_next_line_is_a_whole_translation_or_cue(stub, format, head, entry):
    found = zhlm.check(head + entry.format(MEETING) + entry.format(BALL), format=format)
    assert [finding.word for finding in found] == ["蓝球", "蓝球"]


@pytest.mark.parametrize(
    ("format", "text"), [("markdown", "`<!-- zhlm: off -->`\n\n{}"), ("python", 'x = "zhlm: off"\n# {}')]
)
def test_only_a_comment_silences(stub, format, text):
    assert len(zhlm.check(text.format(MEETING), format=format)) == 1
