"""Diagnostics and quick fixes over the Language Server Protocol."""

import asyncio
import os
import sys
from collections.abc import Iterator
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol, lsp_method

from zhlm import __version__
from zhlm.io.table import printable
from zhlm.linting import words
from zhlm.linting.settings import FILE_NAMES, WORD_LIST, Finder, Settings
from zhlm.serving.lsp.actions import ADD_WORD, FIX_ALL, QUICK_FIX, actions, diagnostic
from zhlm.serving.lsp.buffers import Buffer, file_of

_PAUSE = 0.002  # seconds before a check: enough to read the changes that came during the last one
_ERRORS = (OSError, ValueError, ImportError)


class _Protocol(LanguageServerProtocol):
    """Leaves out pygls's own copy of a text, which ends lines where no editor does, and is cut anew at each change."""

    @lsp_method(types.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(self, params: types.DidChangeTextDocumentParams) -> Iterator[Any]:
        yield self.fm.features[types.TEXT_DOCUMENT_DID_CHANGE], (params,), None


class Server(LanguageServer):
    """`given` is what the command line sets."""

    def __init__(self, given: Settings) -> None:
        super().__init__("zhlm", __version__, protocol_cls=_Protocol)
        self._given, self._status = given, 1
        self._buffers: dict[str, Buffer] = {}
        self._due: dict[str, asyncio.TimerHandle] = {}
        self._told: dict[str, str] = {}  # the error that keeps each document from being checked
        kinds = types.CodeActionOptions(code_action_kinds=[QUICK_FIX, FIX_ALL])
        self.feature(types.SHUTDOWN)(lambda params: self._shut_down())
        self.feature(types.INITIALIZED)(lambda params: self._watch())
        self.feature(types.TEXT_DOCUMENT_DID_OPEN)(lambda params: self._open(params.text_document))
        self.feature(types.TEXT_DOCUMENT_DID_CHANGE)(lambda params: self._change(params))
        self.feature(types.TEXT_DOCUMENT_DID_CLOSE)(lambda params: self._close(params.text_document.uri))
        self.feature(types.TEXT_DOCUMENT_DID_SAVE)(lambda params: self._check_all())
        self.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)(lambda params: self._check_all())
        self.feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)(lambda params: self._check_all())
        self.feature(types.TEXT_DOCUMENT_CODE_ACTION, kinds)(lambda params: self._code_actions(params))

        @self.command(ADD_WORD)
        def add_word(uri: str, word: str) -> None:
            self._add_word(uri, word)

    def serve(self) -> int:
        """Talk on standard input and output until the editor says to exit, and return the status to exit with."""
        # pygls closes its output, and nothing else may write to it.
        with open(os.dup(sys.stdout.fileno()), "wb") as output, redirect_stdout(sys.stderr):
            self.start_io(stdout=output)
        return self._status

    def _shut_down(self) -> None:
        self._status = 0
        for uri in self._buffers:
            self._cancel(uri)

    def _finder(self) -> Finder:
        return Finder(self._given, Path(os.path.realpath(self.workspace.root_path or os.curdir)))

    def _watch(self) -> None:
        workspace = self.client_capabilities.workspace
        if workspace and workspace.did_change_watched_files and workspace.did_change_watched_files.dynamic_registration:
            watchers = [types.FileSystemWatcher(f"**/{name}") for name in (*FILE_NAMES, WORD_LIST)]
            options = types.DidChangeWatchedFilesRegistrationOptions(watchers)
            watch = types.Registration("zhlm-settings", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
            self.client_register_capability(types.RegistrationParams([watch]))

    def _open(self, item: types.TextDocumentItem) -> None:
        encoding = types.PositionEncodingKind(self.workspace.position_encoding or "utf-16").value
        self._buffers[item.uri] = Buffer.opened(item, encoding, self._finder().home)
        self._check(item.uri)

    def _change(self, params: types.DidChangeTextDocumentParams) -> None:
        if buffer := self._buffers.get(params.text_document.uri):
            for change in params.content_changes:
                buffer.change(change)
            buffer.version = params.text_document.version
            self._soon(buffer.uri)

    def _close(self, uri: str) -> None:
        self._cancel(uri)
        self._buffers.pop(uri, None)
        self._told.pop(uri, None)
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))

    def _code_actions(self, params: types.CodeActionParams) -> list[types.CodeAction]:
        if (uri := params.text_document.uri) not in self._buffers:
            return []
        if uri in self._due:
            self._check(uri)
        try:
            return actions(self._buffers[uri], params, self._finder())
        except _ERRORS as error:
            self._tell(str(error))
            return []

    def _add_word(self, uri: str, word: str) -> None:
        finder, file = self._finder(), file_of(uri)
        try:
            words.add(finder.list_for(file.parent if file else finder.home), word, self._given.encoding)
        except _ERRORS as error:
            self._tell(str(error))
        self._check_all()

    def _check_all(self) -> None:
        for uri in self._buffers:
            self._soon(uri)

    def _soon(self, uri: str) -> None:
        self._cancel(uri)
        self._due[uri] = asyncio.get_running_loop().call_later(_PAUSE, self._check, uri)

    def _cancel(self, uri: str) -> None:
        if timer := self._due.pop(uri, None):
            timer.cancel()

    def _check(self, uri: str) -> None:
        self._cancel(uri)
        buffer = self._buffers[uri]
        try:
            buffer.check(self._finder())
            self._told.pop(uri, None)
        except _ERRORS as error:
            if str(error) not in self._told.values():  # once, not at each key
                self._tell(str(error))
            self._told[uri] = str(error)
        diagnostics = [diagnostic(buffer, finding) for finding in buffer.findings]
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, diagnostics, buffer.version))

    def _tell(self, error: str) -> None:
        self.window_show_message(types.ShowMessageParams(types.MessageType.Error, f"zhlm: {printable(error)}"))
