"""The forms that findings are written in, a module each."""

from collections.abc import Sequence
from typing import Protocol

from zhlm.io.table import printable
from zhlm.linting.documents import Document
from zhlm.linting.findings import Finding
from zhlm.linting.summary import Summary


class Report(Protocol):
    """Turns findings into output. Users' text in it stays text."""

    def add(self, document: Document, findings: Sequence[Finding]) -> str:
        """Return what can be written of one file's findings now."""

    def end(self, summary: Summary) -> str:
        """Return what is left to write after the last file."""
        return ""


def shown(text: str) -> str:
    """Return one side of an edit for people to read."""
    return printable(text) or "∅"


def detail(finding: Finding) -> str:
    """Return "(confidence, kind)"."""
    return f"({finding.edit.confidence:.2f}, {finding.edit.kind})"


def message(finding: Finding) -> str:
    """Return "word -> suggestion (confidence, kind)"."""
    return f"{shown(finding.word)} -> {shown(finding.suggestion)} {detail(finding)}"


def place(document: Document, finding: Finding) -> str:
    """Return "file:line:column:"."""
    return f"{printable(document.name)}:{finding.line}:{finding.column}:"
