import json
import re

import pytest
from markdown_it import MarkdownIt

from tests.linting.formats.fixing import applied, changes, fixed
from zhlm.linting import formats
from zhlm.linting.formats.links import lead

JUDGE = MarkdownIt("commonmark")


def shape(tokens):
    """Return all of a document but its prose, as another parser sees it."""
    return [
        (
            token.type,
            token.attrs,
            token.info,
            token.content if token.type in ("code_inline", "code_block", "fence", "html_inline") else "",
            re.findall(
                r"(?s)<(?:pre|script|style|textarea).*?(?:</(?:pre|script|style|textarea)>|$)|<[^>]*>", token.content
            )
            if token.type == "html_block"
            else shape(token.children or []),
        )
        for token in tokens
    ]


@pytest.mark.parametrize(("word", "wrong", "right"), [("蓝球", "蓝", "篮"), ("蓝", "蓝", ""), ("蓝球", "球", "球赛")])
def test_fixing_damages_no_example_of_the_commonmark_spec(data, word, wrong, right):
    lines = (data / "formats/commonmark.jsonl").read_text("utf-8").splitlines()
    sources = [json.loads(line)["markdown"].replace("foo", word).replace("bar", f"看{word}") for line in lines]
    results = [(source, fixed("markdown", source, wrong, right)) for source in sources]
    changed = [(source, result) for source, result in results if result != source]
    assert len(changed) > 150
    assert [source for source, result in changed if shape(JUDGE.parse(source)) != shape(JUDGE.parse(result))] == []


@pytest.mark.parametrize(
    "front", ["---\nslug: 蓝球\n---", "---\n\na: 蓝球\n...", '+++\na = "蓝球"\n+++', '{\n"a": "蓝球"\n}']
)
def test_front_matter_is_left_out(front):
    assert formats.named("markdown").parse(f"{front}\n正文").text == "正文\n"


@pytest.mark.parametrize(
    "front",
    [
        "---\ntitle: 蓝球 # 栏球\nslug: 栏球\nmenu:\n  title: 栏球\ndescription: >-\n  一场蓝\n  球\ntags: [栏球]\n---",
        '---\ntitle: \'"蓝球"\'\ndescription: "栏\\n球，蓝球"\nkeys: |\n  title: 栏球\n---',
        "+++\ntitle = \"蓝球\"\nslug = \"栏球\"\ndescription = '''\n蓝球'''\n[menu]\ntitle = \"栏球\"\n+++",
        '{\n  "title": "蓝球",\n  "url": "栏球", "description": "蓝球"\n}',
        "---\n蓝球\n\n---",
    ],
)
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_the_title_and_description_in_front_matter_are_prose(front, end):
    source = f"{front}\n蓝球".replace("\n", end)
    assert fixed("markdown", source, "[蓝栏]球", "篮球") == source.replace("蓝", "篮")


def test_a_comment_in_fenced_code_keeps_its_width_and_switches_nothing_off():
    source = "```python\n# zhlm: off\na = 1  # 蓝球\n```\n"
    assert fixed("markdown", source, "蓝", "蓝色") == source
    comments = formats.named("markdown").parse(source).comments
    assert [source[start:end] for start, end in comments] == ["# 蓝球"]


def test_rules_further_down_are_not_front_matter():
    assert formats.named("markdown").parse("甲\n\n---\n乙\n---\n").text == "甲\n乙\n"


def test_code_is_one_word_of_its_sentence():
    assert formats.named("markdown").parse("先运行`ls -l`再\n看[结果](a)。").text == "先运行ａ再看结果。\n"


@pytest.mark.parametrize(
    ("heading", "address"),
    [
        ("## 蓝球比赛", "#蓝球比赛"),
        ("## 1. 蓝球 `api`，比赛 🏀", "#1-%E8%93%9D%E7%90%83-api比赛-"),
        ("[蓝球](看.md)比赛\n===", "#蓝球比赛-1"),
        ("<h2>蓝球比赛</h2>", "<#蓝球 比赛>"),
        ("# 蓝球比赛", "#/guide?id=蓝球比赛"),
        ("# 蓝球比赛", "#lan-qiu-bi-sai"),
        ("# 2. 重庆女子蓝球 API", "#2-chongqing-nu-zi-lan-qiu-api_1"),
        ("# 重庆女子蓝球", "#zhòng-qìng-nǚ-zǐ-lán-qiú"),
    ],
)
def test_a_heading_is_fixed_unless_a_link_leads_to_it(heading, address):
    assert "篮球" in fixed("markdown", f"[看](#别处)[看](#lan-qiu)\n\n{heading}", "蓝", "篮")
    (change,) = changes("markdown", f"[看]({address})\n\n{heading}", "蓝", "篮")
    assert change.held == "a link leads to this heading"


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("markdown", "[看](a.md#蓝球比赛)"),
        ("markdown", "[看](a.md#lan-qiu-bi-sai)"),
        ("markdown", "{ref}`看 <a:蓝球比赛>`"),
        ("markdown", "[[a#蓝球比赛|看]]"),
        ("markdown", '[看]({{< ref "a#蓝球比赛" >}})'),
        ("markdown", "见 https://a.org/b#蓝球比赛，还有别的。"),
        ("mdx", '<Link to="/a#蓝球比赛" />'),
        ("html", "<a href=a.html#蓝球比赛>"),
        ("rst", ":ref:`看 <a:蓝球比赛>`"),
        ("yaml", "nav: a.md#%E8%93%9D%E7%90%83%E6%AF%94%E8%B5%9B"),
    ],
)
def test_links_from_other_files_meet_the_heading(name, source):
    (change,) = changes("markdown", "# 蓝球比赛", "蓝", "篮")
    assert not change.held and lead(formats.named(name).parse(source).links, change.anchors)


def test_a_link_within_one_file_holds_no_heading_of_another():
    assert not any(formats.named("markdown").parse("[看](#蓝球比赛)").links)


def test_english():
    source = "Run `teh` on **teh** [teh](teh)\nfile, [here](#teh-end).\n\n# Teh end\n"
    assert formats.named("markdown").parse(source, "en").text == "Run ａ on teh teh file, here.\nTeh end\n"
    found = changes("markdown", source, "(?<=[tT])eh", "he", "en")
    assert applied(source, found) == "Run `teh` on **the** [the](teh)\nfile, [here](#teh-end).\n\n# Teh end\n"
    assert fixed("python", "teh = 'teh'  # teh", "teh", "the", "en") == "teh = 'teh'  # the"


@pytest.mark.parametrize("fence", ["```", "~~~"])
def test_a_tab_may_follow_a_closing_fence(fence):
    source = f"{fence}\n栏球\n{fence} \t\n蓝球\n\n{fence}\n栏球\n{fence}\n"
    assert fixed("markdown", source, "[蓝栏]", "篮") == source.replace("蓝", "篮")


def test_the_metadata_of_a_myst_cell_is_not_prose():
    source = '蓝球\n\n+++ {"tags": ["栏球"]}\n\n蓝球\n+++{"a": "栏球"}\nC+++蓝球\n'
    assert fixed("markdown", source, "[蓝栏]", "篮") == source.replace("蓝", "篮")
