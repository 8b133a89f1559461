"""A back-off model as plain numpy arrays: the form in which it is imported, pruned, mixed and quantised."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from zhlm._core.lm.store import Store

Floats = NDArray[np.float64]
Ids = NDArray[np.int32]
_TINY = 1e-12  # stands in for probability mass that rounding has eaten
_WIDEST_BLOCK = 6  # log2 of the most n-grams that share one 32-bit offset


@dataclass(slots=True)
class Level:
    """The n-grams of one order, sorted by parent and then by token. A unigram's token is its index."""

    parent: NDArray[np.int64]  # index of the context in the level below
    token: Ids
    logprob: Floats
    backoff: Floats

    def __len__(self) -> int:
        return len(self.token)


def score_rows(store: Store, rows: Ids) -> Floats:
    """Return the log p of each row's last id after the others."""
    scores = np.empty(len(rows))
    store.score_rows(np.ascontiguousarray(rows, np.int32).reshape(-1), rows.shape[1], scores)
    return scores


def values(arrays: Mapping[str, Any], name: str) -> Floats:
    """Return a stored array of logarithms, decoded if it is quantised."""
    stored = np.asarray(arrays[name])
    if stored.dtype == np.uint8:
        stored = np.asarray(arrays[name + ".codebook"])[stored]
    return stored.astype(np.float64)


def unpack(arrays: Mapping[str, Any], order: int) -> list[Level]:
    """Return the levels that a store's arrays hold."""
    levels = []
    for n in range(1, order + 1):
        logprob = values(arrays, f"{n}.logprob")
        backoff = values(arrays, f"{n}.backoff") if n < order else np.zeros(len(logprob))
        if n == 1:
            parent, token = np.zeros(len(logprob), np.int64), np.arange(len(logprob), dtype=np.int32)
        else:
            first = np.asarray(arrays[f"{n - 1}.first"]).astype(np.int64)
            if f"{n - 1}.step" in arrays:
                step = np.asarray(arrays[f"{n - 1}.step"])
                first = first[np.arange(len(step)) >> min(arrays[f"{n - 1}.shift"][0], 16)] + step
            parent = np.repeat(np.arange(len(first) - 1), np.diff(first))
            token = np.asarray(arrays[f"{n}.token"]).astype(np.int32)
        levels.append(Level(parent, token, logprob, backoff))
    return levels


def pack(levels: Sequence[Level], *, quantize: bool = False) -> dict[str, Any]:
    """Return a store's arrays. Quantised, an n-gram takes 3 to 8 bytes; unigrams keep their precision."""
    arrays: dict[str, Any] = {}
    token_type = np.uint16 if len(levels[0]) <= 1 << 16 else np.uint32
    for n, level in enumerate(levels, 1):
        logs = {"logprob": level.logprob}
        if n > 1:
            arrays[f"{n}.token"] = level.token.astype(token_type)
        if n < len(levels):
            logs["backoff"] = level.backoff
            first = np.concatenate([[0], np.cumsum(np.bincount(levels[n].parent, minlength=len(level)))])
            offsets = _blocked(first) if quantize and n > 1 else {"first": first.astype(np.uint32)}
            arrays.update({f"{n}.{name}": array for name, array in offsets.items()})
        for name, array in logs.items():
            if quantize and n > 1:
                arrays[f"{n}.{name}"], arrays[f"{n}.{name}.codebook"] = _quantize(array)
            else:
                arrays[f"{n}.{name}"] = array.astype(np.float32)
    return arrays


def _blocked(first: NDArray[np.int64]) -> dict[str, Any]:
    """Write offsets as one 32-bit base for each block and a 16-bit step for each n-gram."""
    for shift in range(_WIDEST_BLOCK, 0, -1):
        bases = first[:: 1 << shift]
        step = first - bases[np.arange(len(first)) >> shift]
        if step.max() < 1 << 16:
            return {"first": bases.astype(np.uint32), "step": step.astype(np.uint16), "shift": bytes([shift])}
    return {"first": first.astype(np.uint32)}


def _quantize(logs: Floats) -> tuple[NDArray[np.uint8], NDArray[np.float32]]:
    """Return codes and a codebook of 256 values, one of them exactly 0, by Lloyd's algorithm."""
    sample = np.append(logs[logs != 0][:: len(logs) // 500_000 + 1], [0.0, logs.min(initial=0)])
    sample = np.sort(np.maximum(sample, -100))
    centres = np.unique(sample)
    if len(centres) > 255:
        centres = np.unique([*np.quantile(sample, np.linspace(0, 1, 160)), *np.linspace(sample[0], sample[-1], 95)])
        for _ in range(10):
            codes = np.searchsorted((centres[1:] + centres[:-1]) / 2, sample)
            sizes = np.bincount(codes, minlength=len(centres))
            centres = np.where(sizes, np.bincount(codes, sample, len(centres)) / np.maximum(sizes, 1), centres)
    centres = np.sort(np.pad(centres, (0, 256 - len(centres))))
    return np.searchsorted((centres[1:] + centres[:-1]) / 2, logs).astype(np.uint8), centres.astype(np.float32)


def rows_of(levels: Sequence[Level], k: int, which: Any = slice(None)) -> Ids:
    """Return the chosen n-grams of level k as rows of ids."""
    rows = np.empty((len(levels[k].token[which]), k + 1), np.int32)
    for column in range(k, -1, -1):
        rows[:, column] = levels[column].token[which]
        which = levels[column].parent[which]
    return rows


def locate(levels: Sequence[Level], rows: Ids) -> NDArray[np.int64]:
    """Return each row's index in the level of its length, or -1."""
    index = rows[:, 0].astype(np.int64)
    for k in range(1, rows.shape[1]):
        keys = np.append(levels[k].parent * len(levels[0]) + levels[k].token, np.iinfo(np.int64).max)
        wanted = index * len(levels[0]) + rows[:, k]
        index = np.searchsorted(keys, wanted)
        index[keys[index] != wanted] = -1
    return index


def sorted_level(levels: Sequence[Level], rows: Ids, logprob: Floats, backoff: Floats) -> Level:
    """Return the level above `levels`, which must hold every row's context. Of equal rows the first stays."""
    parent = locate(levels, rows[:, :-1])
    _, chosen = np.unique(parent * len(levels[0]) + rows[:, -1], return_index=True)
    return Level(parent[chosen], rows[chosen, -1], logprob[chosen], backoff[chosen])


def leftovers(levels: Sequence[Level], k: int, shorter: Floats) -> tuple[Floats, Floats]:
    """For each context of level k, return the mass that its n-grams leave, at this order and the one below."""
    level, contexts = levels[k], len(levels[k - 1])
    here, below = (1 - np.bincount(level.parent, 10**logs, contexts) for logs in (level.logprob, shorter))
    return np.maximum(here, _TINY), np.maximum(below, _TINY)


def renormalize(levels: Sequence[Level]) -> None:
    """Set the back-off weights so that every distribution sums to one."""
    for k in range(1, len(levels)):
        shorter = score_rows(Store(pack(levels[:k]), k, validate=False), rows_of(levels, k)[:, 1:])
        here, below = leftovers(levels, k, shorter)
        levels[k - 1].backoff = np.log10(here / below)
