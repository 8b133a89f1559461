"""Choose the second opinion's threshold on held-out judgements."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from corpora.corrector.samples import Sample
from zhlm.correction.neural.opinion import Opinion
from zhlm.correction.neural.options import Sentence
from zhlm.correction.protocols import Candidate
from zhlm.correction.results import apply
from zhlm.correction.zh.choosing import choose
from zhlm.evaluation.metrics import SentenceScore, score_sentences

THRESHOLDS = [round(0.02 * step, 2) for step in range(20, 46)]
FALSE_ALARMS = 5.0  # percent of correct held-out sentences that the default threshold may change


def as_read(sentences: Iterable[Sentence], edits: Iterable[tuple[int, Candidate]]) -> dict[int, list[Candidate]]:
    """Return each passage's edits, less those in sentences without a candidate, which are never read in use."""
    every, kept = defaultdict(list), defaultdict[int, list[Candidate]](list)
    for number, edit in edits:
        every[number].append(edit)
    for number, _, piece, candidates in sentences:
        kept[number] += (edit for edit in every[number] if candidates and piece.start <= edit.start < piece.end)
    return kept


def curve(samples: Sequence[Sample], judged: Mapping[int, list[Candidate]]) -> dict[float, SentenceScore]:
    """Return the score at each threshold."""
    pairs, scores = [(sample.source, sample.target) for sample in samples], {}
    for threshold in THRESHOLDS:
        outputs = (
            apply(text, choose(text, judged.get(number, []), threshold, Opinion.apart))
            for number, (text, _) in enumerate(pairs)
        )
        scores[threshold] = score_sentences(pairs, outputs)
    return scores


def threshold(scores: dict[float, SentenceScore]) -> float:
    """Return the threshold with the best F1 among those with few enough false alarms."""
    return max(scores, key=lambda t: (-max(scores[t].false_alarms, FALSE_ALARMS), scores[t].f1))
