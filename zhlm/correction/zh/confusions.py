"""The learned channel for Chinese: which characters get written for which, and how often.

A table gives each pair a rate p0 from its sound and shape. Counts of real errors then move it, as the mean of
a Gamma-Poisson posterior: p(w | c) = (n(w, c) + a) / (n(c) + a / p0).
"""

from collections import Counter
from collections.abc import Mapping
from typing import Any

import numpy as np

from zhlm._core.base.trie import Trie

# How two characters sound alike. A fuzzy sound is one such as z/zh, n/ng or l/n.
SAME_TONE, SAME_SYLLABLE, POLYPHONE, FUZZY, ONE_LETTER, TWO_LETTERS, UNLIKE = range(7)
STEPS = 20  # in each unit of log10, for one-byte costs
LOOK_ALIKE = 0.7  # of `shape`, from 0 to 1
USER_WEIGHT = 3  # one of the user's errors counts as this many from the training pairs

_TRUST = 0.15  # a: how many errors the prior rate is worth
_SEEN_RATE = 2e-5  # the least p0 of a pair that somebody has really confused


class Confusions:
    """Entries sorted by wrong character and then by falling `channel`, which is log10 p(wrong | right)."""

    def __init__(self, table: Mapping[str, Any], syllables: Any) -> None:
        size = len(syllables)
        self.errors = np.asarray(table["errors"]).reshape(-1, 4)  # left, wrong, right, following
        self.weights = np.asarray(table["weights"])
        pairs = self.errors[:, 1].astype(np.int64) * size + self.errors[:, 2]
        seen, which = np.unique(pairs, return_inverse=True)
        counts = np.bincount(which, self.weights, len(seen))

        keys = np.repeat(np.arange(size), np.diff(np.asarray(table["first"]).astype(np.int64)).clip(0, size))
        keys = keys * size + table["right"]  # rising
        places = np.minimum(np.searchsorted(keys, seen), len(keys) - 1)
        new = keys[places] != seen
        places[new] = len(keys) + np.arange(new.sum())
        wrong, right = np.divmod(np.append(keys, seen[new]), size)
        alike = syllables[seen[new] // size, 0] == syllables[seen[new] % size, 0]
        sound = np.append(table["sound"], np.where(alike, SAME_SYLLABLE, UNLIKE))
        shape, words, alarms, lures = (
            np.pad(table[name], (0, new.sum())) for name in ("shape", "words", "alarms", "lures")
        )
        prior = np.pad(np.asarray(table["cost"], np.float32) / -STEPS, (0, new.sum()), constant_values=-9)

        count, rate = np.zeros(len(prior), np.float32), 10**prior
        count[places], rate[places] = counts, np.maximum(rate[places], _SEEN_RATE)
        channel = np.log10((count + _TRUST) / (np.asarray(table["exposure"])[right] + _TRUST / rate))
        order = np.argsort(wrong * 64.0 - channel, kind="stable")

        self.first = np.searchsorted(wrong[order], np.arange(size + 1)).astype(np.uint32)
        self.right = right[order].astype(np.uint16)
        self.channel = np.minimum(channel[order], -0.3).astype(np.float32)
        columns = [sound, shape / np.float32(255), prior, count, words, alarms, (count + 0.3) / (alarms + 1.0), lures]
        self.entries = np.column_stack([column.astype(np.float32)[order] for column in columns])
        written = np.bincount(self.errors[:, 1], self.weights, size)
        self.error_rates = np.log10((written + 0.05) / (written + np.asarray(table["exposure"]) + 10))

    def memory(self) -> Trie:
        """Return two bytes for each known error with its left neighbour or its right: the user's count, and all."""
        counts, own = Counter[str](), Counter[str]()
        for ids, weight in zip(self.errors.tolist(), self.weights.tolist(), strict=True):
            whole = "".join(map(chr, ids))
            for key in (whole[:3], whole[1:]):
                counts[key] += weight
                own[key] += weight == USER_WEIGHT
        trie = Trie()
        for key, count in counts.items():
            trie = trie.with_key(key, min(own[key], 100) << 8 | min(count, 100))
        return trie

    def of(self, wrong: int) -> list[tuple[int, float]]:
        """Return the (right id, log10 p) of each character that may have been meant, likeliest first."""
        entries = slice(self.first[wrong], self.first[wrong + 1])
        return list(zip(self.right[entries].tolist(), self.channel[entries].tolist(), strict=True))

    def kind(self, entry: int) -> str:
        """Return the name of the likeness behind an entry."""
        sound, shape = self.entries[entry, :2].tolist()
        if sound <= POLYPHONE:
            return "homophone"
        if sound <= ONE_LETTER and shape < LOOK_ALIKE:
            return "near-sound"
        return "shape" if shape >= LOOK_ALIKE / 2 else "near-sound" if sound == TWO_LETTERS else "other"
