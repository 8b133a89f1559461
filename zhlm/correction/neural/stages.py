"""The two passes over a batch of sentences, each up to its forest's features. The recipe fits on these too."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from zhlm._core.base.trees import Forest
from zhlm.correction.neural import features, options
from zhlm.correction.neural.confusions import Confusions
from zhlm.correction.neural.options import Option, Sentence
from zhlm.correction.neural.pieces import pieces
from zhlm.correction.neural.tables import Reader
from zhlm.correction.protocols import Candidate, Passage
from zhlm.lm.model import NgramModel

FLOOR = 0.002  # the least confidence of the n-gram model's candidates that are looked at
# The least log-odds of a proposal in each pass, by the channel and the masked model alone.
FIRST_ODDS, MASKED_ODDS = -23.0, -6.0
SUSPECT = -3.5  # the least log-odds from the first forest for which a place is masked
T = TypeVar("T")


@dataclass(frozen=True)
class Described(Generic[T]):
    """Options, and a column for each of their features."""

    options: list[T]
    features: dict[str, Any]

    def matrix(self, names: Iterable[str]) -> Any:
        """Return a row for each option, of the named features."""
        return np.column_stack([self.features[name] for name in names]).astype(np.float32)


class Trees(NamedTuple):
    """A forest, and the names of the features in a row."""

    forest: Forest
    names: Sequence[str]

    def __call__(self, described: Described[Any]) -> Any:
        return np.array(list(map(self.forest, described.matrix(self.names))))


def sentences(passages: Iterable[Passage], reader: Reader) -> Iterator[Sentence]:
    """Yield the pieces of each passage, each with the candidates that start in it."""
    for number, passage in enumerate(passages):
        waiting = sorted(
            (c for c in passage.candidates if c.confidence >= FLOOR), key=lambda candidate: candidate[:3], reverse=True
        )
        for piece in pieces(passage.text, reader.vocabulary):
            own = []
            while waiting and waiting[-1].start < piece.end:
                own.append(waiting.pop())
            yield Sentence(number, passage, piece, own)


def batches(found: Iterable[Sentence], reader: Reader, confusions: Confusions) -> Iterator[list[Sentence]]:
    """Yield the sentences that have a place to judge, in lists of the size that the reader likes."""
    batch, size = list[Sentence](), 0
    for sentence in found:
        if any(options.places([sentence], confusions)):
            batch.append(sentence)
            size += len(sentence.piece.ids)
        if size >= reader.batch:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


class Passes:
    """One batch, read as it is written. `first` is its options, or None if it has none."""

    def __init__(self, batch: Sequence[Sentence], reader: Reader, confusions: Confusions, prior: NgramModel) -> None:
        self.reader, self.places = reader, list(options.places(batch, confusions))
        table, self.masked = reader.read([sentence.piece.ids for sentence in batch], [p[:2] for p in self.places])
        self.batch, self.confusions, self.prior = features.Batch(batch, self.places, table), confusions, prior
        found = list(options.given(batch, self.places, confusions))
        found += options.unseen(found, options.proposed(batch, self.places, table, FIRST_ODDS, confusions))
        self.first = self._described(found) if found else None

    def given(self) -> Iterator[tuple[int, Candidate]]:
        """Yield the n-gram model's candidates that are judged here, each after the number of its passage."""
        for option in self.first.options if self.first else ():
            if option.candidate:
                yield self.batch.sentences[self.places[option.place].row].number, option.candidate

    def second(self, screen: Trees) -> Described[Option] | None:
        """Mask the places that the first forest suspects, and return the options there, or None."""
        if self.first is None:
            return None
        suspects = [self.first.options[i] for i in np.flatnonzero(screen(self.first) > SUSPECT)]
        edits = {id(option.candidate) for option in suspects if option.parts > 1}
        parts = [option for option in self.first.options if id(option.candidate) in edits]
        numbers = sorted({option.place for option in suspects + parts})
        if not numbers:
            return None
        rows, places = {number: row for row, number in enumerate(numbers)}, [self.places[number] for number in numbers]
        table = self.masked([place[:2] for place in places])
        found = parts + [option for option in self.first.options if option.place in rows and option.parts == 1]
        fresh = options.proposed(self.batch.sentences, places, table, MASKED_ODDS, self.confusions)
        found += options.unseen(found, (Option(numbers[option.place], option.meant) for option in fresh))
        known = self._described(found)
        masked = table[[rows[option.place] for option in found]]
        columns = known.features | {"screen": screen(known)}
        return Described(found, features.judge_features(self.batch, found, columns, masked, self.confusions))

    def judged(self, screen: Trees, judge: Trees) -> list[tuple[int, Candidate]]:
        """Return the edits with their confidences, each after the number of its passage."""
        second = self.second(screen)
        return list(confident(self.edits(second), judge(second))) if second else []

    def edits(self, described: Described[Option]) -> Iterator[tuple[int, Candidate]]:
        """Yield the edit that each option is, or is a part of, after the number of its passage."""
        for i, option in enumerate(described.options):
            place = self.places[option.place]
            candidate = option.candidate or Candidate(
                place.offset,
                place.offset + 1,
                self.confusions.characters[option.meant],
                self.confusions.kind(place.written, option.meant),
                confidence=0.0,
                channel=float(described.features["channel"][i]) / math.log(10),
                gain=float(described.features["gain"][i]),
            )
            yield self.batch.sentences[place.row].number, candidate

    def _described(self, found: list[Option]) -> Described[Option]:
        return Described(found, features.screen_features(self.batch, found, self.confusions, self.prior))


def confident(edits: Iterable[tuple[int, Candidate]], scores: Any) -> Iterator[tuple[int, Candidate]]:
    """Yield each edit once, with the confidence of the mean of its options' log-odds."""
    odds = defaultdict(list)
    for edit, score in zip(edits, scores.tolist(), strict=True):
        odds[edit].append(score)
    for (number, candidate), parts in odds.items():
        yield number, candidate._replace(confidence=1 / (1 + math.exp(-sum(parts) / len(parts))))
