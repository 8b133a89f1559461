"""Edits with their features, and the forest that scores them."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from zhlm._core.base.trees import Forest
from zhlm.correction.protocols import Candidate


class Described(NamedTuple):
    """Edits, each after the number of its passage, and a column for each of their features."""

    edits: list[tuple[int, Candidate]]
    features: dict[str, Any]

    def matrix(self, names: Iterable[str]) -> Any:
        """Return a row for each edit, of the named features."""
        return np.column_stack([self.features[name] for name in names]).astype(np.float32)


class Trees(NamedTuple):
    """A forest, and the names of the features in a row."""

    forest: Forest
    names: Sequence[str]

    def __call__(self, described: Described) -> Iterator[tuple[int, Candidate]]:
        """Yield the edits with their confidences."""
        return confident(described.edits, map(self.forest, described.matrix(self.names) if described.edits else ()))


def confident(edits: Iterable[tuple[int, Candidate]], odds: Iterable[float]) -> Iterator[tuple[int, Candidate]]:
    """Yield each edit with the confidence of its log-odds."""
    for (number, edit), own in zip(edits, odds, strict=True):
        yield number, edit._replace(confidence=1 / (1 + math.exp(-own)))
