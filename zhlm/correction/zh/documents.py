"""What a whole document says about a candidate: how careless its author is, and how they spell the word elsewhere.

The log odds of a sentence's confidence move by the document's rate of errors, as Bayes' rule has it, and then by what
boosted trees make of all the clues. Logs are natural.
"""

import math
import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from zhlm._core.base.trees import Forest
from zhlm.correction.forests import forest
from zhlm.correction.protocols import Candidate, Weigh
from zhlm.correction.results import KINDS
from zhlm.correction.zh.slips import is_han
from zhlm.io.container import Container
from zhlm.io.once import once_property

FLOOR = 0.1  # a candidate with less confidence than this says nothing of the document
WEIGHED = 0.04  # and the trees are not asked about one with less than this
# The lowest is about that of the held-out repositories as they were published.
RATES = 2.0 ** np.arange(1, -5, -1)  # of errors, as multiples of the rate in text where half the sentences are faulty
_SIDE = 3  # characters of context that tell two uses of a spelling from a copy of one
_LONGEST = 4  # characters that an edit replaces
_CONSISTENT = 3  # other uses of a spelling, beside none of its rival, that may make it a term
_USES = 40  # of a spelling that are looked at
_NOT_HAN = re.compile("[^\u3400-\u9fff]+")


class Clues(NamedTuple):
    """What the trees read."""

    odds: float  # the log odds of the confidence in the sentence alone, or less for a spelling that is kept to
    rate: float  # log of the document's expected rate of errors, judged by its other candidates
    size: float  # its Han characters
    kind: float  # the index in KINDS
    growth: float  # characters added, less those removed
    channel: float
    gain: float
    lead: float  # in log odds, over the best other candidate that it touches
    written_often: float  # uses elsewhere of the commoner of the two written pairs of characters across the edit
    written_both: float  # and of the rarer
    meant_often: float  # the same for the pairs after the edit
    meant_both: float
    written_alone: float  # uses of the first written character
    meant_alone: float  # and of the first meant one
    echoes: float  # other places where the same edit is proposed beside the same neighbour
    echo_doubt: float  # the most by which the log odds of one of those fall short of these
    echo_odds: float  # their mean log odds, with these
    undoubted: float  # uses of that spelling where the edit is not proposed
    particles: float  # other confident edits of 的, 地 and 得


def _log_odds(confidence: float) -> float:
    return math.log(max(confidence, 1e-4) / max(1 - confidence, 1e-4))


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


def _leaders(candidates: Sequence[Candidate]) -> Iterator[Candidate]:
    """Yield the best candidate for each suspected error."""
    taken = set[int]()
    for candidate in sorted(candidates, key=lambda candidate: -candidate.confidence):
        if candidate.confidence >= FLOOR and not candidate.screened and candidate.start not in taken:
            taken.update(range(candidate.start - 2, candidate.end + 2))
            yield candidate


def is_weighed(candidate: Candidate) -> bool:
    """Return whether the trees are asked. A habitual typo is wrong in any document."""
    return candidate.confidence >= WEIGHED and not candidate.screened and not candidate.habitual


class Evidence:
    """Of a document's distinct lines, each with its candidates.

    settings: `errors` and `noticed` are the errors for each Han character where half the sentences are faulty, all of
    them and those that reach FLOOR.
    """

    def __init__(self, lines: Sequence[tuple[str, Sequence[Candidate]]], settings: Mapping[str, Any]) -> None:
        self._text = "\n".join(text for text, _ in lines)
        codes = np.frombuffer(self._text.encode("utf-32-le", "surrogatepass"), np.uint32).astype(np.int64)
        self._keys = np.sort((codes[:-1] << 16 | codes[1:] & 0xFFFF) << 26 | np.arange(len(codes) - 1))
        self._contexts: dict[str, set[str]] = {}
        self._echoes: dict[tuple[str, str], dict[str, float]] = {}  # the confidence in each context
        self._suspected: dict[tuple[str, str], float] = {}  # the confidence with which each habit counted in the rate
        self._particles, confidences = 0, []
        for text, candidates in lines:
            for candidate in _leaders(candidates):
                if candidate.kind == "de":  # a habit apart from other errors
                    self._particles += candidate.confidence > 0.5
                    continue
                habits = _habits(text, candidate) or [(_context(text, candidate.start, candidate.end), candidate.right)]
                if self._suspected.keys().isdisjoint(habits):
                    confidences.append(candidate.confidence)
                    self._suspected |= dict.fromkeys(habits, candidate.confidence)
                for habit in habits:
                    here = _context(text, candidate.start, candidate.end)
                    self._echoes.setdefault(habit, {})[here] = candidate.confidence
        self._echo_odds = {  # the least and the mean
            habit: (min(odds := list(map(_log_odds, places.values()))), sum(odds) / len(odds))
            for habit, places in self._echoes.items()
        }
        self._characters = Counter(_NOT_HAN.sub("", self._text))
        self._size = size = max(self._characters.total(), 1)
        # Every rate is as likely as the next, given that the text has some error: that is why it is being checked.
        self._belief = np.log(-np.expm1(-RATES * settings["errors"] * size)) - RATES * settings["noticed"] * size
        self._belief += np.log1p(np.outer(confidences, RATES - 1) * 0.999).sum(axis=0)

    def clues(self, text: str, candidate: Candidate, others: Sequence[Candidate]) -> Clues:
        """Return what the rest of the document says of one of a line's candidates."""
        start, end, right, kind, confidence = candidate[:5]
        here, odds = _context(text, start, end), _log_odds(confidence)
        habits = _habits(text, candidate) or [(here, right)]
        written, meant = (
            [self._uses(pair, here) for pair in _pairs(text, start, end, middle)] or [0]
            for middle in (text[start:end], right)
        )
        echoes = [len(places) - (here in places) for places in (self._echoes.get(habit, ()) for habit in habits)]
        echoed = echoes.index(max(echoes))
        least, mean = self._echo_odds[habits[echoed]] if echoes[echoed] else (odds, odds)
        if echoes[echoed] >= _CONSISTENT and not min(meant):  # one word, so one verdict: its least fitting use counts
            odds = min(odds, (least + mean) / 2)
        own = max(self._suspected.get(habit, 0) for habit in habits)
        belief = self._belief - np.log1p(own * (RATES - 1) * 0.999)
        belief = np.exp(belief - belief.max())
        rivals = (c for c in others if c.start <= end and start <= c.end and c is not candidate and not c.screened)
        return Clues(
            odds=odds,
            rate=math.log(belief @ RATES / belief.sum()),
            size=self._size,
            kind=KINDS.index(kind),
            growth=len(right) - end + start,
            channel=candidate.channel,
            gain=candidate.gain,
            lead=odds - _log_odds(max((c.confidence for c in rivals), default=0)),
            written_often=max(written),
            written_both=min(written),
            meant_often=max(meant),
            meant_both=min(meant),
            written_alone=self._characters[text[start:end][:1]],
            meant_alone=self._characters[right[:1]],
            echoes=echoes[echoed],
            echo_doubt=max(odds - least, 0),
            echo_odds=mean,
            undoubted=written[echoed] - echoes[echoed] if echoes[echoed] else min(written),
            particles=self._particles - (kind == "de" and confidence > 0.5),
        )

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


def near(candidates: Sequence[Candidate]) -> Iterator[tuple[Candidate, Sequence[Candidate]]]:
    """Yield a line's candidates in order, each with those around it, among which are all that it touches."""
    ordered = sorted(candidates, key=lambda candidate: candidate.start)
    starts = [candidate.start for candidate in ordered]
    for c in ordered:
        yield c, ordered[bisect_left(starts, c.start - _LONGEST) : bisect_right(starts, c.end)]


class InDocument:
    """The `Calibration` of a judge in whole documents, from the settings and trees under "document." in its file."""

    def __init__(self, container: Container) -> None:
        self._container, self._settings = container, container.part("document.")[0]

    @property
    def threshold(self) -> float:
        """The default least confidence of an edit."""
        return self._settings["threshold"]

    @property
    def safe(self) -> Mapping[str, float]:
        """For each kind that has one, the confidence from which edits are nearly always right."""
        return self._settings.get("safe", {})

    @once_property
    def _trees(self) -> Forest:
        with self._container.reading():
            return forest(*self._container.part("document.trees."), Clues._fields)

    def floor(self, threshold: float) -> float:
        """Return the least confidence from the judge that matters at this threshold."""
        return min(threshold, FLOOR)

    def __call__(self, lines: Sequence[tuple[str, list[Candidate]]]) -> Weigh:
        """Return what gives a line's candidates their confidence in this document."""
        evidence = Evidence(lines, self._settings)

        def weighed(text: str, candidate: Candidate, others: Sequence[Candidate]) -> Candidate:
            if not is_weighed(candidate):
                return candidate if candidate.habitual else candidate._replace(screened=True)
            clues = evidence.clues(text, candidate, others)
            odds = clues.odds + clues.rate + self._trees(np.array(clues, np.float32))
            odds += self._settings.get("caution", {}).get(candidate.kind, 0)
            return candidate._replace(confidence=1 / (1 + math.exp(-odds)))

        return lambda text, candidates: [weighed(text, *own) for own in near(candidates)]
