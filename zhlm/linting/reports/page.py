"""Findings as one HTML page that needs no other file and runs no script."""

import re
from collections.abc import Sequence
from html import escape

from zhlm.io.table import printable
from zhlm.linting.documents import Document
from zhlm.linting.findings import Finding
from zhlm.linting.messages import reason, say, shown
from zhlm.linting.reports import Report
from zhlm.linting.settings import Settings
from zhlm.linting.summary import Summary

START = re.compile(r"<!doctype html>.{0,400}<title>zhlm check</title>", re.DOTALL)  # of the page
_CONTEXT = 30  # characters on each side
_HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>zhlm check</title>
<style>
:root { color-scheme: light dark; }
body { font: 16px/1.6 system-ui, sans-serif; max-width: 76rem; margin: 2rem auto; padding: 0 1rem; }
h1 { font-size: 1.4rem; }
h2 { font: 600 1rem ui-monospace, monospace; margin: 2rem 0 .3rem; overflow-wrap: anywhere; }
section { overflow-x: auto; }
table { border-collapse: collapse; width: 100%; min-width: 52rem; table-layout: fixed; }
th, td { text-align: left; vertical-align: baseline; padding: .45rem .6rem; border-bottom: 1px solid #8884; }
th { font-size: .8rem; opacity: .7; }
th:nth-child(1) { width: 4rem; } th:nth-child(2) { width: 8rem; } th:nth-child(4) { width: 7rem; }
th:nth-child(5) { width: 6.5rem; } th:nth-child(6) { width: 7rem; }
td[lang] { white-space: pre-wrap; overflow-wrap: anywhere; }
del, ins { padding: .1rem .15rem; border-radius: .2rem; }
del { background: #f443; } ins { background: #2b54; text-decoration: none; font-weight: 600; }
meter { width: 3.5rem; }
</style>
"""
_COLUMNS = ("Line", "Word", "Text", "Confidence", "Kind", "Alternatives")


def _safe(text: str) -> str:
    return escape(printable(text))


def _row(document: Document, finding: Finding, language: str | None) -> str:
    edit, text = finding.edit, document.text
    before = text[max(document.lines.bounds(finding.line)[0], edit.start - _CONTEXT) : edit.start]
    after = re.split("[\r\n]", text[edit.end : edit.end + _CONTEXT])[0]
    sides = {"mark": edit.wrong} if finding.fix == "absent" else {"del": edit.wrong, "ins": edit.right}
    change = "".join(f"<{tag}>{escape(shown(side))}</{tag}>" for tag, side in sides.items() if side)
    word = " → ".join(map(shown, dict.fromkeys([finding.word, finding.suggestion])))
    kind = reason(edit.kind, language) if language == "zh" else edit.kind
    return (
        f"<tr><td>{finding.line}:{finding.column}</td>"
        f'<td lang="zh">{escape(word)}</td>'
        f'<td lang="zh">{_safe(before.lstrip())}{change}{_safe(after)}</td>'
        f'<td><meter value="{edit.confidence:.2f}"></meter> {edit.confidence:.0%}</td><td>{_safe(kind)}</td>'
        f'<td lang="zh">{_safe("  ".join(other or "∅" for other in edit.alternatives))}</td></tr>\n'
    )


class Page(Report):
    """A table for each file, with each finding in its context."""

    def __init__(self) -> None:
        self._tables: list[str] = []

    def add(self, document: Document, findings: Sequence[Finding], settings: Settings) -> str:
        rows = "".join(_row(document, finding, settings.messages) for finding in findings)
        columns = "".join(f"<th>{say(name, settings.messages)}</th>" for name in _COLUMNS)
        table = f"<section><table>\n<tr>{columns}</tr>\n{rows}</table></section>"
        self._tables.append(f"<h2>{_safe(document.name)}</h2>\n{table}\n")
        return ""

    def end(self, summary: Summary) -> str:
        errors = [f"<p>Error: {_safe(error)}</p>\n" for error in summary.errors]
        unread = [f"<p>{_safe(note)}</p>\n" for note in summary.unread]
        head = _HEAD.replace('lang="en"', f'lang="{summary.language or "en"}"')
        return "".join([head, f"<h1>{_safe(str(summary))}</h1>\n", *errors, *unread, *self._tables, "</html>\n"])
