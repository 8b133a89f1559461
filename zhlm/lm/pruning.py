"""Entropy pruning (Stolcke 1998): drop the n-grams whose loss changes the model least."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from zhlm._core.lm.store import Store
from zhlm.lm import tables
from zhlm.lm.marks import BOS_ID, EOS_ID
from zhlm.lm.tables import Floats, Level


def _losses(levels: list[Level], store: Store, frequencies: Floats, plain: Store | None) -> list[Floats]:
    """Return the relative entropy that dropping each n-gram adds; a context is worth its best continuation."""
    losses = [np.full(len(levels[0]), np.inf)]
    history = frequencies / frequencies.sum()  # p(h)
    for k, level in enumerate(levels[1:], 1):
        rows = tables.rows_of(levels, k)
        shorter = tables.score_rows(store, rows[:, 1:])
        here, below = (mass[level.parent] for mass in tables.leftovers(levels, k, shorter))
        prob, weight = 10**level.logprob, history[level.parent]
        backoff = np.log10((here + prob) / (below + 10**shorter))  # once the n-gram is gone
        change = prob * (shorter + backoff - level.logprob) + here * (backoff - np.log10(here / below))
        losses.append(-weight * change)
        history = weight * (10 ** tables.score_rows(plain, rows) if plain and k < plain.order else prob)
    for k in range(len(levels) - 1, 1, -1):
        np.maximum.at(losses[k - 1], levels[k].parent, losses[k])
    return losses


def prune(store: Store, arrays: Mapping[str, Any], ngrams: int, plain: Store | None = None) -> list[Level]:
    """Return the levels with at most `ngrams` n-grams in all.

    Kneser-Ney's lower orders understate how often a context occurs. `plain`, a maximum-likelihood model with the
    same ids, tells that better.
    """
    levels = tables.unpack(arrays, store.order)
    if ngrams < len(levels[0]):
        raise ValueError(f"ngrams must be at least {len(levels[0]):,}, since unigrams are never dropped.")
    if ngrams >= sum(map(len, levels)):
        return levels
    # Kneser-Ney's unigrams are not frequencies, so the real counts serve where the model has them.
    frequencies = tables.values(arrays, "counts") if "counts" in arrays else 10 ** levels[0].logprob
    frequencies[BOS_ID] = frequencies[EOS_ID]
    losses = _losses(levels, store, frequencies, plain)
    cut = -np.partition(-np.concatenate(losses), ngrams)[ngrams]
    renumbered = np.arange(len(levels[0]))
    for k, level in enumerate(levels[1:], 1):
        keep = losses[k] > cut
        levels[k] = Level(renumbered[level.parent[keep]], level.token[keep], level.logprob[keep], level.backoff[keep])
        renumbered = np.cumsum(keep) - 1
    tables.renormalize(levels)
    return levels
