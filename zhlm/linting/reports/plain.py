"""A line for each finding, for pipes and logs."""

from collections.abc import Sequence

from zhlm.linting.documents import Document
from zhlm.linting.findings import Finding
from zhlm.linting.reports import Report, detail, place, shown


class Plain(Report):
    """file:line:column: wrong -> right (confidence, kind)"""

    def add(self, document: Document, findings: Sequence[Finding]) -> str:
        return "".join(
            f"{place(document, f)} {shown(f.edit.wrong)} -> {shown(f.edit.right)} {detail(f)}\n" for f in findings
        )
