"""Training examples for the context network: a place in correct text, and the rivals of what fills it.

A rival counts as much as character bigrams are tempted by it. This is local case-control sampling (Fithian and Hastie,
2014): nearly all the work goes to hard choices, and a model fitted to them learns what the bigrams get wrong.
Logs are natural.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from corpora.corrector.channel import Likeness
from zhlm._core.correct.network import NOTHING, PILOT, REACH
from zhlm.lm.marks import BOS_ID

DRAWN = 12  # rivals for each place
RIVALS = 3  # of those are kept, by their weight
BY_SOUND = (1, 1, 0.5, 0.4, 0.08, 0.012, 0.003)  # how often to draw a rival, for each class of likeness in sound
BY_SHAPE = 0.3
BY_ERRORS = 0.6  # how much more often, for the root of the number of times that people confused the two
NOTHING_SHARE = 0.07  # of a typical character's rivals
GAPS = 0.12  # of the places between two Han characters, which hold NOTHING

WORD_WEIGHT = 3.0
SWAPS = 0.3  # of the rivals of two characters
_FLATTEN = 0.6  # the power of its frequency at which a rival is drawn
_ENOUGH = 1.6  # a place whose rivals weigh less than this in all is kept only by chance
_TICKETS = 2048


class Batch(NamedTuple):
    """A row for each place. Its fillers are the truth and then the rivals. One character is its own first and last."""

    left: Any  # the index of the id before it
    right: Any
    firsts: Any  # the first id of each filler, or NOTHING
    lasts: Any
    weights: Any  # of each of the place's rivals


def encode(paragraphs: Iterable[str], index: dict[str, int]) -> Any:
    """Return the ids of the symbols, with start marks around each paragraph."""
    table = np.zeros(0x110000, np.uint16)
    table[[ord(token) for token in index if len(token) == 1]] = [i for token, i in index.items() if len(token) == 1]
    table[ord("\n")], padding = BOS_ID, "\n" * (REACH + 1)
    return table[np.frombuffer((padding + padding.join(paragraphs) + padding).encode("utf-32-le"), np.uint32)]


class Homophones:
    """The common pairs of Han characters, grouped by their sound. keys: a * size + b for each pair."""

    def __init__(self, keys: Any, counts: Any, syllables: Any) -> None:
        self._syllables, self._count = syllables.astype(np.int32), int(syllables.max()) + 1
        firsts, lasts = np.divmod(keys, len(syllables))
        order = np.argsort(sounds := self.sound(firsts, lasts), kind="stable")
        order = order[np.minimum(syllables[firsts], syllables[lasts])[order] > 0]
        self.firsts, self.lasts, self.shares = firsts[order], lasts[order], counts[order] ** _FLATTEN
        self._sums = np.append(0, np.cumsum(self.shares))
        self._starts = self._sums[np.searchsorted(sounds[order], np.arange(self._count**2 + 1))]
        self._keys, self._logs = keys, np.log(counts**_FLATTEN)

    def sound(self, firsts: Any, lasts: Any) -> Any:
        """Return a number for the two syllables of each pair."""
        return self._syllables[firsts] * self._count + self._syllables[lasts]

    def bias(self, firsts: Any, lasts: Any) -> Any:
        """Return the log of each pair's share in the drawing, or NaN if it is never drawn."""
        places = np.minimum(
            np.searchsorted(self._keys, keys := firsts * len(self._syllables) + lasts), len(self._keys) - 1
        )
        return np.where(self._keys[places] == keys, self._logs[places], self._logs.min())

    def draw(self, firsts: Any, lasts: Any, chances: Any) -> Any:
        """Return the index of a pair of the same sound for each of the chances, which run from 0 to 1."""
        low, high = (self._starts[self.sound(firsts, lasts) + step] for step in (0, 1))
        return np.minimum(np.searchsorted(self._sums, low + (high - low) * chances, "right") - 1, len(self.shares) - 1)


class Contrasts:
    """bigrams[a, b] is log p(b | a). errors[a, b] is how often people wrote a for b."""

    def __init__(self, like: Likeness, han: Any, bigrams: Any, errors: Any, words: Homophones) -> None:
        self.random, self.han, self.words = np.random.default_rng(0), han, words
        self.after = (PILOT * bigrams).astype(np.float16)
        self.after[:, BOS_ID] = 0  # the end of the text says nothing
        self.before = self.after.T.copy()
        shares = (10 ** (_FLATTEN * like.frequency) * han).astype(np.float32)
        affinity = np.maximum(np.array(BY_SOUND, np.float32)[like.sound], np.float32(BY_SHAPE) * (like.shape > 0.65))
        affinity += np.float32(BY_ERRORS) * np.sqrt(errors + errors.T, dtype=np.float32)
        np.fill_diagonal(affinity, 0)
        affinity[NOTHING] = affinity[:, NOTHING] = np.sqrt(shares)  # common characters come and go most
        shares[NOTHING] = (
            NOTHING_SHARE
            * np.average(affinity @ shares, weights=shares)
            / np.average(affinity[NOTHING], weights=shares)
        )
        totals = affinity @ shares
        self.bias = np.log(np.maximum(shares * totals, 1e-12))  # the drawing takes this from each id's log odds
        self.bias[NOTHING] -= np.log(GAPS)
        steps = (np.arange(_TICKETS) + self.random.random(_TICKETS)) / _TICKETS
        rows = (np.cumsum(row * shares, dtype=np.float64) for row in affinity)
        self.tickets = np.array([np.searchsorted(row, steps * row[-1]) for row in rows], np.uint16)

    def draw(self, ids: Any, places: Any) -> Batch:
        """Return the examples that are worth keeping: at these indices, in the gaps before them, and two wide."""
        places = places[self.han[ids[places]]]
        pairs = places[self.han[ids[places + 1]]]
        columns = map(np.concatenate, zip(self._single(ids, places), self._double(ids, pairs), strict=True))
        drawn = Batch(*columns)
        order = self.random.permutation(len(drawn.left))
        return Batch(*(column[order] for column in drawn))

    def _across(self, ids: Any, left: Any, right: Any, firsts: Any, lasts: Any) -> Any:
        """Return the pilot's score for the bigrams into and out of each filler."""
        before, after = (ids[side].astype(np.int32)[:, None] * len(self.han) for side in (left, right))
        return self.after.take(before + firsts).astype(np.float32) + self.before.take(after + lasts)

    def _single(self, ids: Any, places: Any) -> Batch:
        gaps = places[self.han[ids[places - 1]] & (self.random.random(len(places)) < GAPS)]
        left, right = np.append(places, gaps) - 1, np.append(places + 1, gaps)
        truth = np.append(ids[places], np.full(len(gaps), NOTHING)).astype(np.int32)[:, None]
        rivals = self.tickets.take(truth * _TICKETS + self.random.integers(0, _TICKETS, (len(truth), DRAWN), np.int32))
        fillers = np.hstack([truth, rivals])
        pilot = self._across(ids, left, right, fillers, fillers)
        pilot = np.where(fillers == NOTHING, self.after[ids[left], ids[right]][:, None], pilot)
        pilot -= self.bias.take(fillers)
        return self._hard(left, right, fillers, fillers, 1 / (1 + np.exp(pilot[:, :1] - pilot[:, 1:])))

    def _double(self, ids: Any, places: Any) -> Batch:
        """The rivals are the two swapped, and two pairs that sound the same and share neither character."""
        first, last = (ids[places + step].astype(np.int32)[:, None] for step in (0, 1))
        drawn = self.words.draw(first, last, self.random.random((len(places), 2)))
        firsts = np.hstack([first, last, self.words.firsts[drawn]])
        lasts = np.hstack([last, first, self.words.lasts[drawn]])
        pilot = self._across(ids, places - 1, places + 2, firsts, lasts) + self.after[firsts, lasts]
        gains = pilot[:, 1:] - pilot[:, :1]
        gains[:, 1:] += self.words.bias(first, last) - np.log(self.words.shares[drawn])
        usable = (firsts != first) & (lasts != last) & (firsts != lasts) & (first != last)
        usable[:, 2:] &= self.words.sound(firsts[:, 2:], lasts[:, 2:]) == self.words.sound(first, last)
        weights = usable[:, 1:] * np.array([SWAPS, WORD_WEIGHT, WORD_WEIGHT], np.float32) / (1 + np.exp(-gains))
        return self._hard(places - 1, places + 2, firsts, lasts, weights)

    def _hard(self, left: Any, right: Any, firsts: Any, lasts: Any, weights: Any) -> Batch:
        """Keep places and rivals by the chance that their weights give them."""
        totals = weights.sum(axis=1)
        kept = np.flatnonzero(self.random.random(len(totals)) * _ENOUGH < totals)
        points = (np.arange(RIVALS) + self.random.random((len(kept), 1))) / RIVALS * totals[kept, None]
        chosen = 1 + (np.cumsum(weights[kept], axis=1)[:, None, :-1] <= points[:, :, None]).sum(axis=2)
        chosen = np.pad(chosen, ((0, 0), (1, 0)))
        firsts, lasts = (np.take_along_axis(side[kept], chosen, 1) for side in (firsts, lasts))
        return Batch(left[kept], right[kept], firsts, lasts, np.maximum(totals[kept], _ENOUGH).astype(np.float32))
