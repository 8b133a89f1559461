"""How many findings there are of each kind."""

from collections import Counter
from collections.abc import Sequence

from zhlm.io.records import to_json
from zhlm.io.table import format_table
from zhlm.linting.documents import Document
from zhlm.linting.findings import Finding, fixable
from zhlm.linting.messages import reason, say
from zhlm.linting.reports import Report
from zhlm.linting.settings import Settings
from zhlm.linting.summary import Summary

_COLUMNS = {"count": "Count", "kind": "Kind", "safe": "Safe fixes", "reason": "What is wrong"}


class Statistics(Report):
    """A table with the commonest kind first, or a JSON object for each of its rows."""

    def __init__(self, *, as_json: bool) -> None:
        self._as_json, self._found, self._safe = as_json, Counter[str](), Counter[str]()

    def add(self, document: Document, findings: Sequence[Finding], settings: Settings) -> str:
        self._found.update(finding.edit.kind for finding in findings)
        self._safe.update(finding.edit.kind for finding in fixable(findings))
        return ""

    def end(self, summary: Summary) -> str:
        language = summary.language
        rows = [(count, kind, self._safe[kind], reason(kind, language)) for kind, count in self._found.most_common()]
        if self._as_json or not rows:
            return "".join(to_json(dict(zip(_COLUMNS, row, strict=True))) + "\n" for row in rows)
        return format_table([say(name, language) for name in _COLUMNS.values()], rows) + "\n"
