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
from zhlm.linting.findings import Finding, fixable
from zhlm.linting.messages import message, reason
from zhlm.linting.reports import Report
from zhlm.linting.reports.github import from_checkout
from zhlm.linting.rules import RULES
from zhlm.linting.settings import Settings
from zhlm.linting.summary import Summary

START = re.compile(r'\{"\$schema": "[^"]*sarif[^"]*", .{0,60}"name": "zhlm"')  # of the log
_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_MOST = 25_000  # results; GitHub refuses a log with more
_HELP = {
    "en": "Fix it, or silence it with a 'zhlm: ignore' comment or a word list. `--ignore {0}` leaves out its kind.",
    "zh": "请修改，或者用 zhlm: ignore 注释或词表忽略它。`--ignore {0}` 可以不检查这一类问题。",
}
_LITERAL = str.maketrans({"{": "{{", "}": "}}", "[": "\\[", "]": "\\]"})  # or they are placeholders and links


def _text(text: str) -> dict[str, str]:
    return {"text": printable(text).translate(_LITERAL)}


def _artifact(name: str) -> dict[str, str]:
    path = from_checkout(name)
    return {"uri": path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))}


def _result(document: Document, artifact: object, finding: Finding, repeat: int, settings: Settings) -> dict[str, Any]:
    from hashlib import sha256

    edit = finding.edit
    end_line, end_column = document.lines.place(edit.end)
    region = {"startLine": finding.line, "startColumn": finding.column, "endLine": end_line, "endColumn": end_column}
    digest = sha256(to_json(finding.context).encode()).hexdigest()[:16]
    result: dict[str, Any] = {
        "ruleId": edit.kind,
        "level": "note" if finding.warning else "warning",
        "message": _text(message(finding, settings.messages)),
        "locations": [{"physicalLocation": {"artifactLocation": artifact, "region": region}}],
        "partialFingerprints": {"context/v1": f"{digest}:{repeat}"},
        "properties": {"confidence": round(edit.confidence, 4), "alternatives": edit.alternatives},
    }
    if fixable([finding], unsafe=bool(settings.unsafe_fixes)):
        replacement = {"deletedRegion": region, "insertedContent": {"text": edit.right}}
        result["fixes"] = [{"artifactChanges": [{"artifactLocation": artifact, "replacements": [replacement]}]}]
    return result


def _rule(kind: str, language: str | None) -> dict[str, Any]:
    said = reason(kind, language)
    short = said[0].upper() + said[1:]
    texts = {
        "shortDescription": short,
        "fullDescription": f"{short} ({kind}).",
        "help": _HELP[language or "en"].format(kind),
    }
    return {"id": kind, "name": kind, **{key: {"text": text} for key, text in texts.items()}}


class Sarif(Report):
    """One run, with a rule for each kind of edit found. Columns count code points."""

    def __init__(self) -> None:
        self._results: list[dict[str, Any]] = []

    def add(self, document: Document, findings: Sequence[Finding], settings: Settings) -> str:
        repeats, artifact = Counter[object](), _artifact(document.name)
        for finding in findings:
            repeats[finding.context] += 1
            self._results.append(_result(document, artifact, finding, repeats[finding.context], settings))
        return ""

    def end(self, summary: Summary) -> str:
        results, notes = self._results, [("error", error) for error in summary.errors]
        notes += [("warning", note) for note in summary.unread]
        if len(results) > _MOST:
            results = sorted(results, key=lambda result: (result["level"] == "note", result["ruleId"] in RULES))[:_MOST]
            summary.notes.append(
                f"the log holds {_MOST:,} of {len(self._results):,} findings, as GitHub takes no more."
            )
            notes.append(("warning", summary.notes[-1]))
        rules = [_rule(kind, summary.language) for kind in sorted({result["ruleId"] for result in results})]
        told = [{"level": level, "message": _text(text)} for level, text in notes]
        run = {
            "tool": {"driver": {"name": "zhlm", "version": __version__, "rules": rules}},
            "invocations": [{"executionSuccessful": not summary.errors, "toolExecutionNotifications": told}],
            "columnKind": "unicodeCodePoints",
            "newlineSequences": ["\r\n", "\n", "\r"],
            "results": results,
        }
        return to_json({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}) + "\n"
