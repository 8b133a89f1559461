"""The second opinion: a masked language model that judges the n-gram model's candidates, and proposes its own."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from zhlm.correction.forests import forest
from zhlm.correction.neural import batching, features, readers, site_features, weights
from zhlm.correction.neural.confusions import Confusions, unpack_likeness
from zhlm.correction.neural.described import Trees, confident
from zhlm.correction.neural.options import Sentence
from zhlm.correction.neural.rewriting import Rewriting
from zhlm.correction.neural.substituting import Passes
from zhlm.correction.neural.verdicts import VerdictCache
from zhlm.correction.protocols import Calibration, Candidate, Judge, Passage, Standards, Weigh
from zhlm.correction.zh.documents import InDocument
from zhlm.correction.zh.judges import Alone
from zhlm.io.container import Container, bundled
from zhlm.io.once import once
from zhlm.lm.model import NgramModel

KIND = "second opinion"
DEFAULT = weights.DEFAULT
LEAST = 0.02  # confidence of a candidate that is returned
APART = 1  # characters between two edits: on held-out pairs, better than 0 and as good as 2
FORESTS = {
    "screen": features.SCREEN,
    "judge": features.JUDGE,
    "sites.screen": site_features.SCREEN,
    "sites.judge": site_features.JUDGE,
}


class Gates(NamedTuple):
    """The confidence that the first judge must have in some edit of a sentence, for that sentence to be read."""

    sentences: float  # where they stand alone
    documents: float


@dataclass(frozen=True)
class Gated:
    """Another `Calibration`, with the gate as its floor. A threshold below the gate lowers it."""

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


class Judges:
    """What dicts/opinion.zhlm holds. Immutable."""

    def __init__(self, container: Container) -> None:
        container.require(KIND)
        with container.reading():
            self.confusions = Confusions(*unpack_likeness(container.arrays), container.arrays)
            self.screen, self.judge, self.site_screen, self.site_judge = (
                Trees(forest(*container.part(f"{part}."), [*names]), [*names]) for part, names in FORESTS.items()
            )
            self.threshold = float(container.settings["threshold"])
            self.gates, self.documents = Gates(**container.settings["gates"]), InDocument(container)


@once
def _judges() -> Judges:
    return Judges(bundled("opinion"))


class Opinion:
    """A `Judge` that threads may share. name: a model on Hugging Face, or its folder.

    It reads the sentences that the `first` judge doubts. The other sentences' candidates pass through, as do those
    with characters that it does not know. With `cache`, it reads no sentence that it has read before.
    fitted: forests and a character model in place of the bundled ones, as the recipe needs.
    """

    def __init__(
        self, name: str, first: Judge[Any], *, cache: bool = False, fitted: tuple[Judges, NgramModel] | None = None
    ) -> None:
        self._first, (self._judges, self._prior) = first, fitted or (_judges(), NgramModel.default("char"))
        self._reader = readers.load(name, self._judges.confusions.characters)
        self._cache = VerdictCache(readers.identity(name), self._prior) if cache else None
        self.standards = Standards(
            sentences=Gated(Alone(self._judges.threshold), self._judges.gates.sentences),
            documents=Gated(self._judges.documents, self._judges.gates.documents),
            safe=self._judges.documents.safe,
            apart=APART,
            rounds=1,
            threaded=True,
        )

    def propose(self, text: str, allowed: bytes | None, floor: float) -> tuple[Passage, float]:
        """Return the text with the first judge's candidates, and the floor, which is the gate for its sentences."""
        (found,) = self._first([self._first.propose(text, allowed, min(floor, batching.FLOOR))])
        return Passage(text, allowed, [candidate for candidate in found if not candidate.screened]), floor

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

    def _read(self, sentences: Sequence[Sentence]) -> Iterator[tuple[int, list[Candidate]]]:
        """Yield the candidates of each sentence that has a character to judge, after the sentence's index."""
        judges, numbered = self._judges, (sentence._replace(number=i) for i, sentence in enumerate(sentences))
        for batch in _shown(list(batching.batches(numbered, self._reader, judges.confusions))):
            passes = Passes(batch, self._reader, judges.confusions, self._prior)
            edits = passes.judged(judges.screen, judges.judge)
            rewriting = Rewriting(passes, edits)
            if second := rewriting.second(judges.site_screen):
                edits += confident(rewriting.edits(second), judges.site_judge(second))
            judged = {*passes.given(), *rewriting.given()}
            for i, _, _, candidates in batch:
                own = [edit for number, edit in edits if number == i] + [c for c in candidates if (i, c) not in judged]
                yield i, [candidate for candidate in own if candidate.confidence >= LEAST]


def _shown(batches: list[list[Sentence]]) -> Iterator[list[Sentence]]:
    """Yield the batches, with their progress on a terminal once they have taken two seconds."""
    from tqdm import tqdm

    hidden = len(batches) < 2 or not (sys.stderr and sys.stderr.isatty())
    total = sum(map(len, batches))
    with tqdm(desc="second opinion", total=total, unit=" sentences", delay=2, leave=False, disable=hidden) as bar:
        for batch in batches:
            yield batch
            bar.update(len(batch))
