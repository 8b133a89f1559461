"""The client of pygls, as an editor that starts `zhlm lsp` in a process of its own."""

import asyncio
import sys
from contextlib import asynccontextmanager
from pathlib import Path

from lsprotocol import types as lsp
from pygls.lsp.client import LanguageClient
from pygls.protocol import default_converter

STUBBED = "from tests.linting.stub import Stub; from zhlm import cli; from zhlm.linting import checking as c; "
STUBBED += "c.Corrector = Stub; cli.main()"
ROOT = Path(__file__).parents[3]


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

    async def server_exit(self, server):
        self.ended = server.returncode, await server.stderr.read()

    async def ranges(self):
        self.diagnostics = (await asyncio.wait_for(self.published.get(), 120)).diagnostics
        return [diagnostic.range for diagnostic in self.diagnostics]

    async def open(self, uri, text, language="markdown"):
        self.text_document_did_open(lsp.DidOpenTextDocumentParams(lsp.TextDocumentItem(uri, language, 0, text)))
        return await self.ranges()

    async def type(self, uri, text, where=None):
        return await self.change(uri, [(text, where)])

    async def change(self, uri, edits):
        self.version += 1
        whole, part = lsp.TextDocumentContentChangeWholeDocument, lsp.TextDocumentContentChangePartial
        changes = [part(where, text) if where else whole(text) for text, where in edits]
        document = lsp.VersionedTextDocumentIdentifier(self.version, uri)
        self.text_document_did_change(lsp.DidChangeTextDocumentParams(document, changes))
        return await self.ranges()

    async def close(self, uri):
        self.text_document_did_close(lsp.DidCloseTextDocumentParams(lsp.TextDocumentIdentifier(uri)))
        return await self.ranges()

    async def actions(self, uri, where, only=None):
        params = lsp.CodeActionParams(lsp.TextDocumentIdentifier(uri), where, lsp.CodeActionContext([], only))
        return await self.text_document_code_action_async(params)


@asynccontextmanager
async def started(*encodings, stub=True):
    editor = Editor()
    program = ["-c", f"import sys; sys.path.append({str(ROOT)!r}); {STUBBED}"] if stub else ["-m", "zhlm"]
    await editor.start_io(sys.executable, *program, "lsp", "--stdio")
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
    assert editor.ended == (0, b"")
