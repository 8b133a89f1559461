"""Findings as tracked changes in a copy of a Word document."""

from collections.abc import Sequence

from zhlm.linting.findings import Finding
from zhlm.linting.messages import reason, shown
from zhlm.linting.ooxml.revising import Revision, revise


def advice(finding: Finding, language: str | None = None) -> str:
    """Return a sentence for a writer that says what is wrong and what to put, in Chinese unless `language` is "en"."""
    why, word = reason(finding.edit.kind, language or "zh"), f"“{shown(finding.word)}”"
    best, *others = (
        f"“{shown(each)}”" for each in (finding.suggestion, *map(finding.worded, finding.edit.alternatives))
    )
    if language == "en":
        why = why[0].upper() + why[1:]
        return (
            f"{why}: {word}." if finding.fix == "absent" else f"{why}: for {word}, read {' or '.join([best, *others])}."
        )
    if finding.fix == "absent":
        return f"{why}：{word}。"
    return f"{why}：{word}建议改为{best}" + f"，也可能是{''.join(others)}" * bool(others) + "。"


def revised(data: bytes, findings: Sequence[Finding], language: str | None = None) -> bytes:
    """Return a .docx file with each of its findings as a tracked change, and a comment that says why.

    A finding that suggests nothing is a comment alone. Raises ValueError if the file cannot be read.
    """
    revisions = [Revision(one.edit.start, one.edit.end, one.edit.right, advice(one, language)) for one in findings]
    return revise(data, revisions, language or "zh")
