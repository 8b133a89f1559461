"""`zhlm lsp` in a process of its own, through the client of pygls."""

import asyncio
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from click.testing import CliRunner
from lsprotocol import types as lsp
from pygls.lsp.client import LanguageClient
from pygls.protocol import default_converter

from tests.linting.projects import BALL, MEETING, read, write
from zhlm.cli import cli
from zhlm.linting import formats
from zhlm.linting.findings import Lines
from zhlm.serving.lsp.buffers import Buffer


def span(line, start, end):
    return lsp.Range(lsp.Position(line, start), lsp.Position(line, end))


def converter():
    """By default, the client misreads an action that has a command as a bare command."""
    made = default_converter()
    made.register_structure_hook(lsp.Command | lsp.CodeAction, lambda data, _: made.structure(data, lsp.CodeAction))
    return made


class Editor(LanguageClient):
    def __init__(self):
        super().__init__("test", "1", converter_factory=converter)
        self.published, self.messages, self.version = asyncio.Queue(), [], 0
        self.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda params: self.published.put_nowait(params))
        self.feature(lsp.WINDOW_SHOW_MESSAGE)(lambda params: self.messages.append(params.message))

    async def ranges(self):
        published = await asyncio.wait_for(self.published.get(), 60)
        return [diagnostic.range for diagnostic in published.diagnostics]

    async def open(self, uri, text, language="markdown"):
        self.text_document_did_open(lsp.DidOpenTextDocumentParams(lsp.TextDocumentItem(uri, language, 0, text)))
        return await self.ranges()

    async def type(self, uri, text, where=None):
        self.version += 1
        whole, part = lsp.TextDocumentContentChangeWholeDocument, lsp.TextDocumentContentChangePartial
        changes = [part(where, text) if where else whole(text)]
        document = lsp.VersionedTextDocumentIdentifier(self.version, uri)
        self.text_document_did_change(lsp.DidChangeTextDocumentParams(document, changes))
        return await self.ranges()

    async def close(self, uri):
        self.text_document_did_close(lsp.DidCloseTextDocumentParams(lsp.TextDocumentIdentifier(uri)))
        return await self.ranges()

    async def actions(self, uri, where):
        params = lsp.CodeActionParams(lsp.TextDocumentIdentifier(uri), where, lsp.CodeActionContext([]))
        return await self.text_document_code_action_async(params)


@asynccontextmanager
async def started(*encodings):
    editor = Editor()
    await editor.start_io(sys.executable, "-m", "zhlm", "lsp", "--stdio")
    general = lsp.GeneralClientCapabilities(position_encodings=encodings or None)
    params = lsp.InitializeParams(lsp.ClientCapabilities(general=general), root_uri=Path.cwd().as_uri())
    try:
        answer = await editor.initialize_async(params)
        assert answer.capabilities.position_encoding == (*encodings, "utf-16")[0]
        editor.initialized(lsp.InitializedParams())
        yield editor
    finally:
        await editor.shutdown_async(None)
        editor.exit(None)
        await editor.stop()


async def typing_and_fixing(editor):
    uri = Path("文 档.md").absolute().as_uri()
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
    assert await editor.open(Path("vendor/a.md").absolute().as_uri(), BALL) == []
    assert await editor.open(Path("old.md").absolute().as_uri(), f"{BALL}\n\n{BALL}") == [span(2, 9, 11)]


def test_a_session(check):
    async def session():
        async with started() as editor:
            await typing_and_fixing(editor)
            await following_the_settings(editor)

    write({"old.md": BALL})
    check("--write-baseline", "known.json", status=0)
    asyncio.run(session())


def test_the_client_may_choose_the_units(check):
    async def session():
        async with started("utf-8", "utf-16") as editor:
            assert await editor.open("untitled:1", f"😀。{MEETING}") == [span(0, 16, 22)]

    asyncio.run(session())


@pytest.mark.parametrize(("units", "column"), [("utf-8", 8), ("utf-16", 4), ("utf-32", 3)])
def test_positions(units, column):
    buffer = Buffer(Path("a"), formats.TEXT, Lines("\r\r\na字𠀀b\n"), 0, units)
    assert buffer.position(6) == (2, column) and buffer.offset(2, column) == 6
    assert [buffer.offset(*place) for place in [(1, 5), (2, 99), (3, 0), (9, 0)]] == [1, 7, 8, 8]


def test_the_missing_extra_is_named(monkeypatch):
    monkeypatch.delitem(sys.modules, "zhlm.serving.lsp.protocol", raising=False)
    monkeypatch.setitem(sys.modules, "pygls.lsp.server", None)
    result = CliRunner().invoke(cli, ["lsp"])
    assert result.exit_code == 2 and "zhlm[lsp]" in result.stderr
