"""The two passes that judge one character for another, each up to its forest's features. The recipe fits on these."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from zhlm.correction.neural import features, options
from zhlm.correction.neural.confusions import Confusions
from zhlm.correction.neural.described import Described, Trees, confident
from zhlm.correction.neural.options import Option, Sentence
from zhlm.correction.neural.tables import Reader
from zhlm.correction.protocols import Candidate
from zhlm.lm.model import NgramModel

# The least log-odds of a proposal in each pass, by the channel and the masked model alone.
FIRST_ODDS, MASKED_ODDS = -23.0, -6.0
SUSPECT = -3.5  # the least log-odds from the first forest for which a place is masked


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
        edits = {id(option.candidate) for option in suspects if option.changes > 1}
        shared = [option for option in self.first.options if id(option.candidate) in edits]
        numbers = sorted({option.place for option in suspects + shared})
        if not numbers:
            return None
        rows, places = {number: row for row, number in enumerate(numbers)}, [self.places[number] for number in numbers]
        table = self.masked([place[:2] for place in places])
        found = shared + [option for option in self.first.options if option.place in rows and option.changes == 1]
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
