"""Count which words meet, and keep the commoner pairs as _core/correct/collocations.pyx reads them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from scipy import sparse
from tqdm import tqdm

from zhlm._core.correct import collocations
from zhlm._core.correct.collocations import CODES, COMMONEST, DOUBT, LEVEL, NEAR_REACH, SLOTS, STEPS, Relation
from zhlm.lm.marks import BOS_ID, MARKS
from zhlm.segmentation import training
from zhlm.segmentation.segmenter import segment

BUCKETS = 1_600_000  # 26 MB, which is what the wheel has room for
DISTANCES = {Relation.NEXT: range(1, 2), Relation.NEAR: range(2, NEAR_REACH + 1), Relation.FAR: range(2, 12)}
WORTH = {Relation.NEXT: 1.5, Relation.NEAR: 1.2, Relation.FAR: 1.0}  # of a meeting, where pairs vie for a slot
WEIGHTS = {"everyday": 1.5, "reference": 1.0, "technical": 1.5, "other": 0.6}  # of a meeting in each group's text
_CHUNK = 3_000_000  # words


def _chunks(groups: Mapping[str, list[str]], words: Sequence[str]) -> Iterator[tuple[float, Any]]:
    """Yield the text as rows of `words`, or 0, with start marks, after its group's weight."""
    rows = {word: row for row, word in enumerate(words)}
    for group, paragraphs in groups.items():
        corpus = training.encode(map(segment, paragraphs))
        ids = np.array([rows.get(word, 0) for word in corpus.words])[np.concatenate(corpus.shards)]
        yield from ((WEIGHTS[group], ids[start : start + _CHUNK]) for start in range(0, len(ids), _CHUNK))


def _meetings(ids: Any, relation: Relation, size: int) -> Any:
    """Return in how many paragraphs each pair meets, so that one which harps on a pair counts once."""
    paragraph, found = np.cumsum(ids == BOS_ID), []
    for distance in DISTANCES[relation]:
        first, second = ids[:-distance], ids[distance:]
        low, high = np.minimum(first, second), np.maximum(first, second)
        kept = (paragraph[:-distance] == paragraph[distance:]) & (
            low >= (COMMONEST if relation == Relation.FAR else len(MARKS))
        )
        keys = low * size + high if relation == Relation.FAR else first * size + second
        found.append((keys * _CHUNK + paragraph[distance:])[kept])
    met = np.sort(np.concatenate(found))
    keys, counts = np.unique(met[np.diff(met, prepend=-1) > 0] // _CHUNK, return_counts=True)
    return sparse.csr_array((counts.astype(np.float32), np.array(np.divmod(keys, size), np.int32)), (size, size))


def _entries(counts: Any, relation: Relation) -> tuple[Any, Any, Any]:
    """Return each word's share, and the bucket << 16 | slot and the worth of each pair that met more than once."""
    met = counts.sum(axis=0) + counts.sum(axis=1)
    shares = met / np.sqrt(max(met.sum(), 1) * (1 if relation == Relation.FAR else 2))
    pairs = counts.tocoo()
    kept = pairs.data > max(WEIGHTS.values())
    first, second, seen = pairs.row[kept].astype(np.int32), pairs.col[kept].astype(np.int32), pairs.data[kept]
    strengths = np.log10((seen + DOUBT) / (shares[first] * shares[second] + DOUBT))
    places = np.zeros(len(seen), np.uint64)
    collocations.place(relation, first, second, BUCKETS, places)
    codes = np.clip(np.rint(strengths * STEPS + LEVEL), 0, CODES - 1).astype(np.uint64)
    return shares, places | codes, seen * WORTH[relation]


def _buckets(entries: Any, worth: Any) -> Any:
    """Return the table, in which a full bucket keeps the worthiest pairs."""
    entries = entries[np.lexsort((-worth, entries >> 16))]
    bucket = (entries >> 16).astype(np.int64)
    slot = np.arange(len(entries)) - bucket.searchsorted(bucket)
    table = np.zeros((BUCKETS, SLOTS), np.uint16)
    table[bucket[slot < SLOTS], slot[slot < SLOTS]] = entries[slot < SLOTS] & 0xFFFF
    return np.sort(table).reshape(-1)  # which compresses a little


def arrays(groups: Mapping[str, list[str]], vocabulary: Iterable[str]) -> dict[str, Any]:
    """Return the collocations of these words, in paragraphs of symbols."""
    words = list(vocabulary)
    counts = {relation: sparse.csr_array((len(words), len(words)), dtype=np.float32) for relation in Relation}
    for weight, ids in tqdm(_chunks(groups, words), "collocations", leave=False):
        for relation in Relation:
            counts[relation] += weight * _meetings(ids, relation, len(words))
    shares, entries, worth = zip(*(_entries(counts[relation], relation) for relation in Relation), strict=True)
    return {
        "shares": np.column_stack(shares).astype(np.float32).reshape(-1),
        "buckets": _buckets(np.concatenate(entries), np.concatenate(worth)),
    }
