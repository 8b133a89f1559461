"""The stages of training a language model: check, count, smooth, pack."""

import math
from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from zhlm.io.checks import MAX_ORDER, check_choice, check_count, check_many
from zhlm.io.container import Container, pack_strings
from zhlm.io.writing import StrPath
from zhlm.lm import counting
from zhlm.lm.marks import MARKS
from zhlm.lm.smoothing import Estimator
from zhlm.lm.spill import Workspace, parse_size
from zhlm.text.tokens import TOKEN_KINDS, splitter

SMOOTHINGS = ("kneser-ney", "add-k", "mle")
MIN_MEMORY = 1 << 20


def _thresholds(prune: Sequence[int], order: int, smoothing: str) -> list[int]:
    for count in prune:
        check_count(count, "each count in prune", least=0)
    if any(prune) and smoothing != "kneser-ney":
        raise ValueError(f"{smoothing} never backs off, so it cannot be pruned. Use smoothing='kneser-ney'.")
    if len(prune) > order or any(prune[:1]) or any(a > b for a, b in pairwise(prune)):
        raise ValueError(
            f"prune takes up to {order} counts, one for each order, that start at 0 and never fall, "
            f"such as (0, 1); got {tuple(prune)}."
        )
    return [*prune, *[prune[-1] if prune else 0] * (order - len(prune))]


def guess_token_kind(vocabulary: Iterable[str]) -> str:
    """Return 'char' for a vocabulary of single characters, else 'word'."""
    return "char" if all(len(token) == 1 or token in MARKS for token in vocabulary) else "word"


def train(
    sentences: Iterable[Iterable[str]],
    order: int,
    smoothing: str = "kneser-ney",
    k: float = 1.0,
    *,
    token: str | None = None,
    prune: Sequence[int] = (),
    memory: int | str = "1G",
    temp_dir: "StrPath | None" = None,
    cluster: Any = None,
) -> Container:
    """Return a trained model's container."""
    check_many(sentences, "sentences")
    check_count(order, "order", most=MAX_ORDER)
    check_choice(smoothing, "smoothing", SMOOTHINGS)
    check_choice(token or "char", "token", TOKEN_KINDS)
    if smoothing == "add-k" and not 0 < k < math.inf:
        raise ValueError(f"k must be above 0, not {k}. For k = 0 use smoothing='mle'.")
    thresholds = _thresholds(prune, order, smoothing)
    if (budget := parse_size(memory, "memory")) < MIN_MEMORY:
        raise ValueError(f"memory must be at least '1M', not {memory!r}.")

    index = {mark: i for i, mark in enumerate(MARKS)}
    with Workspace(budget, temp_dir) as space:
        shards = counting.shards(sentences, index, splitter(token or "char"), order, space)
        runs = counting.sort_shards(shards, order, cluster)
        return _estimate(runs, index, thresholds, smoothing, k, {"token": token} if token else {}, space)


def train_on_ids(
    shards: Iterable[NDArray[np.int32]], vocabulary: Collection[str], prune: Sequence[int], **settings: Any
) -> Container:
    """Return a Kneser-Ney model, of the order len(prune), of sentences that are already ids between marks."""
    with Workspace(1 << 30) as space:
        runs = counting.sort_shards(shards, len(prune), None)
        return _estimate(runs, vocabulary, prune, "kneser-ney", 0, settings, space)


def train_on_symbols(
    lines: Iterable[str], index: dict[str, int], prune: Sequence[int], smoothing: str = "kneser-ney"
) -> Container:
    """Return a character model, of the order len(prune), of folded lines under a fixed vocabulary."""
    with Workspace(1 << 30) as space:
        runs = counting.sort_shards(
            counting.shards(lines, index, list, len(prune), space, grow=False), len(prune), None
        )
        return _estimate(runs, index, prune, smoothing, 0, {"token": "char", "folded": True}, space)


def _estimate(
    runs: Iterable[NDArray[np.uint32]],
    vocabulary: Collection[str],
    prune: Sequence[int],
    smoothing: str,
    k: float,
    settings: dict[str, Any],
    space: Workspace,
) -> Container:
    estimator = Estimator(counting.merge(runs, vocabulary, prune, smoothing == "kneser-ney", space), space)
    settings = {"order": len(prune), "smoothing": smoothing, "token": guess_token_kind(vocabulary), **settings}
    if smoothing == "kneser-ney":
        estimator.kneser_ney()
    else:
        settings["floor"] = repr(estimator.add_k(k if smoothing == "add-k" else 0.0))  # JSON has no -inf
    arrays = {**estimator.arrays(), "vocabulary": pack_strings(vocabulary)}
    return Container.build("language model", settings, arrays, space.folder)
