"""Choose the second opinion's threshold on held-out judgements."""

from collections.abc import Iterable, Sequence

from corpora.opinion.fitting import Sample
from zhlm.correction.neural.opinion import Opinion
from zhlm.correction.neural.options import Sentence
from zhlm.correction.protocols import Candidate
from zhlm.correction.results import apply
from zhlm.correction.zh.choosing import choose
from zhlm.evaluation.metrics import SentenceScore, score_sentences

THRESHOLDS = [round(0.02 * step, 2) for step in range(20, 46)]
FALSE_ALARMS = 5.0  # percent of correct held-out sentences that the default threshold may change


def as_read(sentences: Iterable[Sentence], judged: Sequence[list[Candidate]]) -> list[list[Candidate]]:
    """Return the edits less those in sentences without a candidate, which are fitted on but never read in use."""
    kept = [list[Candidate]() for _ in judged]
    for number, _, piece, candidates in sentences:
        kept[number] += (edit for edit in judged[number] if candidates and piece.start <= edit.start < piece.end)
    return kept


def curve(samples: Sequence[Sample], judged: Sequence[list[Candidate]]) -> dict[float, SentenceScore]:
    """Return the score at each threshold. Candidates that change the length count as the n-gram model gave them."""
    pairs, scores = [(source, target) for source, target, *_ in samples], {}
    found = [
        [*own, *(c for c in s[4] if len(c.right) != c.end - c.start)] for s, own in zip(samples, judged, strict=True)
    ]
    for threshold in THRESHOLDS:
        outputs = (
            apply(text, choose(text, own, threshold, Opinion.apart))
            for (text, _), own in zip(pairs, found, strict=True)
        )
        scores[threshold] = score_sentences(pairs, outputs)
    return scores


def threshold(scores: dict[float, SentenceScore]) -> float:
    """Return the threshold with the best F1 among those with few enough false alarms."""
    return max(scores, key=lambda t: (-max(scores[t].false_alarms, FALSE_ALARMS), scores[t].f1))
