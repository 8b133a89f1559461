"""The forms that findings are written in, a module each."""

from collections.abc import Sequence
from typing import Protocol

from zhlm.io.table import printable
from zhlm.linting.documents import Document
from zhlm.linting.findings import Finding
from zhlm.linting.settings import Settings
from zhlm.linting.summary import Summary


class Report(Protocol):
    """Turns findings into output. Users' text in it stays text."""

    def add(self, document: Document, findings: Sequence[Finding], settings: Settings) -> str:
        """Return what can be written of one file's findings now."""

    def end(self, summary: Summary) -> str:
        """Return what is left to write after the last file."""
        return ""


def place(document: Document, finding: Finding) -> str:
    """Return "file:line:column:"."""
    return f"{printable(document.name)}:{finding.line}:{finding.column}:"
