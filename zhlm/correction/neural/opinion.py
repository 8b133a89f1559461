"""The second opinion: a masked language model that judges the n-gram model's candidates, and proposes its own."""

import sys
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from zhlm.correction.forests import forest
from zhlm.correction.neural import features, readers, site_features, stages
from zhlm.correction.neural.confusions import Confusions, unpack_likeness
from zhlm.correction.neural.options import Sentence
from zhlm.correction.neural.rewriting import Rewriting
from zhlm.correction.neural.stages import Passes, Trees
from zhlm.correction.protocols import Candidate, Judge, Passage
from zhlm.correction.zh.judges import Alone
from zhlm.io.container import Container, bundled
from zhlm.lm.model import NgramModel

KIND = "second opinion"
DEFAULT = "google-bert/bert-base-chinese"  # the model that the forests were fitted with
LEAST = 0.02  # confidence of a candidate that is returned
FORESTS = {
    "screen": features.SCREEN,
    "judge": features.JUDGE,
    "sites.screen": site_features.SCREEN,
    "sites.judge": site_features.JUDGE,
}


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


@cache
def _judges() -> Judges:
    return Judges(bundled("opinion"))


class Opinion:
    """A `Judge` that threads may share. name: a model on Hugging Face, or its folder.

    It looks again at what the `first` judge doubts. Candidates with characters that it does not know pass through.
    """

    def __init__(self, name: str, first: Judge[Any], *, cache: bool = False) -> None:
        self._first, self._judges, self._prior = first, _judges(), NgramModel.default("char")
        self._reader = readers.load(name, self._judges.confusions.characters)
        self.standards = first.standards._replace(
            sentences=Alone(self._judges.threshold),
            apart=1,  # on held-out pairs, better than 0 and as good as 2
            rounds=1,
            threaded=True,
        )

    def propose(self, text: str, allowed: bytes | None, floor: float) -> Passage:
        """Return the text with the first judge's candidates."""
        (found,) = self._first([self._first.propose(text, allowed, min(floor, stages.FLOOR))])
        return Passage(text, allowed, [candidate for candidate in found if not candidate.screened])

    def __call__(self, passages: Sequence[Passage]) -> list[list[Candidate]]:
        """Return each passage's candidates with their new confidences. They do not depend on the other passages."""
        judges, found = self._judges, [list[Candidate]() for _ in passages]
        sentences = stages.sentences(passages, self._reader)
        doubtful = [sentence for sentence in sentences if sentence.candidates]
        judged = set[tuple[int, Candidate]]()
        for batch in _shown(list(stages.batches(doubtful, self._reader, judges.confusions))):
            passes = Passes(batch, self._reader, judges.confusions, self._prior)
            edits = passes.judged(judges.screen, judges.judge)
            rewriting = Rewriting(passes, edits)
            if second := rewriting.second(judges.site_screen):
                edits += stages.confident(rewriting.edits(second), judges.site_judge(second))
            judged.update(passes.given(), rewriting.given())
            for number, candidate in edits:
                found[number].append(candidate)
        for number, passage in enumerate(passages):
            found[number] += (candidate for candidate in passage.candidates if (number, candidate) not in judged)
        return [[candidate for candidate in own if candidate.confidence >= LEAST] for own in found]


def _shown(batches: list[list[Sentence]]) -> Iterator[list[Sentence]]:
    """Yield the batches, with their progress on a terminal once they have taken two seconds."""
    from tqdm import tqdm

    hidden = len(batches) < 2 or not (sys.stderr and sys.stderr.isatty())
    total = sum(map(len, batches))
    with tqdm(desc="second opinion", total=total, unit=" sentences", delay=2, leave=False, disable=hidden) as bar:
        for batch in batches:
            yield batch
            bar.update(len(batch))
