"""A line for each finding, for pipes and logs."""

from collections.abc import Sequence

from zhlm.linting.documents import Document
from zhlm.linting.findings import Finding
from zhlm.linting.messages import change, detail, message
from zhlm.linting.reports import Report, place
from zhlm.linting.rules import RULES
from zhlm.linting.settings import Settings


def _said(finding: Finding, language: str | None) -> str:
    if finding.edit.kind in RULES:  # a space or a comma says little without its neighbours
        return message(finding, language)
    return f"{change(finding.edit.wrong, finding.edit.right)} {detail(finding, language)}"


class Plain(Report):
    """file:line:column: wrong -> right (confidence, kind)"""

    def add(self, document: Document, findings: Sequence[Finding], settings: Settings) -> str:
        return "".join(f"{place(document, finding)} {_said(finding, settings.messages)}\n" for finding in findings)
