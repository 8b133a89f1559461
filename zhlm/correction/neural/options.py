"""The changes of characters that are worth judging: the n-gram model's, and the masked model's own."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from zhlm.correction.neural.confusions import SHAPES, Confusions
from zhlm.correction.neural.pieces import Piece
from zhlm.correction.protection import NO_GAP
from zhlm.correction.protocols import Candidate, Passage
from zhlm.correction.zh.confusions import FUZZY

LEAST = 0.02  # confidence of a candidate that is returned
PROPOSALS = 3  # at each place
NUMERALS = frozenset("〇零一二两三四五六七八九十百千万亿壹贰叁肆伍陆柒捌玖拾佰仟")


class Sentence(NamedTuple):
    """A piece of the passage of that number, with the n-gram model's candidates in it."""

    number: int
    passage: Passage
    piece: Piece
    candidates: list[Candidate]

    @property
    def doubt(self) -> float:
        """The confidence of its best candidate, or 0."""
        return max((candidate.confidence for candidate in self.candidates), default=0)


class Place(NamedTuple):
    """A character that may be changed."""

    row: int  # the number of its sentence in the batch
    token: int  # in the sentence's ids
    offset: int  # in the passage
    written: int  # its column


class Option(NamedTuple):
    """The characters of the columns `meant`, at the place of that number and those after it."""

    place: int
    meant: tuple[int, ...]
    candidate: Candidate | None = None  # the n-gram model's

    @property
    def span(self) -> tuple[int, int]:
        """The first place, and how many there are."""
        return self.place, len(self.meant)

    @property
    def confidence(self) -> float:
        """The n-gram model's."""
        return self.candidate.confidence if self.candidate else 0


def moves_characters(candidate: Candidate) -> bool:
    """Return whether the candidate adds, drops or swaps characters."""
    return candidate.kind == "swap" or len(candidate.right) != candidate.end - candidate.start


def places(sentences: Sequence[Sentence], confusions: Confusions) -> Iterator[Place]:
    """Yield the Han characters that the masks leave free."""
    for row, (_, (text, allowed, _), piece, _) in enumerate(sentences):
        for token, offset in enumerate(piece.offsets, 1):
            if text[offset] in confusions.columns and (allowed is None or allowed[offset] & NO_GAP):
                yield Place(row, token, offset, confusions.columns[text[offset]])


def given(sentences: Sequence[Sentence], found: Sequence[Place], confusions: Confusions) -> Iterator[Option]:
    """Yield the n-gram model's candidates that the masked model can judge. A habitual typo needs no judge."""
    numbers = {(place.row, place.offset): number for number, place in enumerate(found)}
    for row, sentence in enumerate(sentences):
        for candidate in (c for c in sentence.candidates if not (moves_characters(c) or c.habitual)):
            spots = [(row, offset) for offset in range(candidate.start, candidate.end)]
            if all(spot in numbers for spot in spots) and all(new in confusions.columns for new in candidate.right):
                yield Option(numbers[spots[0]], tuple(confusions.columns[new] for new in candidate.right), candidate)


def proposed(
    sentences: Sequence[Sentence], found: Sequence[Place], table: Any, least: float, confusions: Confusions
) -> Iterator[Option]:
    """Yield the best characters c at each place, if log p(w | c) p(c) - log p(w) is over `least`."""
    rows, written = np.arange(len(found)), np.array([place.written for place in found])
    distinct, which = np.unique(written, return_inverse=True)
    scores = table + confusions.channel(distinct)[which] - table[rows, written][:, None]
    scores[rows, written] = -np.inf
    for number in np.flatnonzero(scores.max(1) > least).tolist():
        place, best = found[number], np.argpartition(-scores[number], PROPOSALS)[:PROPOSALS]
        for meant in sorted(best[scores[number, best] > least].tolist()):
            if not _changes_a_value(sentences[place.row].passage.text, place, meant, confusions):
                yield Option(number, (meant,))


def _changes_a_value(text: str, place: Place, meant: int, confusions: Confusions) -> bool:
    """A numeral may only be a slip for a word that sounds the same, as in 一经 for 已经, and not inside a number."""
    numerals = (text[place.offset] in NUMERALS) + (confusions.characters[meant] in NUMERALS)
    if numerals != 1:
        return numerals == 2
    beside = (
        text[max(place.offset - 2, 0) : place.offset].rstrip()[-1:]
        + text[place.offset + 1 : place.offset + 3].lstrip()[:1]
    )
    sound = confusions.likeness[place.written, meant] // SHAPES
    return sound > FUZZY or any(c in NUMERALS or c.isdigit() for c in beside)
