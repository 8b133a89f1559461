import json
import stat
import subprocess
from html.parser import HTMLParser
from pathlib import Path

import pytest
from click.testing import CliRunner

import zhlm
from tests.samples import SAVED_AS, save
from zhlm.cli import cli
from zhlm.linting import reports
from zhlm.linting.documents import Document

WRONG = ["第一行没有问题。", "我们明天去看蓝球比赛，请大家注意意安全。"]
RIGHT = ["第一行没有问题。", "我们明天去看篮球比赛，请大家注意安全。"]


@pytest.fixture
def check(tmp_path, monkeypatch):
    """Run the command in this process, which has the model loaded."""
    monkeypatch.chdir(tmp_path)

    def check(*arguments, status=1, stdin=None):
        result = CliRunner().invoke(cli, ["check", *arguments], input=stdin, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return check


def places(result):
    return [(f["file"], f["line"], f["column"]) for f in map(json.loads, result.stdout.splitlines())]


def test_findings_and_exit_codes(check):
    save(Path("good.txt"), RIGHT), save(Path("bad.txt"), WRONG)
    assert check("good.txt", status=0).output == ""
    assert check().stdout.startswith("bad.txt:2:7: 蓝 -> 篮 (0.")
    result = check("missing.txt", "bad.txt", status=2)
    assert "missing.txt: No such file" in result.stderr and "bad.txt:2:17: 意 -> ∅" in result.stdout


def test_folders_gitignore_and_binaries(check):
    for name in ("a.txt", "build/b.txt", "docs/c.log", "docs/keep.log", "docs/old/d.txt", ".git/e"):
        Path(name).parent.mkdir(exist_ok=True, parents=True)
        save(Path(name), ["蓝球比赛"])
    save(Path(".gitignore"), ["build/", "*.log"]), save(Path("docs/.gitignore"), ["!keep.log", "/old"])
    Path("docs/photo.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(99) + "蓝球比赛".encode())
    assert [file for file, _, _ in places(check("--json"))] == ["a.txt", "docs/keep.log"]
    assert [file for file, _, _ in places(check("--json", "docs", "build/b.txt"))] == ["docs/keep.log", "build/b.txt"]


def test_markdown_code_urls_and_front_matter_are_skipped(check):
    text = """---
title: 蓝球比赛
---
# 蓝球比赛

```text
蓝球比赛
```

    蓝球比赛

- 看`蓝球比赛`和``a ` 蓝球比赛``，[蓝球比赛](蓝球比赛.md)，https://example.com/蓝球比赛
  ~~~
  蓝球比赛
  ~~~
<img alt="蓝球比赛"><code>蓝球比赛</code>
"""
    Path("a.md").write_text(text, "utf-8")
    assert places(check("--json")) == [("a.md", 4, 3), ("a.md", 12, 25)]


def test_a_wrapped_line_is_read_on(check):
    save(Path("a.txt"), ["这个周末天气不错，学校的操场上来了很多同学和老师，大家都在看蓝", "球比赛。"], end="\r\n")
    assert places(check("--json")) == [("a.txt", 1, 31)]


@pytest.mark.parametrize(("encoding", "end"), [*SAVED_AS, ("utf-16-be", "\r")])
def test_fix_changes_nothing_but_the_errors(check, encoding, end):
    mark = "\ufeff" * (encoding == "utf-16-be")
    real = save(Path("real.txt"), [mark + WRONG[0], WRONG[1]], encoding, end)
    real.chmod(0o640)
    Path("link.txt").symlink_to(real)
    assert places(check("--fix", "--json", "link.txt", status=0)) == [("link.txt", 2, 7), ("link.txt", 2, 17)]
    assert real.read_bytes() == save(Path("right"), [mark + RIGHT[0], RIGHT[1]], encoding, end).read_bytes()
    assert Path("link.txt").is_symlink() and stat.S_IMODE(real.stat().st_mode) == 0o640


def test_a_fix_that_the_encoding_cannot_hold(check):
    before = save(Path("a.txt"), WRONG, "gbk").read_bytes()
    save(Path("r.tsv"), ["安全\t安全🙂"])
    assert "gbk cannot hold" in check("--fix", "--replacements", "r.tsv", "a.txt", status=2).stderr
    assert Path("a.txt").read_bytes() == before


def test_a_file_that_changed_meanwhile_is_kept(tmp_path):
    document = Document(save(tmp_path / "a.txt", WRONG), None)
    save(tmp_path / "a.txt", ["新的内容"])
    with pytest.raises(ValueError, match="changed while"):
        document.fix([finding.edit for finding in document.findings(zhlm.Corrector())])
    assert (tmp_path / "a.txt").read_text("utf-8") == "新的内容\n"


@pytest.mark.parametrize(
    ("answers", "line", "status"),
    [
        ("n\nwhat\ny\n", "蓝球比赛，请大家注意安全", 1),
        ("a\n", "篮球比赛，请大家注意安全", 0),
        ("y\n", "篮球比赛，请大家注意意", 1),
    ],
)
def test_interactive(check, answers, line, status):
    save(Path("a.txt"), WRONG)
    check("--interactive", stdin=answers, status=status)
    assert line in Path("a.txt").read_text("utf-8")


def test_the_diff_applies(check):
    Path("a b.txt").write_bytes("\r\n".join(WRONG).encode("utf-8-sig"))
    subprocess.run(["git", "apply", "-p0", "--whitespace=nowarn"], input=check("--diff").stdout_bytes, check=True)
    assert Path("a b.txt").read_bytes() == "\r\n".join(RIGHT).encode("utf-8-sig")


def test_users_text_stays_text(check):
    save(Path("<b>.txt"), ["<script>\x1b[2J\u202e，蓝球比赛</td>"])
    check("--html", "report.html")
    tags, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, _: tags.append(tag)
    parser.feed(page := Path("report.html").read_text("utf-8"))
    assert "<del>蓝</del><ins>篮</ins>" in page and not {"script", "b", "link", "img"} & set(tags)
    shown = reports.as_line(Document(Path("<b>.txt"), None).findings(zhlm.Corrector())[0], terminal=True)
    assert "\\x1b[2J\\u202e" in shown and "\x1b[31m" in shown


def test_settings(check):
    Path("docs").mkdir()
    save(Path("docs/a.txt"), WRONG), save(Path("docs/old.txt"), WRONG)
    settings = ["[tool.zhlm]", 'protect = ["蓝球"]', 'exclude = ["docs/old.txt", "*.toml"]']
    save(Path("pyproject.toml"), settings, "utf-8-sig", "\r\n")
    assert places(check("--json")) == [("docs/a.txt", 2, 17)]
    check("docs/old.txt", status=0)
    save(Path("pyproject.toml"), [*settings, "threshold = 1"])
    check(status=0), check("--threshold", "0.5")
    save(Path("pyproject.toml"), [*settings, "treshold = 1"])
    assert "no setting 'treshold'" in check(status=2).stderr
