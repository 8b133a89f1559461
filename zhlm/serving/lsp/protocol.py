"""Diagnostics and quick fixes over the Language Server Protocol."""

import asyncio
import os
from collections.abc import Iterator
from pathlib import Path

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from zhlm import __version__
from zhlm.io.table import printable
from zhlm.linting import words
from zhlm.linting.discovery import folder_of
from zhlm.linting.findings import Finding, Lines
from zhlm.linting.reports import message, shown
from zhlm.linting.settings import FILE_NAMES, WORD_LIST, Finder, Settings
from zhlm.serving.lsp.buffers import Buffer, format_for

ADD_WORD = "zhlm.addWord"
_PAUSE = 0.002  # seconds before a check: enough to read the changes that came during the last one
_ERRORS = (OSError, ValueError, ImportError)


def _range(buffer: Buffer, start: int, end: int) -> types.Range:
    return types.Range(types.Position(*buffer.position(start)), types.Position(*buffer.position(end)))


def _offsets(buffer: Buffer, span: types.Range) -> tuple[int, int]:
    return buffer.offset(span.start.line, span.start.character), buffer.offset(span.end.line, span.end.character)


def _diagnostic(buffer: Buffer, finding: Finding) -> types.Diagnostic:
    return types.Diagnostic(
        range=_range(buffer, *finding.span),
        message=message(finding),
        severity=types.DiagnosticSeverity.Warning,
        code=finding.edit.kind,
        source="zhlm",
    )


def _actions(uri: str, buffer: Buffer, finding: Finding) -> Iterator[types.CodeAction]:
    """Yield the fix, its alternatives, and the way to accept the word."""
    edit, kind, diagnostics = finding.edit, types.CodeActionKind.QuickFix, [_diagnostic(buffer, finding)]
    warning = f", though {finding.held}" if finding.held else ""
    for rank, right in enumerate([edit.right, *edit.alternatives]):
        yield types.CodeAction(
            title=f"Change {shown(finding.word)} to {shown(finding.worded(right))}{warning}",
            kind=kind,
            diagnostics=diagnostics,
            is_preferred=rank == 0 and not finding.held,
            edit=types.WorkspaceEdit(changes={uri: [types.TextEdit(_range(buffer, edit.start, edit.end), right)]}),
        )
    title = f"Add {printable(finding.phrase)} to word list"
    command = types.Command(title=title, command=ADD_WORD, arguments=[uri, finding.phrase])
    yield types.CodeAction(title=title, kind=kind, diagnostics=diagnostics, command=command)


class Server(LanguageServer):
    """Keeps its own copy of each text: that of pygls also ends a line at a form feed or U+2028, as no editor does."""

    def __init__(self, given: Settings) -> None:
        super().__init__("zhlm", __version__)
        self._given = given
        self._buffers: dict[str, Buffer] = {}
        self._due: dict[str, asyncio.TimerHandle] = {}
        self._told: dict[str, str] = {}  # the error that keeps each document from being checked
        quick_fixes = types.CodeActionOptions(code_action_kinds=[types.CodeActionKind.QuickFix])
        self.feature(types.INITIALIZED)(lambda params: self._watch())
        self.feature(types.TEXT_DOCUMENT_DID_OPEN)(lambda params: self._open(params.text_document))
        self.feature(types.TEXT_DOCUMENT_DID_CHANGE)(lambda params: self._change(params))
        self.feature(types.TEXT_DOCUMENT_DID_CLOSE)(lambda params: self._close(params.text_document.uri))
        self.feature(types.TEXT_DOCUMENT_DID_SAVE)(lambda params: self._check_all())
        self.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)(lambda params: self._check_all())
        self.feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)(lambda params: self._check_all())
        self.feature(types.TEXT_DOCUMENT_CODE_ACTION, quick_fixes)(lambda params: self._code_actions(params))

        @self.command(ADD_WORD)
        def add_word(uri: str, word: str) -> None:
            self._add_word(uri, word)

    def _finder(self) -> Finder:
        return Finder(self._given, Path(os.path.realpath(self.workspace.root_path or os.curdir)))

    def _path(self, uri: str) -> Path:
        """A document that is no file yet counts as one at the top of the workspace."""
        path = to_fs_path(uri)
        return folder_of(path) / os.path.basename(path) if path else self._finder().home / "untitled"

    def _watch(self) -> None:
        workspace = self.client_capabilities.workspace
        if workspace and workspace.did_change_watched_files and workspace.did_change_watched_files.dynamic_registration:
            watchers = [types.FileSystemWatcher(f"**/{name}") for name in (*FILE_NAMES, WORD_LIST)]
            options = types.DidChangeWatchedFilesRegistrationOptions(watchers)
            watch = types.Registration("zhlm-settings", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
            self.client_register_capability(types.RegistrationParams([watch]))

    def _open(self, item: types.TextDocumentItem) -> None:
        path, units = self._path(item.uri), self.workspace.position_encoding or types.PositionEncodingKind.Utf16
        self._buffers[item.uri] = Buffer(
            path, format_for(path, item.language_id), Lines(item.text), item.version, units
        )
        self._check(item.uri)

    def _change(self, params: types.DidChangeTextDocumentParams) -> None:
        buffer = self._buffers[uri := params.text_document.uri]
        for change in params.content_changes:
            start, end = 0, len(old := buffer.lines.text)
            if isinstance(change, types.TextDocumentContentChangePartial):
                start, end = _offsets(buffer, change.range)
            buffer.lines = Lines(old[:start] + change.text + old[end:])
        buffer.version = params.text_document.version
        self._soon(uri)

    def _close(self, uri: str) -> None:
        self._cancel(uri)
        self._buffers.pop(uri, None)
        self._told.pop(uri, None)
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))

    def _code_actions(self, params: types.CodeActionParams) -> list[types.CodeAction]:
        uri, only = params.text_document.uri, params.context.only
        if uri not in self._buffers or (only and types.CodeActionKind.QuickFix not in only):
            return []
        if uri in self._due:
            self._check(uri)
        buffer = self._buffers[uri]
        start, end = _offsets(buffer, params.range)
        touched = (finding for finding in buffer.findings if finding.span[0] <= end and start <= finding.span[1])
        return [action for finding in touched for action in _actions(uri, buffer, finding)]

    def _add_word(self, uri: str, word: str) -> None:
        try:
            words.add(self._finder().list_for(self._path(uri).parent), word)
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
        diagnostics = [_diagnostic(buffer, finding) for finding in buffer.findings]
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, diagnostics, buffer.version))

    def _tell(self, error: str) -> None:
        self.window_show_message(types.ShowMessageParams(types.MessageType.Error, f"zhlm: {printable(error)}"))
