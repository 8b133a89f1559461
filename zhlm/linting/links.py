"""The headings that a project's files link to, which a fix must leave alone."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path

from zhlm.linting import discovery, formats
from zhlm.linting.documents import Document, format_of
from zhlm.linting.findings import Finding
from zhlm.linting.formats.links import lead
from zhlm.linting.ignoring import repository_of

_LOOSE_FILES = 10_000  # that are looked at outside a repository, where the working folder may be a whole disk


class Links:
    """Reads a project's links when a fix first falls in a heading. Files that are not being checked count too."""

    def __init__(self, checked: Iterable[str], encoding: str | None) -> None:
        self._checked, self._encoding = list(checked), encoding
        self._roots: set[Path] = set()
        self._read: set[Path] = set()
        self._names: set[str] = set()

    def hold(self, findings: Sequence[Finding], root: Path) -> list[Finding]:
        """Return the findings of a file in the project at `root`, with those in a linked heading held."""
        if root not in self._roots and any(finding.anchors and not finding.held for finding in findings):
            self._roots.add(root)
            self._gather(root)
        return [
            replace(finding, held=finding.held or "another file links to this heading")
            if lead(self._names, finding.anchors)
            else finding
            for finding in findings
        ]

    def _gather(self, root: Path) -> None:
        top = repository_of(root)
        folders = discovery.walk(str(top or root), lambda folder: [], lambda error: None)
        found = islice((path for _, files in folders for path in files), None if top else _LOOSE_FILES)
        for path in [*self._checked, *found]:
            kind = format_of(path)
            has_links = kind not in (formats.TEXT, formats.UNKNOWN) and not (kind.binary or formats.unread(path))
            if has_links and (whole := Path(path).absolute()) not in self._read:
                self._read.add(whole)
                with suppress(OSError, ValueError):  # it is reported if it is being checked
                    self._names |= kind.parse(Document.read(path, self._encoding).text).links
