"""The word vectors and collocations of an associations file, opened. Both know a word by its row."""

import numpy as np

from zhlm._core.base.trie import Trie
from zhlm._core.correct.collocations import SLOTS, Collocations, Relation
from zhlm._core.correct.vectors import SIDE, TOPIC, Vectors
from zhlm.io.container import Container

ASSOCIATIONS = "associations"


def open_associations(container: Container) -> tuple[Vectors, Collocations]:
    """Return the file's vectors, which it keeps in four bits a value, and its collocations."""
    with container.reading():
        packed, buckets, shares = (np.asarray(container.arrays[name]) for name in ("vectors", "buckets", "shares"))
        values = np.column_stack([packed >> 4, packed & 15]).view(np.int8) - np.int8(8)
        return (
            Vectors(Trie.from_packed(container.arrays["words"]), values.reshape(-1, TOPIC + 2 * SIDE)),
            Collocations(buckets.reshape(-1, SLOTS), shares.reshape(-1, len(Relation))),
        )
