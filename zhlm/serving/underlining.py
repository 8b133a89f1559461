"""What to underline for each finding."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from zhlm.linting.findings import Finding
from zhlm.linting.rules import RULES


def underlined(text: str, findings: Sequence[Finding]) -> Iterator[Finding]:
    """Yield the findings with spans that never overlap, so that a client can replace each one whole.

    A misspelling keeps its word, and a rule's finding only its own text. One with nothing to see takes a neighbour.
    """
    done = 0
    for index, finding in enumerate(findings, 1):
        edit, limit = finding.edit, findings[index].edit.start if index < len(findings) else len(text)
        low, high = (edit.start, edit.end) if edit.kind in RULES else finding.span
        low, high = max(low, done), min(high, limit)
        if not any(map(str.isprintable, text[low:high])):
            if low > done and text[low - 1].isprintable():
                low -= 1
            elif high < limit and text[high].isprintable():
                high += 1
        yield replace(finding, span=(low, done := high))
