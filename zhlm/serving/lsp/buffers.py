"""The documents that are open in an editor, and their findings."""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from zhlm.correction.corrector import for_editing
from zhlm.correction.results import Correction
from zhlm.linting import formats
from zhlm.linting.baseline import Baseline
from zhlm.linting.batches import is_report
from zhlm.linting.checking import Checker
from zhlm.linting.discovery import Excludes
from zhlm.linting.documents import format_of
from zhlm.linting.findings import Finding, Lines
from zhlm.linting.formats import Format
from zhlm.linting.settings import Finder, Settings

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}  # and a unit's bytes


@lru_cache(maxsize=8)
def _loaded(settings: Settings, versions: object) -> tuple[Checker, Baseline | None]:
    return Checker(settings), Baseline.read(settings.baseline) if settings.baseline else None


def _versions(settings: Settings) -> object:
    """Return what changes when one of the settings' files does."""
    return tuple((status.st_mtime_ns, status.st_size) for status in map(os.stat, filter(Path.exists, settings.files())))


def format_for(path: Path, language_id: str) -> Format:
    """Return the format that a file's name shows, or else the one that the editor takes it for."""
    kind = format_of(str(path))
    if kind is formats.TEXT:
        with suppress(ValueError):
            kind = formats.named(language_id)
    return formats.TEXT if kind.binary else kind


@dataclass
class Buffer:
    """An open document. The editor counts lines from 0, and columns from 0 in the code units of `units`."""

    path: Path  # absolute; it need not exist
    format: Format
    lines: Lines
    version: int
    units: str
    findings: list[Finding] = field(default_factory=list)
    _editing: tuple[Checker, Callable[[str], Correction]] | None = None

    def position(self, offset: int) -> tuple[int, int]:
        """Return the editor's line and column of an offset."""
        (codec, size), (line, column) = _CODECS[self.units], self.lines.place(offset)
        return line - 1, len(self.lines.text[offset - column + 1 : offset].encode(codec, "surrogatepass")) // size

    def offset(self, line: int, column: int) -> int:
        """Return the offset of the editor's line and column. Past the end of a line or the text is at its end."""
        if line >= len(self.lines.starts):
            return len(self.lines.text)
        (codec, size), (offset, end) = _CODECS[self.units], self.lines.bounds(line + 1)
        while offset < end and column > 0:
            column -= len(self.lines.text[offset].encode(codec, "surrogatepass")) // size
            offset += 1
        return offset

    def check(self, finder: Finder) -> None:
        """Find what `zhlm check` would, with the settings as they now stand on disk."""
        self.findings, text = [], self.lines.text
        settings = finder.settings(self.path.parent)
        own = map(os.path.realpath, finder.files())
        if os.path.realpath(self.path) in own or is_report(text) or Excludes(finder).cover(self.path, False):
            return
        checker, baseline = _loaded(settings, _versions(settings))
        if self._editing is None or self._editing[0] is not checker:
            self._editing = checker, for_editing(checker.corrector)
        found = checker.findings(checker.parse(text, self.format), self.format, self._editing[1])
        self.findings = baseline.new(self.path, found) if baseline else found
