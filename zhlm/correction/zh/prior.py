"""p(c): the general character model, mixed with the user's, and square tables of their bigrams."""

from typing import Any

import numpy as np

from zhlm._core.correct.prior import COST_STEPS, Prior
from zhlm.lm import tables
from zhlm.lm.marks import MARKS, UNK_ID
from zhlm.lm.storage import Storage
from zhlm.text.characters import scanner

_COMMON = 4096  # characters in the square tables, which take 32 MB


def _costs(logprobs: Any, most: int) -> Any:
    return np.clip(np.rint(np.nan_to_num(logprobs) * -COST_STEPS), 0, most).astype(np.uint8)


def prior_of(general: Storage, domain: Storage | None = None, share: float = 0.0) -> Prior:
    """Return the mixture in which `domain` has that share."""
    tokens = general.tokens
    symbols = np.array([0] * len(MARKS) + list(map(ord, tokens[len(MARKS) :])), np.uint32)
    ids = np.zeros(int(symbols.max()) + 1, np.uint16)
    ids[symbols[len(MARKS) :]] = np.arange(len(MARKS), len(symbols))
    common = min(_COMMON, len(symbols))
    unigrams, bigrams = tables.unpack(general.arrays, 2)
    backoff, alone = _costs(unigrams.backoff[:common], 80), _costs(unigrams.logprob[:common], 175)
    after, before = np.add.outer(backoff, alone), np.add.outer(alone, backoff)
    seen = [(bigrams.parent, bigrams.token, bigrams.logprob)]

    own_ids = np.zeros(len(tokens), np.int32)
    if domain is not None:
        if not 0 < share <= 1:
            raise ValueError("the share of the user's language model is out of range")
        index = {scanner().symbols(token): i for i, token in reversed(list(enumerate(domain.tokens)))} | domain.index
        own_ids = np.array([index.get(token, UNK_ID) for token in tokens], np.int32)
        if domain.store.order > 1:
            general_ids = np.full(domain.store.size, common)
            general_ids[own_ids[1:]], general_ids[UNK_ID] = np.arange(1, len(tokens)), common
            own = tables.unpack(domain.arrays, 2)[1]
            seen.append((general_ids[own.parent], general_ids[own.token], own.logprob + np.log10(share)))
    for number, (left, right, logprob) in enumerate(seen):
        inside = (left < common) & (right < common)
        left, right, costs = left[inside], right[inside], _costs(logprob[inside], 255)
        after[left, right] = before[right, left] = np.minimum(after[left, right], costs) if number else costs
    store = None if domain is None else domain.store
    return Prior(scanner(), general.store, symbols, ids, after, before, store, own_ids, share)
