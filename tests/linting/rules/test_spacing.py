import pytest

from tests.linting.rules.applying import fixed


@pytest.mark.parametrize(
    ("format", "source", "expected"),
    [
        ("markdown", "用C++写3次，快20%左右", "用 C++ 写 3 次，快 20% 左右"),
        ("markdown", "在**Linux**上和**系统**Linux里", "在 **Linux** 上和**系统** Linux 里"),
        ("markdown", "见[Linux](a_(b).md)和[手册][b]2页\n\n[b]: c", "见 [Linux](a_(b).md) 和[手册][b] 2 页\n\n[b]: c"),
        ("markdown", "运行***`make`***", None),
        ("markdown", "运行<code>a</code>和<b>B</b>吧", "运行 <code>a</code> 和 <b>B</b> 吧"),
        ("markdown", "面积<sup>2</sup>和$x$和{{ a }}和注[^1]\n\n[^1]: 好", None),
        ("markdown", "打开第1章.md，联系@小明2，标签 #学习go语言", None),
        ("markdown", "见https://example.org/a?b=1", None),
        ("markdown", "## 安装Linux\n\n[上](#安装linux)", None),
        ("html", '<p title="看A">看<a href="甲a">B</a>吧</p>', '<p title="看A">看 <a href="甲a">B</a> 吧</p>'),
        ("latex", "用\\textbf{Linux}和$x$写3页\\cite{a}", "用 \\textbf{Linux} 和$x$写 3 页\\cite{a}"),
        ("rst", "用Linux\n=======\n\n写3页，用\\ ``a``\\ 吧", "用Linux\n=======\n\n写 3 页，用\\ ``a``\\ 吧"),
        ("python", 'a = "写3页"  # 写3页', 'a = "写3页"  # 写 3 页'),
    ],
)
def test_a_space_goes_between_chinese_and_latin_text_and_outside_markup(format, source, expected):
    assert fixed(source, "spacing", format=format) == (expected or source)
