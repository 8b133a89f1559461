import difflib
import json
import os
import re
import subprocess
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote

import jsonschema
import pytest
from click import unstyle
from hypothesis import given
from hypothesis import strategies as st

import zhlm
from tests.linting.projects import BALL, MEETING, read, write
from zhlm.correction.results import KINDS, Edit, apply
from zhlm.io.files import Whole
from zhlm.io.table import display_width
from zhlm.linting import formats, kinds
from zhlm.linting.documents import Document
from zhlm.linting.reports import sarif
from zhlm.linting.reports.diff import Diff
from zhlm.linting.reports.terminal import Terminal
from zhlm.linting.settings import Settings

ODD_NAME = "a,b: 100%\n::warning::[x](y){0}.txt"


def document(text):
    return Document("a.txt", formats.TEXT, Whole(text.encode(), text, "utf-8", b""))


def test_the_piped_line_and_the_json_keys(check):
    write({"a.txt": MEETING})
    assert re.fullmatch(r"a.txt:1:5: 义 -> 议 \([01]\.\d\d, homophone\)\n", check().stdout)
    keys = ["file", "line", "column", "wrong", "right", "confidence", "kind", "alternatives"]
    keys += ["fix", "warning", "reason"]
    assert list(json.loads(check("--json").stdout)) == keys
    assert check("--format", "json").stdout == check("--json").stdout
    check("--format", "sarif", "--json", status=2)


@pytest.mark.parametrize("before", ["", "\tx\tcafe\u0301 😀。", "\x1b[2J\u202e。", "前面还有很长的一句话。" * 20])
def test_carets_stand_under_the_word(stub, before):
    text = f"{before}{MEETING}{'后面也有很长的一句话。' * 9}"
    shown = Terminal(60, colour=True).add(document(text), zhlm.check(text), Settings())
    title, line, carets = unstyle(shown).splitlines()
    assert "会义 -> 会议" in title and "\x1b[31m" in shown and not {"\x1b", "\u202e", "\t"} & set(line)
    assert carets.endswith(" ^^^^") and carets.index("^") == display_width(line[: line.index("会义")])
    assert display_width(line) <= 60 and line.endswith("...")
    assert Terminal(60, colour=False).add(document(text), zhlm.check(text), Settings()) == unstyle(shown)


@pytest.mark.posix
def test_the_diff_applies(check):
    write({"a\x1b.txt": BALL, "a b.txt": f"\ufeff{BALL}\r\n" + "好。\r\n" * 9 + MEETING})
    fixed = read("a b.txt").replace("蓝", "篮").replace("义", "议")
    subprocess.run(["git", "apply", "-p0", "--whitespace=nowarn"], input=check("--diff").stdout_bytes, check=True)
    assert read("a b.txt") == fixed and "篮" in read("a\x1b.txt")


@given(st.lists(st.booleans() | st.just(False), max_size=30))
def test_the_diff_is_that_of_difflib(faulty):
    text = "".join(f"{number}。{'网路' * wrong}\n" for number, wrong in enumerate(faulty))
    edits = [Edit(*found.span(), "网路", "网络", 1.0, "other") for found in re.finditer("网路", text)]
    sides = text.splitlines(True), apply(text, edits).splitlines(True)
    expected = "".join(difflib.unified_diff(*sides, "a.txt\t", "a.txt\t"))
    assert Diff(terminal=False, colour=False).of(document(text), edits) == expected


@pytest.mark.posix
def test_the_page_keeps_text_as_text(check):
    write({"<b>.txt": "<script>\x1b[2J\u202e，蓝球比赛</td>"})
    check("--html", "report.html"), check("--html", "report.html")
    tags, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, _: tags.append(tag)
    parser.feed(page := read("report.html"))
    assert "<del>蓝</del><ins>篮</ins>" in page and not {"script", "b", "link", "img"} & set(tags)
    assert "1 finding in 1 file" in page


def test_github_annotations(check, monkeypatch):
    write({f"docs/{ODD_NAME}": MEETING})
    monkeypatch.setenv("GITHUB_WORKSPACE", os.getcwd())
    os.chdir("docs")
    (line,) = check("--format", "github").stdout.splitlines()
    _, command, message = line.split("::", 2)
    properties = dict(map(unquote, pair.split("=")) for pair in command.removeprefix("error ").split(","))
    place = {"file": f"docs/{ODD_NAME}", "line": "1", "col": "5", "endColumn": "6"}
    assert properties == place | {"title": "zhlm (homophone)"} and "会义 -> 会议" in message


def test_sarif(check):
    write({ODD_NAME: f"😀。{MEETING}\r\n{MEETING}", "b.py": f'x = "{BALL}"'})
    (run,) = json.loads(check("--format", "sarif", ".", "[absent]", status=2).stdout)["runs"]
    first, second, held = run["results"]
    place = first["locations"][0]["physicalLocation"]
    assert re.fullmatch(r"[\w%.]+", uri := place["artifactLocation"]["uri"]) and unquote(uri) == ODD_NAME
    assert place["region"] == {"startLine": 1, "startColumn": 7, "endLine": 1, "endColumn": 8}
    assert first["fixes"][0]["artifactChanges"][0]["replacements"][0]["insertedContent"] == {"text": "议"}
    assert "fixes" not in held and first["partialFingerprints"] != second["partialFingerprints"]
    assert run["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"].startswith("\\[absent\\]")
    assert all(rule[key]["text"] for rule in run["tool"]["driver"]["rules"] for key in ("fullDescription", "help"))


def test_sarif_holds_no_more_results_than_github_takes(check, monkeypatch):
    monkeypatch.setattr(sarif, "_MOST", 2)
    write({"a.md": f"他高兴的笑了。{BALL}{MEETING}"})
    result = check("--format", "sarif", "--warn", "de")
    assert [each["ruleId"] for each in json.loads(result.stdout)["runs"][0]["results"]] == ["homophone"] * 2
    assert "2 of 3 findings" in result.stderr


@pytest.mark.posix
def test_what_github_would_drop_stays_in_the_log(check):
    write({"::a##[b].md": f"{BALL}\n\n" * 12 + "他高兴的笑了。", "b.pdf": ""})
    lines = check("--format", "github", "--warn", "de", ".", "absent", status=2).stdout.splitlines()
    levels = [line.split()[0] for line in lines]
    assert levels == ["::error"] * 10 + ["error:"] * 3 + ["::warning"] * 2 + ["::notice"]
    assert "absent" in lines[0] and "##[" not in lines[10] and "b.pdf" in lines[-2] and "::3 more" in lines[-1]


@pytest.mark.parametrize(
    ("repositories", "path"), [(["site"], "docs/a.md"), ([".", "site"], "site/docs/a.md"), ([], "site/docs/a.md")]
)
def test_github_paths_start_at_the_checkout(check, monkeypatch, repositories, path):
    write({"site/docs/a.md": BALL} | {f"{top}/.git/x": "" for top in repositories})
    monkeypatch.setenv("GITHUB_WORKSPACE", os.getcwd())
    os.chdir("site/docs")
    assert f"file={path}," in check("--format", "github").stdout
    assert f'"uri": "{path}"' in check("--format", "sarif").stdout


def test_statistics(check):
    write({"a.md": f"他己经走了。{BALL}", "b.py": f'x = "{MEETING}"'})
    rows = [line.split()[:3] for line in check("--statistics").stdout.splitlines()[1:]]
    assert rows == [["2", "homophone", "1"], ["1", "shape", "0"]]
    first = json.loads(check("--statistics", "--json", "--messages", "zh").stdout.splitlines()[0])
    assert first == {"count": 2, "kind": "homophone", "safe": 1, "reason": "同音字"}
    result = check("--statistics", "--format", "sarif")
    assert json.loads(result.stdout) and "shape" in result.stderr


def test_every_kind_has_its_words():
    assert set(KINDS) <= set(kinds.KINDS)


def test_messages_in_chinese(check):
    write({"a.md": "请注意意安全。我们去图馆。他己经走了。", "b.rtf": ""})
    result = check("--messages", "zh", "--fix")
    assert re.findall(r", (\w+)\)", result.stdout) == ["多字", "漏字", "形近字"]
    assert set(re.findall("[a-zA-Z]{3,}", result.stderr)) == {"zhlm", "rtf", "RTF", "docx", "unsafe", "fixes"}


@pytest.mark.parametrize(
    "arguments", [[], ["--json"], ["--format", "github"], ["--format", "sarif"], ["-i"], ["--fix"], ["--statistics"]]
)
def test_no_escape_reaches_the_terminal(check, arguments):
    odd = "\x1b[2J\x9b\u202e"
    write({f"{odd}.py": f'x = "{odd}{BALL}"', f"{odd}.pdf": "", f"{odd}.docx": "x"})
    result = check(*arguments, status=2, stdin="n\n")
    assert not set("\x1b\x9b\u202e") & set(result.output) and "2J" in result.output


def test_sarif_follows_its_schema(check, data):
    schema = json.loads((data / "formats/sarif-schema-2.1.0.json").read_text("utf-8"))
    jsonschema.validate(json.loads(check("--format", "sarif", status=0).stdout), schema)
    write({ODD_NAME: f"{MEETING}\n请大家注意意安全。", "b.py": f'x = "{BALL}"'})
    Path("log.sarif").write_text(log := check("--format", "sarif", ".", "absent", status=2).stdout, "utf-8")
    jsonschema.validate(json.loads(log), schema)
    assert "log.sarif" not in check().stdout
