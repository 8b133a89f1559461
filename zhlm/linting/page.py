"""Findings as one HTML page that needs no other file and runs no script."""

from collections.abc import Sequence
from html import escape
from itertools import groupby

from zhlm.io.table import printable
from zhlm.linting.documents import Finding

_HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>zhlm check</title>
<style>
:root { color-scheme: light dark; }
body { font: 16px/1.6 system-ui, sans-serif; max-width: 68rem; margin: 2rem auto; padding: 0 1rem; }
h1 { font-size: 1.4rem; }
h2 { font: 600 1rem ui-monospace, monospace; margin: 2rem 0 .3rem; overflow-wrap: anywhere; }
section { overflow-x: auto; }
table { border-collapse: collapse; width: 100%; min-width: 38rem; table-layout: fixed; }
th, td { text-align: left; vertical-align: baseline; padding: .45rem .6rem; border-bottom: 1px solid #8884; }
th { font-size: .8rem; opacity: .7; }
th:nth-child(1) { width: 4rem; } th:nth-child(3) { width: 7rem; }
th:nth-child(4) { width: 6.5rem; } th:nth-child(5) { width: 7rem; }
td[lang] { white-space: pre-wrap; overflow-wrap: anywhere; }
del, ins { padding: .1rem .15rem; border-radius: .2rem; }
del { background: #f443; } ins { background: #2b54; text-decoration: none; font-weight: 600; }
meter { width: 3.5rem; }
</style>
"""
_COLUMNS = "".join(f"<th>{name}</th>" for name in ("Line", "Text", "Confidence", "Kind", "Alternatives"))


def _safe(text: str) -> str:
    return escape(printable(text))


def _row(finding: Finding) -> str:
    edit = finding.edit
    change = "".join(
        f"<{tag}>{_safe(text)}</{tag}>" for tag, text in (("del", edit.wrong), ("ins", edit.right)) if text
    )
    return (
        f"<tr><td>{finding.line}:{finding.column}</td>"
        f'<td lang="zh">{_safe(finding.before)}{change}{_safe(finding.after)}</td>'
        f'<td><meter value="{edit.confidence:.2f}"></meter> {edit.confidence:.0%}</td><td>{_safe(edit.kind)}</td>'
        f'<td lang="zh">{_safe("  ".join(other or "∅" for other in edit.alternatives))}</td></tr>\n'
    )


def render(findings: Sequence[Finding], summary: str, errors: Sequence[str]) -> str:
    """Return the page."""
    parts = [_HEAD, f"<h1>{_safe(summary)}</h1>\n", *(f"<p>Error: {_safe(error)}</p>\n" for error in errors)]
    for path, group in groupby(findings, key=lambda finding: finding.path):
        rows = "".join(map(_row, group))
        parts.append(f"<h2>{_safe(path)}</h2>\n<section><table>\n<tr>{_COLUMNS}</tr>\n{rows}</table></section>\n")
    return "".join(parts) + "</html>\n"
