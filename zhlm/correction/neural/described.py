"""Options with their features, and the forests that score them."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from zhlm._core.base.trees import Forest
from zhlm.correction.protocols import Candidate

T = TypeVar("T")


@dataclass(frozen=True)
class Described(Generic[T]):
    """Options, and a column for each of their features."""

    options: list[T]
    features: dict[str, Any]

    def matrix(self, names: Iterable[str]) -> Any:
        """Return a row for each option, of the named features."""
        return np.column_stack([self.features[name] for name in names]).astype(np.float32)


class Trees(NamedTuple):
    """A forest, and the names of the features in a row."""

    forest: Forest
    names: Sequence[str]

    def __call__(self, described: Described[Any]) -> Any:
        return np.array(list(map(self.forest, described.matrix(self.names))))


def confident(edits: Iterable[tuple[int, Candidate]], scores: Any) -> Iterator[tuple[int, Candidate]]:
    """Yield each edit once, with the confidence of the mean of its options' log-odds."""
    odds = defaultdict(list)
    for edit, score in zip(edits, scores.tolist(), strict=True):
        odds[edit].append(score)
    for (number, candidate), own in odds.items():
        yield number, candidate._replace(confidence=1 / (1 + math.exp(-sum(own) / len(own))))
