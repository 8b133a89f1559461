"""Zipf's law: the frequency of the n-gram of rank i falls as i ** -exponent."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from zhlm.io.checks import MAX_ORDER, check_count, check_many
from zhlm.io.writing import StrPath
from zhlm.pickling import by_fields
from zhlm.text.plots import plot_zipf
from zhlm.text.vocab import is_line

_FITTED_RANKS = 200
_BREAK = -1  # between lines


@by_fields
@dataclass(frozen=True, eq=False)
class Zipf:
    """The n-grams of one order, commonest first."""

    order: int
    ranks: NDArray[np.int64]  # from 1
    frequencies: NDArray[np.int64]
    exponent: float  # nan if there is only one n-gram
    _rows: NDArray[np.int32] = field(repr=False)
    _tokens: Sequence[Any] = field(repr=False)

    @property
    def singleton_share(self) -> float:
        """The share of distinct n-grams that were seen once."""
        return float((self.frequencies == 1).mean())

    def top(self, n: int = 10, stop_words: Iterable[Any] = ()) -> list[tuple[Any, int]]:
        """Return the n commonest (n-gram, count) that hold no stop word. Above order 1, an n-gram is a tuple."""
        check_count(n, "n", least=0)
        stop = set(stop_words)
        stopped = np.array([token in stop for token in self._tokens])
        chosen = np.flatnonzero(~stopped[self._rows].any(axis=1))[:n]
        grams = (tuple(self._tokens[i] for i in row) for row in self._rows[chosen])
        return [(g if self.order > 1 else g[0], int(c)) for g, c in zip(grams, self.frequencies[chosen], strict=True)]

    def plot(self, path: "StrPath | None" = None, *, ax: Any = None) -> Any:
        """Draw the log-log curve on matplotlib axes, new or given, and return them. A `path` gets the picture."""
        return plot_zipf([self], path, ax)


def encode(tokens: Iterable[Any]) -> tuple[NDArray[np.int32], list[Any]]:
    """Return the tokens as ids in order of first use, with a break after each list of them, and the tokens by id."""
    from array import array

    check_many(tokens, "tokens")
    index: dict[Any, int] = {}
    ids = array("i")
    for item in tokens:
        ids.extend([index.setdefault(token, len(index)) for token in (item if is_line(item) else [item])])
        if is_line(item):
            ids.append(_BREAK)
    return np.array(ids, np.int32), list(index)


def fit_exponent(frequencies: NDArray[np.int64]) -> float:
    """Fit a line on log-log axes, at ranks spaced evenly there, so that the long tail does not decide it."""
    repeated = int((frequencies > 1).sum())
    last = repeated if repeated > 1 else len(frequencies)
    if last < 2:
        return float("nan")
    ranks = np.unique(np.geomspace(1, last, _FITTED_RANKS).round().astype(np.int64))
    return 0.0 - float(np.polyfit(np.log(ranks), np.log(frequencies[ranks - 1]), 1)[0])


def count(ids: NDArray[np.int32], tokens: Sequence[Any], order: int) -> Zipf:
    """Return the n-grams of encoded text. None spans a break."""
    check_count(order, "order", most=MAX_ORDER)
    starts = np.flatnonzero(ids[: max(len(ids) - order + 1, 0)] != _BREAK)
    keys = ids[starts].astype(np.int64)
    for k in range(1, order):
        unbroken = ids[starts + k] != _BREAK
        starts, keys = starts[unbroken], np.unique(keys[unbroken], return_inverse=True)[1]
        keys = keys * len(tokens) + ids[starts + k]
    if not len(keys):
        raise ValueError(f"the text has no {order}-grams.")
    _, first, counts = np.unique(keys, return_index=True, return_counts=True)
    ranked = np.lexsort((first, -counts))
    rows = np.column_stack([ids[starts[first[ranked]] + k] for k in range(order)])
    return Zipf(order, np.arange(1, len(rows) + 1), counts[ranked], fit_exponent(counts[ranked]), rows, tokens)


def zipf(tokens: Iterable[Any], order: int = 1) -> Zipf:
    """Return the ranks, frequencies and fitted exponent of the n-grams of tokens, or of lists of tokens."""
    return count(*encode(tokens), order)
