"""Whether a corrector's confidence means what it says."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from zhlm.correction.channels import distance
from zhlm.correction.results import Correction, Edit, apply
from zhlm.evaluation.metrics import SentenceScore, score_sentences

THRESHOLDS = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
_BANDS = (0.15, 0.25, 0.35, 0.45, 0.55, 0.65, 0.75, 0.85, 1.0)


def _difference(a: str, b: str) -> int:
    """Return the edit distance, found quickly for strings that start and end alike."""
    head = next((i for i, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b)))
    a, b = a[head:][::-1], b[head:][::-1]
    tail = next((i for i, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b)))
    return distance(a[tail:], b[tail:])


def is_right(source: str, edit: Edit, target: str) -> bool:
    """Return whether the edit brings the source as much nearer the target as it takes it from itself."""
    gained = _difference(source, target) - _difference(apply(source, [edit]), target)
    return gained >= distance(edit.wrong, edit.right)


def curve(
    pairs: Sequence[tuple[str, str]], results: Sequence[Correction], thresholds: Iterable[float] = THRESHOLDS
) -> Iterator[tuple[float, SentenceScore]]:
    """Yield the score at each threshold, from results made at the lowest."""
    for threshold in thresholds:
        outputs = (apply(r.source, (edit for edit in r.edits if edit.confidence >= threshold)) for r in results)
        yield threshold, score_sentences(pairs, outputs)


def reliability(
    pairs: Sequence[tuple[str, str]], results: Sequence[Correction]
) -> Iterator[tuple[float, float, int, int]]:
    """Yield each band of confidence, with its number of edits and how many of them are right."""
    judged = [
        (edit.confidence, is_right(source, edit, target))
        for (source, target), result in zip(pairs, results, strict=True)
        for edit in result.edits
    ]
    for low, high in pairwise(_BANDS):
        if verdicts := [right for confidence, right in judged if low < confidence <= high]:
            yield low, high, len(verdicts), sum(verdicts)
