"""Choose the second opinion's threshold, and which sentences it need not read, on held-out judgements."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from corpora.opinion.fitting import Sample
from zhlm.correction.neural import stages
from zhlm.correction.neural.opinion import Opinion
from zhlm.correction.neural.options import Sentence
from zhlm.correction.protocols import Candidate
from zhlm.correction.results import apply
from zhlm.correction.zh.choosing import choose
from zhlm.evaluation.metrics import SentenceScore, score_sentences

THRESHOLDS = [round(0.02 * step, 2) for step in range(15, 46)]
FALSE_ALARMS = 5.0  # percent of correct held-out sentences that the default threshold may change
DOUBTS = (0.0, 0.002, 0.003, 0.005, 0.01, 0.02, 0.03, 0.05)
FORGONE = 0.02  # the share of confident edits that may lie in sentences which are not read


def doubt(sentences: Iterable[Sentence], judged: Sequence[list[Candidate]]) -> float:
    """Return the least doubt of a sentence that is worth reading."""
    doubts: list[Any] = [
        stages.doubt(sentence)
        for sentence in sentences
        for edit in judged[sentence.number]
        if edit.confidence > 0.5 and sentence.piece.start <= edit.start < sentence.piece.end
    ]
    return max(least for least in DOUBTS if np.mean(np.array(doubts) < least) <= FORGONE)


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
