"""Linear interpolation of back-off models into one model."""

from collections.abc import Sequence

import numpy as np

from zhlm._core.lm.store import Store
from zhlm.lm import tables
from zhlm.lm.marks import LOG_ZERO
from zhlm.lm.tables import Floats, Level

_EM_STEPS = 200
_EM_TOLERANCE = 1e-7


def fit_weights(probs: Floats) -> Floats:
    """Return the weights under which held-out tokens are likeliest, by EM. probs[m, t] is model m's p of t."""
    probs = probs[:, probs.sum(axis=0) > 0]
    weights = np.full(len(probs), 1 / len(probs))
    for _ in range(_EM_STEPS):
        shares = weights[:, None] * probs
        weights, before = (shares / shares.sum(axis=0)).mean(axis=1), weights
        if np.abs(weights - before).max() < _EM_TOLERANCE:
            break
    return weights


def mix(
    stores: Sequence[Store], parts: Sequence[list[Level]], vocabularies: Sequence[Sequence[str]], weights: Floats
) -> tuple[list[str], list[Level]]:
    """Return the joint vocabulary, and levels in which each n-gram of any model has the weighted mean p.

    A model gives 0 to a token that only another knows, so that the mixture sums to one.
    """
    index: dict[str, int] = {}
    to_joint = [np.array([index.setdefault(t, len(index)) for t in tokens], np.int32) for tokens in vocabularies]
    levels: list[Level] = []
    for k in range(max(map(len, parts))):
        if k:
            rows = np.concatenate(
                [ids[tables.rows_of(part, k)] for part, ids in zip(parts, to_joint, strict=True) if k < len(part)]
            )
            levels.append(tables.sorted_level(levels, rows, np.zeros(len(rows)), np.zeros(len(rows))))
        else:
            zeros = np.zeros(len(index))
            levels.append(Level(zeros.astype(np.int64), np.arange(len(index), dtype=np.int32), zeros, zeros))
        rows = tables.rows_of(levels, k)
        probs = np.zeros(len(rows))
        for store, ids, weight in zip(stores, to_joint, weights, strict=True):
            to_own = np.full(len(index), -1, np.int32)
            to_own[ids] = np.arange(len(ids))
            own = to_own[rows]
            probs += weight * (own[:, -1] >= 0) * 10 ** tables.score_rows(store, np.maximum(own, 0))
        levels[k].logprob = np.log10(np.maximum(probs, 10**LOG_ZERO))
    tables.renormalize(levels)
    return list(index), levels
