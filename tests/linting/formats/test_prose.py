import subprocess
import sys

import pytest

from tests.linting.formats.documents import RIGID_RST
from tests.linting.formats.fixing import changes, fixed
from zhlm.linting import formats


@pytest.mark.parametrize(
    ("source", "wrong", "right", "expected"),
    [
        ("一**旦**担\n> 引文", "旦担", "担当", "一**担**当\n> 引文"),
        ("> 顺\n> 序", "顺序", "序顺", "> 序\n> 顺"),
        ("**注**安全", "(?<=注)", "意", "**注意**安全"),
        ("`a`**意**", "(?=意)", "注", "`a`**注意**"),
        ("注意**意**安全", "意意", "意", "注**意**安全"),
        ("[网](a)*路*", "网路", "互联网", "[互](a)*联网*"),
    ],
)
def test_an_edit_across_markup_leaves_the_markup(source, wrong, right, expected):
    assert fixed("markdown", source, wrong, right) == expected


@pytest.mark.parametrize(
    ("source", "wrong", "right"),
    [
        ("好**的**吧", "的", ""),
        ("的- 不是列表", "的", ""),
        ("[甲]的(乙)", "的", ""),
        ("星号", "星号", "*"),
        ("&#34013;球", "蓝", "篮"),
    ],
)
def test_an_edit_that_could_change_the_markup_is_offered_but_not_made(source, wrong, right):
    (change,) = changes("markdown", source, wrong, right)
    assert change.held and change.replacements


@pytest.mark.parametrize(("wrong", "right"), [("你你", "你"), ("你(?=你)", ""), ("(?<=你)你", ""), ("(?<=等你)", "的")])
def test_no_word_is_dropped_or_added_where_lines_were_joined(wrong, right):
    lines = "我一直在等你\n你为什么不来"
    assert [change.held for change in changes("markdown", lines, wrong, right)] == ["a sentence may end with its line"]
    assert changes("srt", f"1\n00:00:01,000 --> 00:00:02,000\n{lines}", wrong, right) == [None]
    assert not any(change.held for change in changes("markdown", lines.replace("\n", ""), wrong, right))


def test_subtitles_with_doubled_returns():
    assert formats.named("srt").parse("1\r\r\n00:00:01,000 --> 00:00:02,000\r\r\n甲\r\r\n乙").text == "甲乙\n"


def test_invisible_characters_are_left_out_and_noted():
    prose = formats.TEXT.parse("甲\u200b\u200b乙👩\u200d👧")
    assert (prose.text, prose.invisible) == ("甲乙👩\u200d👧\n", [(1, 1), (1, 2)])


def test_nothing_is_fixed_in_a_kind_of_file_that_is_not_known():
    prose = formats.UNKNOWN.parse("-蓝球\n+足球")
    assert prose.change(1, 2, "篮").held == "zhlm does not know this kind of file"


@pytest.mark.parametrize(
    ("names", "has_prose"),
    [
        ("a.RTF a.pdf a.pptx a.doc a.xlsx", True),
        ("~$a.docx ._a.md ~$a.pptx package-lock.json uv.lock a.png a.mp4 a.min.js .env.local", False),
        ("a.md a.docx clock.json a.patch", None),
    ],
)
def test_files_that_are_not_read(names, has_prose):
    assert {getattr(formats.unread(name), "has_prose", None) for name in names.split()} == {has_prose}


def test_plain_text_has_no_markup_to_spare():
    assert fixed("text", "*的*星号", "的|星号", "") == "**"


def test_an_edit_that_takes_in_code_is_dropped():
    assert changes("markdown", "甲`a`乙", "甲.乙", "丙") == [None]


def test_the_change_spans_the_whole_edit():
    (change,) = changes("markdown", "一场**蓝**球", "蓝球", "篮球")
    assert (change.start, change.end, change.replacements) == (4, 8, ((4, 5, "篮"),))


def test_titles_and_tables_of_restructuredtext_keep_their_shape():
    title, *tables = RIGID_RST
    assert fixed("rst", title, "蓝", "蓝色") == title and "蓝" not in fixed("rst", title, "蓝", "")
    assert all(fixed("rst", table, "蓝", right) == table for table in tables for right in ("", "蓝色"))


@pytest.mark.parametrize(
    ("name", "source", "wrong", "right"),
    [
        ("org", "用 =a=,再看", ",", "，"),
        ("org", "好， *粗* 字", "(?<=，) ", ""),
        ("asciidoc", "见： https://a.org[甲]", " ", ""),
        ("asciidoc", "用`a`写", "(?<=用)", " "),
        ("typst", "见 @a，好", "(?=，)", "的"),
    ],
)
def test_what_borders_markup_is_left_where_it_decides_the_markup(name, source, wrong, right):
    assert [change.held for change in changes(name, source, wrong, right)] == [
        "the markup beside it would be read differently"
    ]


def test_a_title_may_be_fixed_when_links_go_to_its_label():
    title = "蓝球\n====\n\n见 :ref:`蓝球`。"
    assert fixed("rst", title, "蓝", "篮") == title
    assert fixed("rst", f".. _蓝球:\n\n{title}", "蓝", "篮") == f".. _蓝球:\n\n{title.replace('蓝', '篮', 1)}"


def test_no_directive_reads_a_file(tmp_path):
    (tmp_path / "a").write_text("别处的文字", "utf-8")
    assert formats.named("rst").parse(f".. include:: {tmp_path / 'a'}\n\n正文").text == "正文\n"


def test_nesting_too_deep_to_read_is_named():
    with pytest.raises(ValueError, match="nested too deeply"):
        formats.named("rst").parse("- " * 2000 + "正文")


@pytest.mark.parametrize(
    ("name", "before", "comment", "after"),
    [
        ("text", "正文 ", "zhlm: off", "\n"),
        ("markdown", "`<!-- zhlm: on -->` 正文 ", "<!-- zhlm: off -->", "\n\n    <!-- zhlm: on -->"),
        ("markdown", "- 正文\n\n  ", "<!--\n  zhlm: off\n  -->", "\n正文"),
        ("markdown", "", "[//]: # (zhlm: off)", "\n"),
        ("markdown", "正文", "{# zhlm: off #}", ""),
        ("mdx", "正文", "{/* zhlm: off */}", "正文"),
        ("mdx", "正文", "<!-- zhlm: off -->", "正文"),
        ("html", "<p>zhlm: on\r\n", "<!-- zhlm: off -->", "</p>"),
        ("rst", "zhlm: on\n\n", ".. zhlm: off", "\n\n正文"),
        ("latex", "5\\% zhlm: on ", "% zhlm: off", "\r\n正文"),
        ("asciidoc", "----\n// zhlm: on\n----\n", "// zhlm: off", "\n正文"),
        ("org", "正文 # zhlm: on\n", "# zhlm: off", "\r\n正文"),
        ("typst", "`// zhlm: on` 正文 ", "// zhlm: off", "\n正文"),
        ("typst", "#f(a, ", "/* zhlm: off */", "[正文])"),
        ("ass", "[Events]\n", "; zhlm: off", "\n"),
        ("ass", "Dialogue: 0,0,0,a,,0,0,0,,正文", "{zhlm: off}", "\n"),
        ("po", "", '# zhlm: off\nmsgid "a"', '\nmsgstr "# zhlm: on"'),
        ("srt", "1\n00:00:01,000 --> 00:00:02,000\n正文", "{zhlm: off}", ""),
        ("vtt", "WEBVTT\n\n", "NOTE zhlm: off\n\n00:01.000 --> 00:02.000", "\n正文"),
        ("python", "a = '# zhlm: on 正文'\r\nb = 1  ", "# zhlm: off", "\r\n"),
        ("c", "// 正文\n", "/* zhlm: off */", "\n"),
        ("yaml", "a: 正文 ", "# zhlm: off", "\n"),
    ],
)
def test_comments(name, before, comment, after):
    source = before + comment + after
    found = [source[start:end] for start, end in formats.named(name).parse(source).comments]
    assert [text for text in found if "zhlm:" in text] == [comment]


def test_finding_a_format():
    names = ["a/README.MD", "CMakeLists.txt", "a.txt", "a.yml"]
    assert [formats.for_file(name).name for name in names] == ["markdown", "cmake", "text", "yaml"]
    assert formats.for_file("a.png") is None and formats.named("typescriptreact").name == "tsx"
    with pytest.raises(ValueError, match=r"no format 'word'\. Choose from text, markdown"):
        formats.named("word")


def test_every_language_has_its_lexer():
    samples = ["# 注释", "/* 注释 */", "-- 注释", ":: 注释", "<?php # 注释"]
    for kind in formats.FORMATS:
        if kind.module == "code":
            assert any(kind.parse(sample).comments for sample in samples), kind.name


def test_no_parser_is_imported_before_its_first_use():
    code = "import sys; from zhlm.linting import formats; formats.TEXT.parse('a'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "zhlm.linting.formats.text" in loaded and not {
        "pyromark",
        "docutils",
        "pygments",
        "pylatexenc",
        "tree_sitter",
    } & {*loaded}
