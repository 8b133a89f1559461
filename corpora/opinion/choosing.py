"""Choose the second opinion's threshold and gates on held-out judgements."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from corpora.corrector.samples import Sample
from zhlm.correction.neural.opinion import APART, LEAST, Gates
from zhlm.correction.neural.options import Sentence
from zhlm.correction.protocols import Candidate
from zhlm.correction.results import apply
from zhlm.correction.zh.choosing import choose
from zhlm.evaluation.metrics import SentenceScore, score_sentences
from zhlm.lexicon.scripts import Line

THRESHOLDS = [round(0.02 * step, 2) for step in range(20, 46)]
GATES = 0.002, 0.01, 0.02, 0.05, 0.07, 0.1, 0.15, 0.2
FALSE_ALARMS = 5.0  # percent of correct held-out sentences that the default threshold may change
F1_LOST = 1.0  # points that the gate for sentences may cost on the general pairs
HITS_KEPT = 0.95  # share of the technical pairs' hits that the gate for documents must keep


class HeldOut:
    """The samples' sentences, and the edits of forests that never saw them, each after the number of its sample."""

    def __init__(
        self, samples: Sequence[Sample], sentences: Iterable[Sentence], edits: Iterable[tuple[int, Candidate]]
    ) -> None:
        self._samples = samples
        self._sentences, self._edits = defaultdict[int, list[Sentence]](list), defaultdict[int, list[Candidate]](list)
        for sentence in sentences:
            self._sentences[sentence.number].append(sentence)
        for number, edit in edits:
            self._edits[number] += [edit] if edit.confidence >= LEAST else []

    def settings(self) -> tuple[float, Gates]:
        """Return the threshold with the best F1 and few enough false alarms, and the highest gates that cost little."""
        curve = {threshold: self.score(GATES[0], threshold, technical=False) for threshold in THRESHOLDS}
        threshold = max(curve, key=lambda t: (-max(curve[t].false_alarms, FALSE_ALARMS), curve[t].f1))
        f1 = {gate: self.score(gate, threshold, technical=False).f1 for gate in GATES}
        recall = {gate: self.score(gate, threshold, technical=True).recall for gate in GATES}
        return threshold, Gates(
            sentences=max(gate for gate in GATES if f1[gate] >= f1[GATES[0]] - F1_LOST),
            documents=max(gate for gate in GATES if recall[gate] >= recall[GATES[0]] * HITS_KEPT),
        )

    def report(self, threshold: float) -> Iterator[str]:
        """Yield a line for each gate."""
        clean = [s for number, own in self._sentences.items() if self._samples[number].origin == "clean" for s in own]
        for gate in GATES:
            general, technical = (self.score(gate, threshold, technical=technical) for technical in (False, True))
            read = sum(len(s.piece.ids) for s in clean if s.doubt >= gate) / max(
                sum(len(s.piece.ids) for s in clean), 1
            )
            yield (
                f"gate {gate}: general F1 {general.f1:.1f}, false alarms {general.false_alarms:.1f}%; "
                f"technical recall {technical.recall:.1f}; correct prose read {read:.0%}"
            )

    def score(self, gate: float, threshold: float, *, technical: bool) -> SentenceScore:
        """Return the score on the real pairs of one kind."""
        chosen = {n: s for n, s in enumerate(self._samples) if s.origin == "real" and s.technical == technical}
        outputs = (
            apply(sample.source, choose(Line(sample.source), self._as_read(number, gate), threshold, APART))
            for number, sample in chosen.items()
        )
        return score_sentences([(sample.source, sample.target) for sample in chosen.values()], outputs)

    def _as_read(self, number: int, gate: float) -> list[Candidate]:
        """Return the sample's edits, less those in sentences that the gate keeps out."""
        read = [sentence.piece for sentence in self._sentences[number] if sentence.doubt >= gate]
        return [edit for edit in self._edits[number] if any(piece.start <= edit.start < piece.end for piece in read)]
