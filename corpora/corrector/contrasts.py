"""Training examples for the context network: a place in correct text, and the rivals of what stands there.

A rival counts as much as character bigrams are tempted by it. This is local case-control sampling (Fithian and Hastie,
2014): nearly all the work goes to hard choices, and a model fitted to them learns what the bigrams get wrong.
Logs are natural.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from corpora.corrector.channel import Likeness
from zhlm._core.correct.network import NOTHING, PILOT, SIDE
from zhlm.lm.marks import BOS_ID

RIVALS = 16  # drawn for each place
BY_SOUND = (1, 1, 0.5, 0.4, 0.08, 0.012, 0.003)  # how often to draw a rival, for each class of likeness in sound
BY_SHAPE = 0.3
NOTHING_SHARE = 0.05  # of a typical character's rivals
GAPS = 0.35  # of the places between two Han characters, which hold NOTHING
_FLATTEN = 0.6  # the power of its frequency at which a rival is drawn
_ENOUGH = 0.8  # a place whose rivals weigh less than this in all is kept only by chance
_TICKETS = 2048


class Batch(NamedTuple):
    """A row for each place."""

    left: Any  # the index of the id before it
    right: Any
    choices: Any  # the truth, and then its rivals
    weights: Any  # of the rivals


def encode(paragraphs: Iterable[str], index: dict[str, int]) -> Any:
    """Return the ids of the symbols, with start marks around each paragraph."""
    table = np.zeros(0x110000, np.uint16)
    table[[ord(token) for token in index if len(token) == 1]] = [i for token, i in index.items() if len(token) == 1]
    table[ord("\n")], padding = BOS_ID, "\n" * (SIDE + 1)
    return table[np.frombuffer((padding + padding.join(paragraphs) + padding).encode("utf-32-le"), np.uint32)]


class Contrasts:
    """bigrams[a, b] is log p(b | a)."""

    def __init__(self, like: Likeness, han: Any, bigrams: Any, seed: int = 0) -> None:
        self.random, self.han = np.random.default_rng(seed), han
        self.after = (PILOT * bigrams).astype(np.float16)
        self.after[:, BOS_ID] = 0  # the end of the text says nothing
        self.before = self.after.T.copy()
        shares = (10 ** (_FLATTEN * like.frequency) * han).astype(np.float32)
        affinity = np.maximum(np.array(BY_SOUND, np.float32)[like.sound], np.float32(BY_SHAPE) * (like.shape > 0.65))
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
        """Return the examples that are worth keeping, at these indices and in the gaps before them."""
        places = places[self.han[ids[places]]]
        gaps = places[self.han[ids[places - 1]] & (self.random.random(len(places)) < GAPS)]
        left, right = np.append(places, gaps) - 1, np.append(places + 1, gaps)
        truth = np.append(ids[places], np.full(len(gaps), NOTHING)).astype(np.int32)[:, None]
        rivals = self.tickets.take(truth * _TICKETS + self.random.integers(0, _TICKETS, (len(truth), RIVALS), np.int32))
        choices, size = np.hstack([truth, rivals]), len(self.han)
        before, after = (ids[side].astype(np.int32)[:, None] * size for side in (left, right))
        pilot = self.after.take(before + choices).astype(np.float32) + self.before.take(after + choices)
        pilot = np.where(choices == NOTHING, self.after[ids[left], ids[right]][:, None], pilot) - self.bias.take(
            choices
        )
        weights = 1 / (1 + np.exp(pilot[:, :1] - pilot[:, 1:]))
        chance = np.minimum(weights.sum(axis=1) / _ENOUGH, 1)
        kept = self.random.permutation(np.flatnonzero(self.random.random(len(chance)) < chance))
        return Batch(left[kept], right[kept], choices[kept], weights[kept] / chance[kept, None])
