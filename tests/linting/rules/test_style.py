import pytest

from tests.linting.rules.applying import fixed, found
from zhlm.linting import rules


def marked(source, *names, **options):
    return [one.edit.wrong for one in found(source, *names, **options)]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("先备份, 再升级; 好吗? 好!", "先备份，再升级；好吗？好！"),
        ("先備份,再升級.", "先備份，再升級。"),
        ("先关机.再开机.", "先关机。再开机。"),
        ("注意: 它依赖 Redis.", "注意：它依赖 Redis。"),
        ("先运行 `make`, 再安装", "先运行 `make`，再安装"),
        ("真的吗?!", "真的吗？！"),
        ("这一步 (可选) 很慢(约十秒).", "这一步（可选）很慢（约十秒）。"),
        ("这一步（optional)很慢", "这一步（optional）很慢"),
        ("**注意:** 先备份", "**注意：** 先备份"),
        ("地址: https://example.org", "地址： https://example.org"),
    ],
)
def test_half_width_marks_in_chinese_are_widened(source, expected):
    assert fixed(source, "half-width") == expected


@pytest.mark.parametrize(
    "source",
    [
        "共 12,000.5 元，比例 3:2，到 9:45 结束，用 g(a, b) 或 print(结果) 输出。",
        "一. 概述",
        "见图 1. 系统的结构",
        "打开 说明.md，或安装.NET 框架",
        "格式是 用户名:密码 的形式，调用 对象.方法 即可",
        "各项用,分隔，也可以用 ? 匹配",
        "写好了:) 点个赞:smile:",
        "张三. 语言学概论[M]. 北京: 某出版社, 2001.",
        "写成 {姓名,年龄} 或 [甲,乙] 或 <丙,丁>",
        "结果是 (总数 - 1) / 2，简称 (GPU)",
        "转义的\\,逗号和&#44;逗号",
        "A, B, C 三项",
        "点击（见 [${a}b](c.${a}b)）",
        "术语\n: 定义和![[图]]",
    ],
)
def test_half_width_marks_that_are_right_stay(source):
    assert marked(source, "half-width") == []


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ('他说"你好"就走了', "他说“你好”就走了"),
        ('他說"謝謝"就離開了', "他說「謝謝」就離開了"),
        ("还有很多...", "还有很多……"),
        ("等等。。。", "等等……"),
        ("完成了，。然后", "完成了。然后"),
        ("太好了！！！！！", "太好了！！！"),
        ("Channel(通道)很快", "Channel（通道）很快"),
        ("这叫”回滚“，那叫“提交“。", "这叫“回滚”，那叫“提交”。"),
        ("作者是马克.吐温", "作者是马克。吐温"),
    ],
)
def test_a_doubtful_fix_is_made_only_when_asked_for(source, expected):
    assert (fixed(source, "style"), fixed(source, "style", unsafe=True)) == (source, expected)


def test_of_two_brackets_neither_is_widened_if_one_must_stay():
    assert fixed("是否 (如 =a=) 也可用", "half-width", format="org") == "是否 (如 =a=) 也可用"


def test_a_mark_typed_twice_goes():
    assert fixed("好了。。 再见，，再见,,再见、、再见：：", "doubled") == "好了。再见，再见，再见、再见："
    assert marked("什么？！真的？？太好了！！！支持 Java、.NET 等，如 etc.，还有……——好：）", "doubled") == []


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("先备份 ，再升级。 然后 （ 可选 ） 重启", "先备份，再升级。然后（可选）重启"),
        ("用 `a` 、 `b` 和 **粗体** ，见 [甲](a) 。", "用 `a`、`b` 和 **粗体**，见 [甲](a)。"),
        ("他说 “ 你好 ” 就走，再说 “hello” 就走", "他说“你好”就走，再说 “hello” 就走"),
        ("**注意：** 先备份，见 https://example.org 。", None),
        ("第一行。  \n第二行。\nthird 行", None),
        ("| 甲。 | （乙） |\n|---|---|\n| 丙： | 丁 |", None),
        ("## 1.2 （可选）安装。 {#id}", None),
        ("姓名： 年龄： ，答案是（ ）", None),
    ],
)
def test_spaces_beside_full_width_marks_go_unless_markup_or_layout_needs_them(source, expected):
    assert fixed(source, "stray-space") == (expected or source)


@pytest.mark.parametrize(
    ("source", "lone"),
    [
        ("这一步（可选很慢。", "（"),
        ("见手册》第三章", "》"),
        ("他說「好，就走了", "「"),
        ('他说"好，就走了', '"'),
        ("（甲\n\n一\n\n二\n\n三\n\n四\n\n五\n\n好", "（"),
        ("他说“**很好**”，见（[手册](a.md)和`b`）", ""),
        ("1）备份；2）升级；a) 重启（包括：1）甲；2）乙）", ""),
        ('范围是 [0, 1) 或 (0, 1]，写好了:) 它是 Tom’s，长 5" 左右', ""),
        ("“第一段。\n\n“第二段。”", ""),
        ("（见下图![图](a.png)所示）", ""),
        ("详情(见 https://example.org/a)", ""),
        ("左括号“（”要转义", ""),
    ],
)
def test_a_quote_or_bracket_needs_its_partner(source, lone):
    assert "".join(marked(source, "unpaired")) == lone
    assert fixed(source, "unpaired", unsafe=True) == source


def test_invisible_characters_go_unless_they_do_something():
    assert fixed("请\u200b\u200b先\ufeff读\u200d说\x08明\u202a吧", "invisible") == "请先读说明吧"
    needed = "家庭👩\u200d👧，**注意。**\u200b好，断字 hy\xadphen\n\n\u200b# 不是标题\n\n阿拉伯文\u200fمرحبا"
    assert marked(needed, "invisible") == []


def test_well_known_names_get_their_capitals():
    source = "用 Typescript 和 nodejs 写，存进 MYSQL，在 MacOS 或 IOS 上看 Github Pages。"
    assert fixed(source, "name-case") == "用 TypeScript 和 Node.js 写，存进 MySQL，在 macOS 或 iOS 上看 GitHub Pages。"


@pytest.mark.parametrize(
    "source",
    [
        "先 docker run 再 pip install numpy 或 java -version",
        "见 gitlab.com、a/linux/b、me@github 和 python-dateutil",
        "输入 python 后回车，进入 redis 目录，用 mysql 命令",
        "url：要打开的地址",
        "参数 `json` 可省，json 为空时不发送",
        "类型是“html”时",
        "她喜欢 apple，用 go 表示前进",
    ],
)
def test_a_command_an_address_or_an_ordinary_word_is_no_name(source):
    assert marked(source, "name-case") == []


def test_a_term_is_spelt_as_the_project_mostly_spells_it():
    files = ["其他用户的 FooBar 很多，其他 FooBar 很少。", "其它用户的 Foobar 和 fooBar 呢？", "操作法则与做法"]
    project = rules.preferred(sum(map(rules.spellings, files), rules.spellings("")))
    assert project == {"其它": "其他", "Foobar": "FooBar"}
    assert fixed(files[1], "inconsistent", project=project, unsafe=True) == "其他用户的 FooBar 和 fooBar 呢？"
    assert fixed(files[1], "inconsistent", project=project) == files[1]
    assert marked(files[1], "inconsistent") == []


def test_a_mere_variant_never_wins_and_the_scripts_are_counted_apart():
    assert marked("模版很多，模版很大，模板很好", "inconsistent") == ["模版", "模版"]
    assert rules.preferred(rules.spellings("我们了解这个问题") + rules.spellings("我們瞭解這個問題")) == {}
    assert marked("這個帳號和那個帳號，還有別的賬號", "inconsistent") == ["賬號"]
