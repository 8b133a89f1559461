"""The edits that `--fix` makes. One fix can bring another error to light, so it fixes until nothing is left to fix."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from zhlm.correction.results import Edit, apply
from zhlm.linting.findings import Finding, fixable
from zhlm.linting.rules import RULES

_ROUNDS = 20  # text settles in two or three; replacements that feed each other never do


class Fixed(NamedTuple):
    """A text after its fixes."""

    text: str
    edits: list[Edit]  # that lead to it from the text as given, in order and apart
    made: list[Finding]  # that were fixed
    left: list[Finding]  # that were not. Each is placed in the text in which it was found
    later: list[tuple[str, list[Finding]]]  # each text on the way in which findings came to light, with them


def compose(source: str, first: Sequence[Edit], then: Sequence[Edit]) -> list[Edit]:
    """Return the edits of `source` that do what `first` does, followed by `then`, which edits its result."""
    spans, shift = [], 0  # in the text between the two: start, end, growth by the first, growth by the second, edit
    for edit in first:
        growth = len(edit.right) - len(edit.wrong)
        spans.append((edit.start + shift, edit.end + shift + growth, growth, 0, edit))
        shift += growth
    spans += [(edit.start, edit.end, 0, len(edit.right) - len(edit.wrong), edit) for edit in then]
    runs: list[tuple[int, int, int, int, Edit]] = []
    for start, end, early, late, edit in sorted(spans, key=lambda span: span[:2]):
        if runs and start <= runs[-1][1]:
            start, reach, earlier, later, edit = runs.pop()
            end, early, late = max(end, reach), early + earlier, late + later
        runs.append((start, end, early, late, edit))
    final, edits, back, forth = apply(apply(source, first), then), [], 0, 0
    for start, end, early, late, edit in runs:
        low, high, right = start - back, end - back - early, final[start + forth : end + forth + late]
        if source[low:high] != right:
            edits.append(replace(edit, start=low, end=high, wrong=source[low:high], right=right))
        back, forth = back + early, forth + late
    return edits


def _key(finding: Finding) -> object:
    """Return what a finding keeps while others are fixed."""
    return finding.line, finding.edit.kind, finding.edit.wrong, finding.edit.right, finding.held


def _without(findings: Sequence[Finding], others: Iterable[Finding]) -> list[Finding]:
    """Return the findings, less one for each of the others that is like it: a safe one, if there is a choice."""
    spare, kept = Counter(map(_key, others)), []
    for finding in sorted(findings, key=lambda finding: finding.fix != "safe"):
        spare[_key(finding)] -= 1
        if spare[_key(finding)] < 0:
            kept.append(finding)
    return sorted(kept, key=lambda finding: (finding.line, finding.column))


def fix(
    text: str, findings: Sequence[Finding], check: Callable[[str], list[Finding]], *, unsafe: bool = False
) -> Fixed:
    """Return the text with all fixes made that need no person, so that fixing it again changes nothing.

    findings: those of `text`.
    check: returns the findings of the text as it changes.
    Raises ValueError if the text never settles.
    """
    rounds = [last := Fixed(text, [], [], list(findings), [])]
    while chosen := fixable(findings, unsafe=unsafe):
        edits = [finding.edit for finding in chosen]
        texts, changed = [each.text for each in rounds], apply(last.text, edits)
        if changed in texts:  # fixes undo each other: every run must stop at the same one of their texts
            return min(rounds[texts.index(changed) :], key=lambda each: each.text)
        if len(rounds) > _ROUNDS:
            raise ValueError(f"not fixed: each fix of {chosen[0].word} calls for another. Look at the replacements.")
        findings, left = check(changed), _without(last.left, chosen)
        # A doubtful typo may sink below the threshold in a cleaner text, and is still there. A rule's finding is not.
        left = _without(left, (gone for gone in _without(left, findings) if gone.edit.kind in RULES))
        new = _without(findings, left)
        later = last.later + [(changed, new)] * bool(new)
        rounds.append(last := Fixed(changed, compose(text, last.edits, edits), last.made + chosen, left + new, later))
    return last
