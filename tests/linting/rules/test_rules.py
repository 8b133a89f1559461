import json
import random
import re
from pathlib import Path

import pytest

import zhlm
from tests.linting.rules.applying import fixed, found, structure
from zhlm.linting import rules

WRONG, RIGHT = "先装好github工具,再运行。。", "先装好 GitHub 工具，再运行。"
FILLERS = [
    "装,",
    "装。 ",
    "装 ，好",
    "(装)",
    "用github",
    "A好",
    "好A",
    "好。。",
    "好:",
    "好.",
    "好\u200b的",
    "好!",
    " (好) ",
    "好",
]


def settled(source, **options):
    while source != (source := fixed(source, **options)):
        pass
    return source


def test_groups_and_kinds_are_selected_by_name():
    assert rules.selected(["spacing", "unpaired"]) == {"missing-space", "unpaired"}
    with pytest.raises(ValueError, match=r"no rule or group 'styles'\. Choose from style, spacing"):
        rules.selected(["styles"])


@pytest.mark.parametrize("page", ["rules.md", "zh/rules.md"])
def test_each_rule_has_a_line_in_the_manual(page):
    text = (Path(__file__).parents[3] / "docs" / page).read_text("utf-8")
    assert re.findall(r"(?m)^\| `([a-z-]+)` \| ([a-z]+) \|", text) == [(r.kind, r.group) for r in rules.RULES.values()]


@pytest.mark.parametrize(
    ("format", "frame"),
    [
        ("text", "{}\r\n"),
        ("markdown", "> - {}\n\n```sh\n# 装好,再运行\n```"),
        ("html", "<p>{}</p><pre>装好,再运行</pre>"),
        ("latex", "\\section{{引言}}\n{}\n\\label{{甲a,乙}}"),
        ("rst", "例如::\n\n    装好,再运行\n\n{}\n"),
        ("asciidoc", "{}\n\n----\n装好,再运行\n----\n"),
        ("org", "{}\n\n见 =a=, 再运行\n"),
        ("typst", "{}\n\n#f(甲a,乙)\n"),
        ("python", "f('装好,再运行')  # {}\n# 名字 = g(甲,乙)\n# TODO: 改名\n"),
        ("srt", "1\n00:00:01,000 --> 00:00:02,000\n{}\n"),
        ("ass", "[Events]\nFormat: Layer, Name, Text\nDialogue: 0,小王A,{}\n"),
    ],
)
def test_the_rules_change_only_the_prose_of_each_format(format, frame):
    assert fixed(frame.format(WRONG), format=format) == frame.format(RIGHT)


@pytest.mark.parametrize(
    ("format", "source"),
    [
        ("markdown", "The word 你好, which means hello, is on github (recieve it)."),
        ("markdown", "# 環境構築(準備)\n\nこのツールはgithubで公開されています,使ってください。 本当に。。"),
        ("markdown", "github에서 漢字를 봅니다, 좋아요."),
        ("text", "姓名,城市\n小王A,北京\n"),
        ("csv", "先装好,再运行\n"),
    ],
)
def test_other_languages_and_data_are_left_alone(format, source):
    assert found(source, format=format) == []


def test_findings_are_shown_with_their_neighbours(stub):
    findings = zhlm.check("在Linux上装好,再运行（吧", select=["style", "spacing"])
    assert [(one.word, one.suggestion, one.fix) for one in findings] == [
        ("在Linux", "在 Linux", "safe"),
        ("Linux上装", "Linux 上装", "safe"),
        ("装好,再运", "装好，再运", "safe"),
        ("运行（吧", "运行（吧", "absent"),
    ]


def test_fixing_changes_the_structure_of_no_example_of_the_commonmark_spec(data):
    lines, choose = (data / "formats/commonmark.jsonl").read_text("utf-8").splitlines(), random.Random(0).choice
    sources = [re.sub("foo|bar|baz", lambda _: choose(FILLERS), json.loads(line)["markdown"]) for line in lines]
    changed = [(source, result) for source in sources if (result := settled(source, unsafe=True)) != source]
    assert len(changed) > 200
    assert [source for source, result in changed if structure(source) != structure(result)] == []
