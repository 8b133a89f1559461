"""The corrector's word vectors: low-rank factors of how much more often words meet than by chance."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd
from tqdm import tqdm

from zhlm._core.correct.vectors import SIDE, TOPIC
from zhlm.io.container import pack_strings
from zhlm.segmentation import training
from zhlm.segmentation.segmenter import segment

WORDS = 80_000
CONTEXTS = 10_000
DISTANCES = (2, 3, 4, 5, 7, 9)  # in words, for a topic
SPREAD = 2.6  # steps of a 4-bit value in one standard deviation


def _meetings(corpus: training.Corpus, distances: Sequence[int]) -> Any:
    """Return how often each word comes that far before each other."""
    total = sparse.csr_array((WORDS, WORDS), dtype=np.float32)
    for shard in tqdm(corpus.shards, "vectors", leave=False):
        pairs = np.hstack([np.vstack([shard[:-distance], shard[distance:]]) for distance in distances])
        pairs = pairs[:, pairs.max(axis=0) < WORDS]
        total += sparse.csr_array((np.ones(pairs.shape[1], np.float32), tuple(pairs)), total.shape)
    return total


def _factors(counts: Any, size: int) -> list[Any]:
    """Return vectors for the rows and the columns of log(1 + seen / expected), from -7 to 7."""
    table, shares = counts.tocoo(), counts.sum(axis=0) ** 0.75
    table.data = np.log1p(table.data / (counts.sum(axis=1)[table.row] * (shares / shares.sum())[table.col] + 1))
    rows, scale, columns = randomized_svd(table.tocsr(), size, n_iter=3, random_state=0)
    units = (normalize(side * scale**0.5) for side in (rows, columns.T))
    return [np.clip(np.rint(unit * size**0.5 * SPREAD), -7, 7) for unit in units]


def arrays(paragraphs: Iterable[str]) -> dict[str, Any]:
    """Return the commonest words, and their vectors with two values in a byte."""
    corpus = training.encode(map(segment, paragraphs))
    nearby = _meetings(corpus, DISTANCES)
    topics = _factors((nearby + nearby.T)[:, :CONTEXTS], TOPIC)[0]
    values = (np.hstack([topics, *_factors(_meetings(corpus, [1]), SIDE)]) + 8).astype(np.uint8).reshape(-1)
    return {"words": pack_strings(corpus.words[:WORDS]), "vectors": values[::2] << 4 | values[1::2]}
