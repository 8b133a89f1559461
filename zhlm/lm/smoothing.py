"""Turn counts into log10 probabilities, a piece at a time."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from zhlm._core.lm.counting import link_suffixes
from zhlm.lm.counting import CountLevel, Counts
from zhlm.lm.marks import BOS_ID, LOG_ZERO
from zhlm.lm.spill import Column, Workspace

# For counts of 1, 2 and 3 or more, where the text is too small or too odd to estimate them.
# These are the values of lmplz's --discount_fallback.
FALLBACK_DISCOUNTS = (0.5, 1.0, 1.5)
_DOUBLE_PRECISION_UP_TO = 1_000_000  # n-grams; a larger model stores 32-bit floats


@dataclass(frozen=True, slots=True)
class _Families:
    """Some consecutive contexts, and all their continuations."""

    start: int
    stop: int
    first: NDArray[np.uint32]

    def contexts(self, column: Column) -> NDArray[Any]:
        return column.read(self.start, self.stop)

    def children(self, column: Column) -> NDArray[Any]:
        return column.read(int(self.first[0]), int(self.first[-1]))

    def inherit(self, values: NDArray[Any]) -> NDArray[Any]:
        """Give each continuation its context's value."""
        return np.repeat(values, np.diff(self.first))


def _families(level: CountLevel, rows: int) -> Iterator[_Families]:
    start = 0
    while start < level.token.size:
        first = level.first.read(start, start + rows + 1)
        count = max(int(np.searchsorted(first, min(int(first[0]) + rows, int(first[-1])), "right")) - 1, 1)
        yield _Families(start, start + count, first[: count + 1])
        start += count


def discounts(counts_of_counts: NDArray[np.int64]) -> NDArray[np.float64]:
    """Return D for counts 0, 1, 2 and 3 or more: Chen and Goodman (1998), equation 26."""
    n = counts_of_counts.tolist()
    if n[1] and n[2] and n[3]:
        y = n[1] / (n[1] + 2 * n[2])
        estimates = [c - (c + 1) * y * n[c + 1] / n[c] for c in (1, 2, 3)]
        if min(estimates) > 0:
            return np.array([0.0, *estimates])
    return np.array([0.0, *FALLBACK_DISCOUNTS])


class Estimator:
    """Writes the arrays of an n-gram store."""

    def __init__(self, counts: Counts, space: Workspace) -> None:
        self.counts, self.levels, self.space = counts, counts.levels, space
        small = sum(level.token.size for level in self.levels) <= _DOUBLE_PRECISION_UP_TO
        dtype = np.float64 if small else np.float32
        self.logprob = [space.column(dtype) for _ in self.levels]
        self.backoff = [space.column(dtype) for _ in self.levels[1:]]
        self.rows = min(space.rows(256), 1 << 16)
        self.unigrams = self.levels[0].count.read(0, self.levels[0].count.size)
        self.outcomes = len(self.unigrams) - 1  # |V|: every token but <s>

    def arrays(self) -> dict[str, Any]:
        """Return the finished store's arrays."""
        self.logprob[0].write([LOG_ZERO], BOS_ID)
        arrays: dict[str, Any] = {"counts": self.counts.occurrences.astype(np.float32)}
        for k, level in enumerate(self.levels):
            arrays[f"{k + 1}.logprob"] = self.logprob[k].streamed()
            if k:
                arrays[f"{k + 1}.token"] = level.token.streamed()
                arrays[f"{k}.backoff"] = self.backoff[k - 1].streamed()
                arrays[f"{k}.first"] = self.levels[k - 1].first.streamed()
        return arrays

    def add_k(self, k: float) -> float:
        """Estimate p(w | h) = (c(h, w) + k) / (c(h) + k|V|); k = 0 is maximum likelihood.

        A context's "back-off" is the log p of a token not seen after it. Returns that for an unseen context.
        """
        with np.errstate(divide="ignore"):
            self.logprob[0].write(np.log10((self.unigrams + k) / (self.unigrams.sum() + k * self.outcomes)))
            for n in range(1, len(self.levels)):
                for group in _families(self.levels[n - 1], self.rows):
                    total = group.contexts(self.levels[n - 1].total) + k * self.outcomes
                    count = group.children(self.levels[n].count)
                    self.logprob[n].write(np.log10((count + k) / group.inherit(total)))
                    self.backoff[n - 1].write(np.log10(k / np.where(total > 0, total, 1)))
        return -math.log10(self.outcomes) if k else -math.inf

    def kneser_ney(self) -> None:
        """Estimate p(w | h) = (a(h, w) - D) / a(h) + gamma(h) p(w | h less its first token).

        gamma(h) is the mass that discounting and pruning leave. Below the unigrams lies 1 / |V|.
        """
        own = self._discounted(0, self.unigrams) / self.unigrams.sum()
        probs = self.space.column(np.float64)
        probs.write(own + (1 - own.sum()) / self.outcomes)
        self.logprob[0].write(np.log10(probs.read(0, probs.size)))
        links = self.levels[0].token
        for n in range(1, len(self.levels)):
            links, shorter = self._suffixes(n, links, probs)
            probs.close()
            probs = self.space.column(np.float64)
            for group in _families(self.levels[n - 1], self.rows):
                total = group.inherit(group.contexts(self.levels[n - 1].total))
                own = self._discounted(n, group.children(self.levels[n].count)) / total
                size = group.stop - group.start
                gamma = 1 - np.bincount(group.inherit(np.arange(size)), own, size)
                interpolated = own + group.inherit(gamma) * group.children(shorter)
                if n + 1 < len(self.levels):
                    probs.write(interpolated)
                self.logprob[n].write(np.log10(interpolated))
                self.backoff[n - 1].write(np.log10(gamma))
            shorter.close()

    def _discounted(self, n: int, counts: NDArray[np.int64]) -> NDArray[np.float64]:
        return counts - discounts(self.counts.counts_of_counts[n])[np.minimum(counts, 3)]

    def _suffixes(self, n: int, context_links: Column, probs: Column) -> tuple[Column, Column]:
        """For each n-gram of level n, return the index and probability of its suffix in level n - 1.

        Makes one pass over level n for each part of level n - 1 that fits in the budget.
        """
        level, links, shorter = self.levels[n], self.space.column(np.uint32), self.space.column(np.float64)
        if n == 1:
            unigrams = probs.read(0, probs.size)
            for tokens in level.token.blocks(0, level.token.size, self.rows):
                links.write(tokens)
                shorter.write(unigrams[tokens])
            return links, shorter
        for part in _families(self.levels[n - 2], self.space.rows(36)):
            lower = part.children(self.levels[n - 1].token).astype(np.uint32), part.children(probs)
            for group in _families(self.levels[n - 1], self.rows):
                tokens = group.children(level.token).astype(np.uint32)
                if part.start:
                    found = group.children(links).copy(), group.children(shorter).copy()
                else:
                    found = np.zeros(len(tokens), np.uint32), np.zeros(len(tokens))
                contexts = group.inherit(group.contexts(context_links))
                link_suffixes(contexts, tokens, part.start, part.first, *lower, *found)
                links.write(found[0], int(group.first[0]))
                shorter.write(found[1], int(group.first[0]))
        context_links.close()
        return links, shorter
