"""The documents that are open in an editor, and their findings."""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from lsprotocol import types
from pygls.uris import to_fs_path

from zhlm.linting import formats
from zhlm.linting.discovery import folder_of
from zhlm.linting.documents import format_of
from zhlm.linting.drafts import Draft
from zhlm.linting.findings import Finding
from zhlm.linting.formats import Format
from zhlm.linting.settings import Finder
from zhlm.serving.lsp.texts import Text
from zhlm.serving.underlining import underlined

# The schemes of what people write in. Editors also send what they only show, such as git's copy of a file.
_WRITTEN = {
    "file",
    "untitled",
    "buffer",
    "inmemory",
    "vscode-notebook-cell",
    "vscode-scm",
    "vscode-remote",
    "vscode-vfs",
}


def file_of(uri: str) -> Path | None:
    """Return the absolute path of a document that is a file."""
    path = to_fs_path(uri) if uri.lower().startswith("file:") else None
    return folder_of(path) / os.path.basename(path) if path and os.path.basename(path) else None


def _format(file: Path | None, language_id: str) -> Format:
    """Return the format that a file's name shows, or else the editor's. Editors call any unknown file plain text."""
    kind = format_of(str(file)) if file else formats.UNKNOWN
    with suppress(ValueError):
        if kind is formats.UNKNOWN and (not file or formats.named(language_id) is not formats.TEXT):
            return formats.named(language_id or "text")
    return kind


@dataclass
class Buffer:
    """An open document."""

    uri: str
    version: int
    text: Text
    draft: Draft
    findings: list[Finding] = field(default_factory=list)
    messages: str | None = None  # their language

    @classmethod
    def opened(cls, item: types.TextDocumentItem, encoding: str, home: Path) -> "Buffer":
        """Return a new document. One that is no file counts as a file in `home`, the top of the workspace."""
        file = file_of(item.uri)
        draft = Draft(file or home / "untitled", _format(file, item.language_id))
        return cls(item.uri, item.version, Text(item.text, encoding), draft)

    @property
    def is_checked(self) -> bool:
        """Whether it is text that someone is writing."""
        return self.uri.partition(":")[0].lower() in _WRITTEN and not self.draft.format.binary

    def change(self, change: types.TextDocumentContentChangeEvent) -> None:
        """Follow one of the editor's changes."""
        if isinstance(change, types.TextDocumentContentChangePartial):
            start, end = change.range.start, change.range.end
            self.text.replace((start.line, start.character), (end.line, end.character), change.text)
        else:
            self.text = Text(change.text, self.text.encoding)

    def check(self, finder: Finder) -> None:
        """Find what `zhlm check` would, with the settings as they now stand on disk."""
        self.findings = []
        if self.is_checked:
            self.messages = finder.settings(self.draft.path.parent).messages
            text = self.text.lines.text
            self.findings = list(underlined(text, self.draft.check(text, finder)))

    def range(self, start: int, end: int) -> types.Range:
        """Return the editor's range for two offsets."""
        return types.Range(types.Position(*self.text.position(start)), types.Position(*self.text.position(end)))

    def touched(self, span: types.Range) -> list[Finding]:
        """Return the findings in a range, or at its ends."""
        start, end = (self.text.offset((side.line, side.character)) for side in (span.start, span.end))
        return [finding for finding in self.findings if finding.span[0] <= end and start <= finding.span[1]]
