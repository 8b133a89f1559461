"""`zhlm lsp` in a process of its own, through the client of pygls."""

import asyncio
import re
import sys
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner
from lsprotocol import types as lsp

from tests.linting.projects import BALL, MEETING, read, write
from tests.serving.lsp.editor import span, started
from tests.serving.lsp.test_texts import PIECES, place, random_change
from zhlm.cli import cli
from zhlm.linting.findings import Lines


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def uri_of(name):
    return Path(name).absolute().as_uri()


def zhlm(*arguments):
    return CliRunner().invoke(cli, arguments, catch_exceptions=False).stdout


async def typing_and_fixing(editor):
    uri = uri_of("文 档.md")
    assert await editor.open(uri, f"\f\u2028`{BALL}`\r\n\r\n😀。{MEETING}") == [span(2, 6, 8)]
    assert not await editor.actions(uri, span(2, 0, 0))
    fix, *_, add = await editor.actions(uri, span(2, 7, 7))
    assert (fix.title, fix.is_preferred, add.title) == ("Change 会义 to 会议", True, "Add 会义 to word list")
    (edit,) = fix.edit.changes[uri]
    assert await editor.type(uri, edit.new_text, edit.range) == []
    assert await editor.type(uri, f"\n\n{BALL}", span(2, 99, 99)) == [span(4, 9, 11)]
    assert await editor.type(uri, MEETING) == [span(0, 3, 5)]
    await editor.workspace_execute_command_async(lsp.ExecuteCommandParams(add.command.command, add.command.arguments))
    assert await editor.ranges() == [] and read("zhlm-words.txt") == "会义\n"
    assert await editor.close(uri) == []


async def following_the_settings(editor):
    assert await editor.open("untitled:1", f"`{BALL}`\n\n{BALL}") == [span(2, 9, 11)]
    write({"zhlm.toml": "treshold = 1"})
    assert await editor.type("untitled:1", BALL) == await editor.type("untitled:1", BALL) == []
    assert len(editor.messages) == 1 and "Did you mean 'threshold'" in editor.messages[0]
    write({"zhlm.toml": 'exclude = ["vendor/"]\nbaseline = "known.json"'})
    assert await editor.type("untitled:1", BALL) == [span(0, 9, 11)]
    assert await editor.open(uri_of("vendor/a.md"), BALL) == []
    assert await editor.open(uri_of("old.md"), f"{BALL}\n\n{BALL}") == [span(2, 9, 11)]


async def choosing_what_to_check(editor):
    assert await editor.open(uri_of("bom.md"), f"\ufeff```\n{BALL}\n```\n{BALL}") == [span(3, 9, 11)]
    for uri in ("git:/a.md.git?ref", "output:log", uri_of("a.docx")):
        assert await editor.open(uri, BALL, "plaintext") == []
    assert await editor.open(uri_of("a.unknown"), BALL, "plaintext") == [span(0, 9, 11)]
    assert not await editor.actions(uri_of("a.unknown"), span(0, 0, 0), ["source.fixAll"])


async def fixing_all(editor):
    write({"zhlm.toml": 'select = ["doubled"]\nwarn = ["doubled"]\nmessages = "zh"', "b.md": "[看](a.md#蓝球)"})
    await editor.open(uri := uri_of("a.md"), "# 蓝球\n\n己经去了图馆。。")
    assert [each.severity for each in editor.diagnostics] == [2, 2, 2, 3] and "同音字" in editor.diagnostics[0].message
    (linked, *_), (doubtful, *_, last) = [await editor.actions(uri, span(line, 2, 2)) for line in (0, 2)]
    assert "请留意" in linked.title and not linked.is_preferred and not doubtful.is_preferred
    (everything,) = await editor.actions(uri, span(0, 0, 0), ["source.fixAll"])
    assert everything == last and [edit.new_text for edit in everything.edit.changes[uri]] == ["书", "。"]
    write({"zhlm.toml": "unsafe-fixes = true"})
    (everything,) = await editor.actions(uri, span(0, 0, 0), ["source"])
    assert [edit.new_text for edit in everything.edit.changes[uri]] == ["已", "书"]
    assert not await editor.actions(uri, span(2, 2, 2), ["refactor", "source.fixAll.ruff"])


def test_a_session():
    async def session():
        async with started() as editor:
            for scene in (typing_and_fixing, following_the_settings, choosing_what_to_check, fixing_all):
                await scene(editor)

    write({"old.md": BALL, "pairs.tsv": "蓝\t篮\n"})
    zhlm("check", "old.md", "--write-baseline", "known.json", "--replacements", "pairs.tsv")
    asyncio.run(session())


def edit_and_compare(encoding):
    """Make random changes, comparing with `zhlm check`. The corrector is real: its memory of lines must not show."""
    random, uri = Random(encoding), uri_of("a.md")
    pieces = [
        *PIECES,
        *[BALL, MEETING] * 3,
        "你今天想吃甚么？",
        "甚麼",
        "```",
        "`",
        "# ",
        "好。。",
        "<!-- zhlm: ignore -->",
    ]
    write({"zhlm.toml": 'select = ["style", "spacing"]\nreplacements = "pairs.tsv"', "pairs.tsv": "下午\t午后\n"})

    async def session():
        text, seen = "\ufeff" + MEETING, 0
        async with started(encoding, stub=False) as editor:
            await editor.open(uri, text)
            for _ in range(12):
                edits = []
                for _ in range(random.randint(1, 5)):
                    text, start, end, new = random_change(random, text, pieces, encoding)
                    edits.append((new, lsp.Range(lsp.Position(*start), lsp.Position(*end))))
                await editor.change(uri, edits)
                write({"a.md": text})
                found = re.findall(r"^a\.md:(\d+):(\d+): .* (\(\d\.\d+, .*)$", zhlm("check", "a.md"), re.M)
                for each, (line, column, detail) in zip(editor.diagnostics, found, strict=True):
                    mark = line == "1" and text.startswith("\ufeff")  # which takes no column
                    start = place(text, Lines(text).starts[int(line) - 1] + int(column) - 1 + mark, encoding)
                    assert each.range.start <= lsp.Position(*start) <= each.range.end and each.message.endswith(detail)
                seen += len(found)
            (everything,) = await editor.actions(uri, span(0, 0, 0), ["source.fixAll"])
        offsets = {place(text, offset, encoding): offset for offset in range(len(text) + 1)}
        for edit in reversed(everything.edit.changes[uri]):
            start, end = (offsets[side.line, side.character] for side in (edit.range.start, edit.range.end))
            text = text[:start] + edit.new_text + text[end:]
        zhlm("check", "a.md", "--fix")
        assert seen > 12 and text == read("a.md")

    asyncio.run(session())


def test_it_agrees_with_the_command_after_any_changes():
    edit_and_compare("utf-16")


def test_the_missing_extra_is_named(monkeypatch):
    monkeypatch.delitem(sys.modules, "zhlm.serving.lsp.protocol", raising=False)
    monkeypatch.setitem(sys.modules, "pygls.lsp.server", None)
    result = CliRunner().invoke(cli, ["lsp"])
    assert result.exit_code == 2 and "zhlm[lsp]" in result.stderr
