"""A JSON object on each line, for programs."""

from collections.abc import Sequence

from zhlm.io.records import to_json
from zhlm.linting.documents import Document
from zhlm.linting.findings import Finding
from zhlm.linting.messages import reason
from zhlm.linting.reports import Report
from zhlm.linting.settings import Settings


def _line(name: str, finding: Finding, language: str | None) -> str:
    edit = finding.edit
    place = {"file": name, "line": finding.line, "column": finding.column}
    change = {"wrong": edit.wrong, "right": edit.right, "confidence": round(edit.confidence, 4), "kind": edit.kind}
    verdict = {"fix": finding.fix, "warning": finding.warning, "reason": reason(edit.kind, language)}
    return to_json({**place, **change, "alternatives": edit.alternatives, **verdict}) + "\n"


class JsonLines(Report):
    """The place of each finding, and its edit."""

    def add(self, document: Document, findings: Sequence[Finding], settings: Settings) -> str:
        return "".join(_line(document.name, finding, settings.messages) for finding in findings)
