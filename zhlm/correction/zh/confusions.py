"""The learned channel for Chinese: which characters get written for which, and how often.

A table gives each pair a rate p0 from its sound and shape. Counts of real errors then move it, as the mean of
a Gamma-Poisson posterior: p(w | c) = (n(w, c) + a) / (n(c) + a / p0).
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from zhlm._core.base.trie import Trie
from zhlm._core.correct import features
from zhlm._core.correct.prior import COST_STEPS
from zhlm.correction.zh.slips import Habits, Slip, stored
from zhlm.io.container import pack_strings
from zhlm.lm.marks import BOS_ID, UNK_ID

# How two characters sound alike. A fuzzy sound is one such as z/zh, n/ng or l/n.
SAME_TONE, SAME_SYLLABLE, POLYPHONE, FUZZY, ONE_LETTER, TWO_LETTERS, UNLIKE = range(7)
LOOK_ALIKE = 0.7  # of `shape`, from 0 to 1
USER_WEIGHT = 3  # in the channel, one of the user's errors counts as this many from the training pairs
ERROR_RATE = 0.012  # errors for each symbol of the training pairs. The user's pairs are scaled to it.

_TRUST = 0.15  # a: how many errors the prior rate is worth
_SEEN_RATE = 2e-5  # the least p0 of a pair that somebody has really confused
_ENTRY = [name.rpartition(".")[2] for name in features.names() if name.startswith("quick.entry.")]


def substitutions(slips: Iterable[Slip], index: Mapping[str, int]) -> Any:
    """Return a row of ids (written, meant) for each slip of one known character for another."""
    rows = [
        (index[s.written], index[s.meant])
        for s in slips
        if len(s.written) == 1 == len(s.meant) and s.written in index and s.meant in index
    ]
    return np.array(rows, np.int64).reshape(-1, 2)


def exposure_of(habits: Habits, index: Mapping[str, int]) -> Any:
    """Return how often each id was meant."""
    ids = np.array([index.get(symbol, UNK_ID) for symbol in habits.exposure], np.int64)
    return np.bincount(ids, np.array(list(habits.exposure.values()), float), len(index))


def memory(slips: Iterable[Slip], index: Mapping[str, int]) -> Trie:
    """Return the count of each slip, alone and beside each neighbour, under the keys that features.pyx describes."""

    def ids(symbols: str) -> str:
        return "".join(chr(index.get(symbol, UNK_ID)) for symbol in symbols)

    counts, becomes, edge = Counter[str](), chr(features.BECOMES), chr(BOS_ID)
    for (left, written, meant, following), count in Counter(slips).items():
        key = ids(written) + becomes + ids(meant) + becomes
        for context in ("", ids(left) or edge, becomes + (ids(following) or edge)):
            counts[key + context] += count
    return Trie.from_packed(pack_strings(counts), np.array(list(counts.values()), np.int32))


class Confusions:
    """Entries sorted by written character and then by falling `channel`, which is log10 p(written | meant)."""

    def __init__(self, table: Mapping[str, Any], user: Habits, index: Mapping[str, int], syllables: Any) -> None:
        size, known = len(syllables), stored(table)
        self.slips = [*known.slips, *user.slips]
        errors, own = substitutions(self.slips, index), len(substitutions(user.slips, index))
        weights = np.where(np.arange(len(errors)) < len(errors) - own, 1, USER_WEIGHT)
        exposure = exposure_of(user, index)
        exposure = exposure_of(known, index) + exposure * (USER_WEIGHT * own / ERROR_RATE / max(exposure.sum(), 1))
        seen, which = np.unique(errors[:, 0] * size + errors[:, 1], return_inverse=True)

        keys = np.repeat(np.arange(size), np.diff(np.asarray(table["first"]).astype(np.int64)).clip(0, size))
        keys = keys * size + table["right"]  # rising
        places = np.minimum(np.searchsorted(keys, seen), len(keys) - 1)
        new = keys[places] != seen
        places[new] = len(keys) + np.arange(new.sum())
        written, meant = np.divmod(np.append(keys, seen[new]), size)
        alike = syllables[seen[new] // size, 0] == syllables[seen[new] % size, 0]
        columns = {name: np.pad(table[name], (0, new.sum())) for name in ("shape", "words", "alarms", "lures")}
        columns["shape"] = columns["shape"] / np.float32(255)
        columns["sound"] = np.append(table["sound"], np.where(alike, SAME_SYLLABLE, UNLIKE))
        prior = np.asarray(table["cost"], np.float32) / -COST_STEPS
        columns["prior"] = np.pad(prior, (0, new.sum()), constant_values=-9)
        columns["errors"] = np.bincount(places[which], minlength=len(meant))
        columns["odds"] = (columns["errors"] + 0.3) / (columns["alarms"] + 1.0)

        rate = 10 ** columns["prior"]
        rate[places] = np.maximum(rate[places], _SEEN_RATE)
        channel = np.log10(
            (np.bincount(places[which], weights, len(meant)) + _TRUST) / (exposure[meant] + _TRUST / rate)
        )
        order = np.argsort(written * 64.0 - channel, kind="stable")

        self.first = np.searchsorted(written[order], np.arange(size + 1)).astype(np.uint32)
        self.right = meant[order].astype(np.uint16)
        self.channel = np.minimum(channel[order], -0.3).astype(np.float32)
        self.entries = np.column_stack([columns[name].astype(np.float32)[order] for name in _ENTRY])
        wrong = np.bincount(errors[:, 0], weights, size)
        self.error_rates = np.log10((wrong + 0.05) / (wrong + exposure + 10))

    def of(self, written: int) -> list[tuple[int, float]]:
        """Return the (id, log10 p) of each character that may have been meant, likeliest first."""
        entries = slice(self.first[written], self.first[written + 1])
        return list(zip(self.right[entries].tolist(), self.channel[entries].tolist(), strict=True))

    def kind(self, entry: int) -> str:
        """Return the name of the likeness behind an entry."""
        facts = dict(zip(_ENTRY, self.entries[entry].tolist(), strict=True))
        sound, shape = facts["sound"], facts["shape"]
        if sound <= POLYPHONE:
            return "homophone"
        if sound <= ONE_LETTER and shape < LOOK_ALIKE:
            return "near-sound"
        return "shape" if shape >= LOOK_ALIKE / 2 else "near-sound" if sound == TWO_LETTERS else "other"
