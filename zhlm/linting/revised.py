"""Findings as tracked changes in a copy of a Word document."""

from collections.abc import Sequence

from zhlm.linting.findings import Finding
from zhlm.linting.messages import reason, shown
from zhlm.linting.ooxml.revising import Revision, revise


def advice(finding: Finding, language: str | None = None) -> str:
    """Return a sentence for a writer that says what is wrong and what to put, in Chinese unless `language` is "en"."""
    why, word, right = reason(finding.edit.kind, language or "zh"), shown(finding.word), shown(finding.suggestion)
    if language == "en":
        return f"{why[0].upper()}{why[1:]}: “{word}”" + f" should be “{right}”" * (finding.fix != "absent") + "."
    return f"{why}：“{word}”" + f"建议改为“{right}”" * (finding.fix != "absent") + "。"


def revised(data: bytes, findings: Sequence[Finding], language: str | None = None) -> bytes:
    """Return a .docx file with each of its findings as a tracked change, and a comment that says why.

    A finding that suggests nothing is a comment alone. Raises ValueError if the file cannot be read.
    """
    revisions = [Revision(one.edit.start, one.edit.end, one.edit.right, advice(one, language)) for one in findings]
    return revise(data, revisions, language or "zh")
