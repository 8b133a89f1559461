"""What a whole document says about a candidate: how careless its author is, and how they spell the word elsewhere.

A logistic regression turns these clues and a sentence's confidence into the confidence in this document.
Logs are natural.
"""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from zhlm.correction.protocols import Candidate, Weigh
from zhlm.correction.zh.slips import is_han

FLOOR = 0.1  # a candidate with less confidence than this says nothing of the document
# The lowest is about that of the held-out repositories as they were published.
RATES = 2.0 ** np.arange(1, -5, -1)  # of errors, as multiples of the rate in text where half the sentences are faulty
_SIDE = 3  # characters of context that tell two uses of a spelling from a copy of one
_USES = 40  # of a spelling that are looked at
_NOT_HAN = re.compile("[^\u3400-\u9fff]+")


class Clues(NamedTuple):
    """The regression's inputs. A count n of uses elsewhere comes as log(1 + n)."""

    odds: float  # the log odds of the confidence in the sentence alone
    rate: float  # log of the document's expected rate of errors, judged by its other candidates
    written_often: float  # uses of the commoner of the two written pairs of characters across the edit
    written_both: float  # and of the rarer
    meant_often: float  # the same for the pairs after the edit
    meant_both: float
    echoes: float  # other places where the same edit is proposed beside the same neighbour
    many_echoes: float  # those past the first, which may be the same slip made twice
    echo_doubt: float  # the most by which the log odds of one of those fall short of these


def _context(text: str, start: int, end: int) -> str:
    return text[max(start - _SIDE, 0) : end + _SIDE]


def _pairs(text: str, start: int, end: int, middle: str) -> list[str]:
    """Return the pairs of Han characters that `middle` makes in the place of text[start:end], at its two ends."""
    joined = text[max(start - 1, 0) : start] + middle + text[end : end + 1]
    ends = [middle] if len(middle) == 2 else dict.fromkeys([joined[:2], joined[-2:]])
    return [pair for pair in ends if len(pair) == 2 and all(map(is_han, pair))]


def changed_pairs(text: str, candidate: Candidate) -> Iterator[tuple[str, str]]:
    """Yield the pairs of Han characters across an edit that keeps the length, as they are written and as meant."""
    start, end, right = candidate[:3]
    if len(right) == end - start:
        yield from zip(_pairs(text, start, end, text[start:end]), _pairs(text, start, end, right), strict=False)


def _habits(text: str, candidate: Candidate) -> list[tuple[str, str]]:
    """Return the keys under which the same edit to the same word is counted."""
    return [
        (pair, candidate.right)
        for pair in _pairs(text, candidate.start, candidate.end, text[candidate.start : candidate.end])
    ]


def _counts(candidate: Candidate) -> bool:
    """Return whether the document bears on a candidate. 的, 地 and 得 are a habit apart from other errors."""
    return candidate.kind != "de" and not candidate.screened


def _leaders(candidates: Sequence[Candidate]) -> Iterator[Candidate]:
    """Yield the best candidate for each suspected error."""
    taken = set[int]()
    for candidate in sorted(candidates, key=lambda candidate: -candidate.confidence):
        if candidate.confidence >= FLOOR and _counts(candidate) and candidate.start not in taken:
            taken.update(range(candidate.start - 2, candidate.end + 2))
            yield candidate


class Evidence:
    """Of a document's distinct lines, each with its candidates.

    settings: `errors` and `noticed` are the errors for each Han character where half the sentences are faulty, all of
    them and those that reach FLOOR. `weights` has one for each of the Clues, and `bias` is their constant.
    """

    def __init__(self, lines: Sequence[tuple[str, Sequence[Candidate]]], settings: Mapping[str, Any]) -> None:
        self._settings, self._text = settings, "\n".join(text for text, _ in lines)
        codes = np.frombuffer(self._text.encode("utf-32-le", "surrogatepass"), np.uint32).astype(np.int64)
        self._keys = np.sort((codes[:-1] << 16 | codes[1:] & 0xFFFF) << 26 | np.arange(len(codes) - 1))
        self._contexts: dict[str, set[str]] = {}
        self._echoes: dict[tuple[str, str], dict[str, float]] = {}  # the confidence in each context
        self._suspected: dict[tuple[str, str], float] = {}  # the confidence with which each habit counted in the rate
        confidences = []
        for text, candidates in lines:
            for candidate in _leaders(candidates):
                habits = _habits(text, candidate) or [(_context(text, candidate.start, candidate.end), candidate.right)]
                if self._suspected.keys().isdisjoint(habits):
                    confidences.append(candidate.confidence)
                    self._suspected |= dict.fromkeys(habits, candidate.confidence)
                for habit in habits:
                    here = _context(text, candidate.start, candidate.end)
                    self._echoes.setdefault(habit, {})[here] = candidate.confidence
        self._least = {habit: min(places.values()) for habit, places in self._echoes.items()}
        size = max(len(_NOT_HAN.sub("", self._text)), 1)
        # Every rate is as likely as the next, given that the text has some error: that is why it is being checked.
        self._belief = np.log(-np.expm1(-RATES * settings["errors"] * size)) - RATES * settings["noticed"] * size
        self._belief += np.log1p(np.outer(confidences, RATES - 1) * 0.999).sum(axis=0)

    def weighed(self, text: str, candidates: Sequence[Candidate]) -> list[Candidate]:
        """Return the candidates in one of the lines, with their confidence in this document."""
        weights, weighed = self._settings["weights"], []
        for candidate in candidates:
            if _counts(candidate) and FLOOR / 10 < candidate.confidence < 1:
                clues = self.clues(text, candidate)._asdict()
                odds = self._settings["bias"] + sum(weights[name] * clue for name, clue in clues.items())
                candidate = candidate._replace(confidence=1 / (1 + math.exp(-odds)))
            elif _counts(candidate) and 0 < candidate.confidence < 1:
                candidate = candidate._replace(confidence=0.0)
            weighed.append(candidate)
        return weighed

    def clues(self, text: str, candidate: Candidate) -> Clues:
        """Return what the rest of the document says of a candidate."""
        start, end, confidence = candidate.start, candidate.end, candidate.confidence
        here = _context(text, start, end)
        habits = _habits(text, candidate) or [(here, candidate.right)]
        written, meant = (
            [self._uses(pair, here) for pair in _pairs(text, start, end, middle)] or [0]
            for middle in (text[start:end], candidate.right)
        )
        echoes = max(len(places) - (here in places) for places in (self._echoes.get(habit, ()) for habit in habits))
        least = min(confidence, *(self._least.get(habit, confidence) for habit in habits))
        own = max(self._suspected.get(habit, 0) for habit in habits)
        belief = self._belief - np.log1p(own * (RATES - 1) * 0.999)
        belief = np.exp(belief - belief.max())
        counts = max(written), min(written), max(meant), min(meant), echoes, max(echoes - 1, 0)
        odds, least_odds = (math.log(p / (1 - p)) for p in (confidence, least))
        rate = math.log(belief @ RATES / belief.sum())
        return Clues._make([odds, rate, *map(math.log1p, counts), odds - least_odds])

    def _uses(self, pair: str, here: str) -> int:
        """Return in how many other contexts the pair of characters stands."""
        if pair not in self._contexts:
            key = (ord(pair[0]) << 16 | ord(pair[1]) & 0xFFFF) << 26
            low, high = self._keys.searchsorted([key, key + (1 << 26)]).tolist()
            places = (self._keys[low : min(high, low + _USES)] - key).tolist()
            self._contexts[pair] = {self._text[max(i - _SIDE + 1, 0) : i + 1 + _SIDE] for i in places}
        return sum(
            not all(part in here for part in context.split("\n") if pair in part) for context in self._contexts[pair]
        )


@dataclass(frozen=True)
class InDocument:
    """The `Calibration` of a judge in whole documents. `Evidence` says what the settings are."""

    settings: Mapping[str, Any]

    @property
    def threshold(self) -> float:
        """The default least confidence of an edit."""
        return self.settings["threshold"]

    def floor(self, threshold: float) -> float:
        """Return the least confidence from the judge that matters at this threshold."""
        return min(threshold, FLOOR)

    def __call__(self, lines: Sequence[tuple[str, list[Candidate]]]) -> Weigh:
        """Return what gives a line's candidates their confidence in this document."""
        return Evidence(lines, self.settings).weighed
