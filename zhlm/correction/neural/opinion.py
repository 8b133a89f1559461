"""The second opinion: a masked language model that judges the n-gram model's candidates, and proposes its own."""

import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from zhlm.correction.forests import forest
from zhlm.correction.neural import batching, features, readers, site_features, weights
from zhlm.correction.neural.confusions import Confusions, unpack_likeness
from zhlm.correction.neural.described import Described, Trees
from zhlm.correction.neural.detector import Detector
from zhlm.correction.neural.leaning import Leaning
from zhlm.correction.neural.options import LEAST, Sentence
from zhlm.correction.neural.reading import Reading, Tools
from zhlm.correction.neural.rewriting import rewrites
from zhlm.correction.neural.substituting import substitutions
from zhlm.correction.neural.verdicts import VerdictCache
from zhlm.correction.protocols import Calibration, Candidate, Judge, Passage, Standards, Weigh
from zhlm.correction.zh.documents import InDocument
from zhlm.correction.zh.judges import Alone
from zhlm.io.container import Container, bundled
from zhlm.io.once import once, once_property
from zhlm.lm.model import NgramModel

KIND = "second opinion"
DEFAULT = weights.DEFAULT
APART = 1  # characters between two edits: on held-out pairs, better than 0 and as good as 2
# Each has a forest of its own: what finds and describes its edits, and the names of their features.
SEARCHES = {"substitutions": (substitutions, [*features.NAMES]), "rewrites": (rewrites, [*site_features.NAMES])}
PLAIN = "plain."  # the prefix of the forests that do without the detector, for any model but the default


@dataclass(frozen=True)
class Gated:
    """Another `Calibration`, with the gate as its floor. A threshold below the gate lowers it.

    gate: the confidence that the first judge must have in some edit of a sentence, for that sentence to be read. Each
    line's `Leaning` moves it.
    """

    calibration: Calibration
    gate: float

    @property
    def threshold(self) -> float:
        """The default least confidence of an edit."""
        return self.calibration.threshold

    def floor(self, threshold: float) -> float:
        """Return the least confidence from the first judge that matters at this threshold."""
        return min(threshold, self.gate)

    def __call__(self, lines: Sequence[tuple[str, list[Candidate]]]) -> Weigh:
        """Return what the other calibration does."""
        return self.calibration(lines)


def _searches(container: Container, prefix: str) -> list[tuple[Callable[[Reading], Described], Trees]]:
    return [
        (search, Trees(forest(*container.part(f"{prefix}{part}."), names), names))
        for part, (search, names) in SEARCHES.items()
    ]


class Judges:
    """What dicts/opinion.zhlm holds. Immutable."""

    def __init__(self, container: Container) -> None:
        container.require(KIND)
        with container.reading():
            self.confusions = Confusions(*unpack_likeness(container.arrays), container.arrays)
            self.detector = Detector(container.part("detector.")[1])
            self.searches, self.plain_searches = _searches(container, ""), _searches(container, PLAIN)
            self.threshold, self.gate = (float(container.settings[name]) for name in ("threshold", "gate"))
            self.leaning, self.documents = Leaning(container.part("leaning.")[1]), InDocument(container)


@once
def _judges() -> Judges:
    return Judges(bundled("opinion"))


class Opinion:
    """A `Judge` that threads may share. name: a model on Hugging Face, or its folder.

    It reads the sentences that the `first` judge doubts. The other sentences' candidates pass through, as do those
    with characters that it does not know. With `cache`, it reads no sentence that it has read before.
    """

    def __init__(self, name: str, first: Judge[Any], *, cache: bool = False) -> None:
        self._first, self._judges, self._prior = first, _judges(), NgramModel.default("char")
        self._reader = readers.load(name, self._judges.confusions.characters)
        self._cache = VerdictCache(readers.identity(name), self._prior) if cache else None
        self.standards = Standards(
            sentences=Gated(Alone(self._judges.threshold), self._judges.gate),
            documents=Gated(self._judges.documents, self._judges.gate),
            safe=self._judges.documents.safe,
            apart=APART,
            rounds=1,
            threaded=True,
        )

    def propose(self, text: str, allowed: bytes | None, floor: float) -> tuple[Passage, float]:
        """Return the text with the first judge's candidates, and the gate for its sentences, which the floor gives."""
        (found,) = self._first([self._first.propose(text, allowed, min(floor, batching.FLOOR))])
        candidates = [candidate for candidate in found if not candidate.screened]
        return Passage(text, allowed, candidates), floor * self._judges.leaning(text) if candidates else floor

    def __call__(self, proposed: Sequence[tuple[Passage, float]]) -> list[list[Candidate]]:
        """Return each passage's candidates with their new confidences. They do not depend on the other passages."""
        sentences = batching.sentences((passage for passage, _ in proposed), self._reader)
        doubted = [sentence for sentence in sentences if sentence.doubt >= proposed[sentence.number][1]]
        verdicts = self._cache.verdicts(doubted, self._read) if self._cache else dict(self._read(doubted))
        found = [dict.fromkeys(passage.candidates) for passage, _ in proposed]
        for i, sentence in enumerate(doubted):
            if i in verdicts:
                own = found[sentence.number]
                for candidate in sentence.candidates:
                    own.pop(candidate, None)
                own.update(dict.fromkeys(verdicts[i]))
        return [[candidate for candidate in own if candidate.confidence >= LEAST] for own in found]

    @once_property
    def _tools(self) -> Tools:
        detector = self._judges.detector if self._judges.detector.suits(self._reader) else None
        return Tools(self._reader, self._judges.confusions, self._prior, detector)

    def _read(self, sentences: Sequence[Sentence]) -> Iterator[tuple[int, list[Candidate]]]:
        """Yield the candidates of each sentence that has a character to judge, after the sentence's index."""
        judges, numbered = self._judges, (sentence._replace(number=i) for i, sentence in enumerate(sentences))
        for batch in _shown(list(batching.batches(numbered, self._reader, judges.confusions))):
            reading = Reading(batch, self._tools)
            searches = judges.searches if self._tools.detector else judges.plain_searches
            edits = [edit for search, trees in searches for edit in trees(search(reading))]
            for i, _, _, candidates in batch:
                yield i, verdict(candidates, [edit for number, edit in edits if number == i])


def verdict(candidates: Sequence[Candidate], judged: Sequence[Candidate]) -> list[Candidate]:
    """Return the edits that were judged, and the first judge's candidates that could not be."""
    spoken = {edit[:3] for edit in judged}
    return [edit for edit in (*judged, *(c for c in candidates if c[:3] not in spoken)) if edit.confidence >= LEAST]


def _shown(batches: list[list[Sentence]]) -> Iterator[list[Sentence]]:
    """Yield the batches, with their progress on a terminal once they have taken two seconds."""
    from tqdm import tqdm

    hidden = len(batches) < 2 or not (sys.stderr and sys.stderr.isatty())
    total = sum(map(len, batches))
    with tqdm(desc="second opinion", total=total, unit=" sentences", delay=2, leave=False, disable=hidden) as bar:
        for batch in batches:
            yield batch
            bar.update(len(batch))
