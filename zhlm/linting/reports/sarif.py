"""A SARIF 2.1.0 log, for code scanning and other viewers."""

import os
import re
from collections import Counter
from collections.abc import Sequence
from typing import Any
from urllib.parse import quote

from zhlm import __version__
from zhlm.io.records import to_json
from zhlm.io.table import printable
from zhlm.linting.documents import Document
from zhlm.linting.findings import Finding
from zhlm.linting.reports import Report, message
from zhlm.linting.reports.github import from_checkout
from zhlm.linting.summary import Summary

START = re.compile(r'\{"\$schema": "[^"]*sarif[^"]*", .{0,60}"name": "zhlm"')  # of the log
_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
RULES = {
    "homophone": "A character that sounds the same as the one meant",
    "near-sound": "A character that sounds like the one meant",
    "shape": "A character that looks like the one meant",
    "other": "A wrong character",
    "de": "One of 的, 地 and 得 for another",
    "idiom": "A wrong character in an idiom",
    "homophone-word": "A word that sounds the same as the one meant",
    "extra": "A character too many",
    "missing": "A missing character",
    "swap": "Two characters in the wrong order",
    "spelling": "A misspelt English word",
    "replacement": "Text that the project's own replacements change",
}
_LITERAL = str.maketrans({"{": "{{", "}": "}}", "[": "\\[", "]": "\\]"})  # or they are placeholders and links


def _text(text: str) -> dict[str, str]:
    return {"text": printable(text).translate(_LITERAL)}


def _artifact(name: str) -> dict[str, str]:
    path = from_checkout(name)
    return {"uri": path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))}


def _result(document: Document, finding: Finding, repeat: int) -> dict[str, Any]:
    from hashlib import sha256

    edit, artifact = finding.edit, _artifact(document.name)
    end_line, end_column = document.lines.place(edit.end)
    region = {"startLine": finding.line, "startColumn": finding.column, "endLine": end_line, "endColumn": end_column}
    digest = sha256(to_json(finding.context).encode()).hexdigest()[:16]
    result: dict[str, Any] = {
        "ruleId": edit.kind,
        "level": "warning",
        "message": _text(message(finding)),
        "locations": [{"physicalLocation": {"artifactLocation": artifact, "region": region}}],
        "partialFingerprints": {"context/v1": f"{digest}:{repeat}"},
        "properties": {"confidence": round(edit.confidence, 4), "alternatives": edit.alternatives},
    }
    if not (finding.held or document.read_only):
        replacement = {"deletedRegion": region, "insertedContent": {"text": edit.right}}
        result["fixes"] = [{"artifactChanges": [{"artifactLocation": artifact, "replacements": [replacement]}]}]
    return result


class Sarif(Report):
    """One run, with a rule for each kind of edit found. Columns count code points."""

    def __init__(self) -> None:
        self._results: list[dict[str, Any]] = []

    def add(self, document: Document, findings: Sequence[Finding]) -> str:
        repeats = Counter[object]()
        for finding in findings:
            repeats[finding.context] += 1
            self._results.append(_result(document, finding, repeats[finding.context]))
        return ""

    def end(self, summary: Summary) -> str:
        kinds = sorted({result["ruleId"] for result in self._results})
        rules = [{"id": kind, "shortDescription": {"text": RULES.get(kind, kind)}} for kind in kinds]
        errors = [{"level": "error", "message": _text(error)} for error in summary.errors]
        run = {
            "tool": {"driver": {"name": "zhlm", "version": __version__, "rules": rules}},
            "invocations": [{"executionSuccessful": not errors, "toolExecutionNotifications": errors}],
            "columnKind": "unicodeCodePoints",
            "newlineSequences": ["\r\n", "\n", "\r"],
            "results": self._results,
        }
        return to_json({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}) + "\n"
