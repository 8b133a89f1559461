"""A JSON object on each line, for programs."""

from collections.abc import Sequence

from zhlm.io.records import to_json
from zhlm.linting.documents import Document
from zhlm.linting.findings import Finding
from zhlm.linting.reports import Report


def _line(name: str, finding: Finding) -> str:
    edit = finding.edit
    place = {"file": name, "line": finding.line, "column": finding.column}
    change = {"wrong": edit.wrong, "right": edit.right, "confidence": round(edit.confidence, 4), "kind": edit.kind}
    return to_json({**place, **change, "alternatives": edit.alternatives}) + "\n"


class JsonLines(Report):
    """The place of each finding, and its edit."""

    def add(self, document: Document, findings: Sequence[Finding]) -> str:
        return "".join(_line(document.name, finding) for finding in findings)
