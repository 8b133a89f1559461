"""Findings as lines of text, as JSON and as a diff."""

import difflib
import json
import re
from collections.abc import Sequence

from click import style

from zhlm.correction.results import apply
from zhlm.io.table import printable
from zhlm.linting.documents import Document, Finding


def as_line(finding: Finding, *, terminal: bool) -> str:
    """Return "file:line:column: wrong -> right (confidence, kind)"; for a terminal, in colour and with context."""
    edit = finding.edit
    place = f"{printable(finding.path)}:{finding.line}:{finding.column}:"
    wrong, right, detail = (printable(edit.wrong), printable(edit.right), f"({edit.confidence:.2f}, {edit.kind})")
    if not terminal:
        return f"{place} {wrong or '∅'} -> {right or '∅'} {detail}"
    change = f"{style(wrong or '∅', fg='red')} -> {style(right or '∅', fg='green')}"
    context = printable(finding.before) + style(wrong or "‸", fg="red", underline=True) + printable(finding.after)
    return f"{style(place, bold=True)} {change} {style(detail, dim=True)}\n    {context}"


def as_json(finding: Finding) -> str:
    """Return one line of JSON, with control characters escaped."""
    edit = finding.edit
    fields = {"file": finding.path, "line": finding.line, "column": finding.column, "wrong": edit.wrong}
    fields |= {"right": edit.right, "confidence": round(edit.confidence, 4), "kind": edit.kind}
    text = json.dumps({**fields, "alternatives": edit.alternatives}, ensure_ascii=False)
    return "".join(c if printable(c) == c else json.dumps(c)[1:-1] for c in text)


def as_diff(document: Document, findings: Sequence[Finding], *, terminal: bool) -> str:
    """Return a unified diff that `patch -p0` applies to the file, if it is UTF-8."""
    fixed = apply(document.text, [finding.edit for finding in findings])
    old, new = (re.findall(r"[^\n]*\n|[^\n]+", document.mark + text) for text in (document.text, fixed))
    lines = []
    for line in difflib.unified_diff(old, new, printable(document.name) + "\t", printable(document.name) + "\t"):
        if terminal:
            lines.append(style(printable(line.rstrip("\t\r\n")), fg={"-": "red", "+": "green"}.get(line[0])) + "\n")
        else:
            lines.append(line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n")
    return "".join(lines)
