"""Choose the second opinion's threshold and gate on held-out judgements."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from corpora.corrector.ranker import FALSE_ALARMS
from corpora.corrector.samples import Sample
from corpora.opinion.readings import Readings, Seen, by_sentence
from zhlm.correction.neural.leaning import Leaning
from zhlm.correction.neural.opinion import APART, verdict
from zhlm.correction.protocols import Candidate
from zhlm.correction.results import apply
from zhlm.correction.zh.choosing import choose
from zhlm.correction.zh.intended import is_intended
from zhlm.evaluation.metrics import SentenceScore, score_sentences
from zhlm.lexicon.scripts import Line

THRESHOLDS = [round(0.01 * step, 2) for step in range(40, 96)]
READ = 0.18  # the share of published technical prose that may pass the gate

Found = dict[tuple[int, str], list[Candidate]]  # by fold and line


class HeldOut:
    """Each fold's sentences, with its edits as they are scored by what never saw the fold."""

    def __init__(self, readings: Sequence[Readings], edits: Iterable[Iterable[tuple[int, Candidate]]]) -> None:
        self._lines = defaultdict[tuple[int, str], list[tuple[Seen, list[Candidate]]]](list)
        for fold, (own, judged) in enumerate(zip(readings, map(by_sentence, edits), strict=True)):
            for number, seen in enumerate(own.sentences):
                self._lines[fold, seen.line].append((seen, judged[number]))

    def found(self, gate: Callable[[str], float]) -> Found:
        """Return each line's candidates, as the second opinion gives them with the line's gate."""
        return {
            key: [
                candidate
                for seen, judged in sentences
                for candidate in verdict(seen.candidates, judged if seen.doubt >= gate(seen.line) else ())
                if not is_intended(seen.line, candidate)
            ]
            for key, sentences in self._lines.items()
        }

    def gate(self, samples: Iterable[Sample], leaning: Leaning) -> float:
        """Return the lowest gate that reads no more of the published technical lines than it may."""
        lines = (self._lines[s.fold, s.source] for s in samples if s.technical and s.origin == "page")
        sentences = sorted((seen.doubt / leaning(seen.line), seen.tokens) for own in lines for seen, _ in own)
        room = READ * sum(tokens for _, tokens in sentences)
        while room > 0:
            doubt, tokens = sentences.pop()
            room -= tokens
        return round(doubt, 3)


def score(samples: Sequence[Sample], found: Found, threshold: float) -> SentenceScore:
    """Return the score of the samples, each alone."""
    edits = (choose(Line(s.source), found.get((s.fold, s.source), []), threshold, APART) for s in samples)
    return score_sentences([(s.source, s.target) for s in samples], map(apply, (s.source for s in samples), edits))


def threshold(samples: Iterable[Sample], found: Found) -> tuple[float, SentenceScore]:
    """Return the threshold with the best F1 on the general pairs and few enough false alarms, and its score."""
    general = [sample for sample in samples if sample.origin == "real" and not sample.technical]
    curve = {own: score(general, found, own) for own in THRESHOLDS}
    return max(curve.items(), key=lambda point: (-max(point[1].false_alarms, FALSE_ALARMS), point[1].f1))
