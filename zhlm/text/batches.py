"""Minibatches (X, Y) of token indices for training sequence models. Y is X shifted by one."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from zhlm.io.checks import check_count
from zhlm.pickling import by_attributes
from zhlm.text.novel import read_time_machine
from zhlm.text.vocab import Vocab, is_line

Batch = tuple[NDArray[np.int64], NDArray[np.int64]]


def _start(corpus: Any, batch_size: int, num_steps: int, seed: Any) -> tuple[NDArray[np.int64], np.random.Generator]:
    """Return the corpus from a random offset below `num_steps` that leaves at least one batch."""
    check_count(batch_size, "batch_size")
    check_count(num_steps, "num_steps")
    ids = np.asarray(corpus)
    if ids.ndim != 1 or (len(ids) and ids.dtype.kind not in "iu"):
        raise TypeError("corpus must be a flat sequence of token indices, such as vocab[tokens].")
    if (spare := len(ids) - 1 - batch_size * num_steps) < 0:
        raise ValueError(
            f"one batch needs batch_size * num_steps + 1 = {batch_size * num_steps + 1} tokens; there are {len(ids)}."
        )
    random = np.random.default_rng(seed)
    return ids[random.integers(min(num_steps, spare + 1)) :].astype(np.int64, copy=False), random


def seq_data_iter_random(corpus: Any, batch_size: int, num_steps: int, seed: Any = None) -> Iterator[Batch]:
    """Yield batches of subsequences that do not overlap, in random order."""
    ids, random = _start(corpus, batch_size, num_steps, seed)
    starts = random.permutation((len(ids) - 1) // num_steps) * num_steps
    batches = starts[: len(starts) // batch_size * batch_size].reshape(-1, batch_size, 1)
    return ((ids[rows + np.arange(num_steps)], ids[rows + np.arange(num_steps) + 1]) for rows in batches)


def seq_data_iter_sequential(corpus: Any, batch_size: int, num_steps: int, seed: Any = None) -> Iterator[Batch]:
    """Yield batches in which each row goes on where the same row of the batch before ended."""
    ids, _ = _start(corpus, batch_size, num_steps, seed)
    width = (len(ids) - 1) // batch_size
    xs, ys = (ids[shift : shift + width * batch_size].reshape(batch_size, width) for shift in (0, 1))
    starts = range(0, width - num_steps + 1, num_steps)
    return ((xs[:, i : i + num_steps].copy(), ys[:, i : i + num_steps].copy()) for i in starts)


@by_attributes
class SeqDataLoader:
    """Batches from the first `max_tokens` of a corpus (0 or less: all), at a new offset for each epoch.

    corpus: indices; or tokens, lists of tokens or a str of characters, which get a `vocab`. None is The Time Machine.
    """

    def __init__(
        self,
        batch_size: int,
        num_steps: int,
        use_random_iter: bool = False,
        max_tokens: int = 10000,
        corpus: Iterable[Any] | None = None,
        *,
        seed: int | None = None,
    ) -> None:
        if corpus is None:
            corpus = "".join(read_time_machine())
        listed = corpus.tolist() if hasattr(corpus, "tolist") else corpus
        tokens = [token for item in listed for token in (item if is_line(item) else [item])]
        self.vocab = None if all(isinstance(token, int | np.integer) for token in tokens) else Vocab(tokens)
        kept = tokens[:max_tokens] if max_tokens and max_tokens > 0 else tokens
        self.corpus = np.array(kept if self.vocab is None else self.vocab[kept], np.int64)
        self.batch_size, self.num_steps = batch_size, num_steps
        self._iterate = seq_data_iter_random if use_random_iter else seq_data_iter_sequential
        self._random = np.random.default_rng(seed)
        _start(self.corpus, batch_size, num_steps, 0)

    def __iter__(self) -> Iterator[Batch]:
        return self._iterate(self.corpus, self.batch_size, self.num_steps, self._random)
