"""The examples of one character for another, which the real pairs abound in."""

from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np

from corpora.corrector.samples import Sample
from corpora.opinion import fitting
from corpora.opinion.fitting import Examples, Forests
from zhlm.correction.neural import features
from zhlm.correction.neural.described import Described
from zhlm.correction.neural.options import Option, changes
from zhlm.correction.neural.substituting import Passes
from zhlm.correction.protocols import Candidate

SCREEN = {"num_iterations": 160, "max_depth": 6, "num_leaves": 24, "learning_rate": 0.08}
JUDGE = {"num_iterations": 720, "max_depth": 9, "num_leaves": 40, "learning_rate": 0.03, "feature_fraction": 0.5}


def _is_right(sample: Sample, edit: Candidate) -> bool:
    source, target = sample.source, sample.target
    return len(source) == len(target) and all(target[offset] == new for offset, new in changes(source, edit))


def _examples(
    samples: Sequence[Sample], names: list[str], found: Iterable[tuple[Passes, Described[Option] | None]]
) -> Examples:
    rows, edits = [], list[tuple[int, Candidate]]()
    for passes, described in found:
        if described:
            rows.append(described.matrix(names))
            edits += passes.edits(described)
    table, labels = np.vstack(rows), np.array([_is_right(samples[number], edit) for number, edit in edits])
    # Many pairs leave slips of 的, 地 and 得 as they were written, so such an edit that is marked wrong counts only
    # as far as the n-gram model doubts it.
    particles, odds = (table[:, names.index(name)] for name in ("particles", "confidence"))
    weights = 1 - particles * ~labels / (1 + np.exp(-odds))
    return Examples(names, table, labels, weights, np.array([samples[number].fold for number, _ in edits]), edits)


def screened(samples: Sequence[Sample], read: Callable[[], Iterator[tuple[int, Passes]]]) -> tuple[Forests, Examples]:
    """Return the first forests, and the options that the other folds' version passes on."""
    screens = fitting.screens(_examples(samples, [*features.SCREEN], ((p, p.first) for _, p in read())), SCREEN)
    second = ((passes, passes.second(screens.trees(fold))) for fold, passes in read())
    return screens, _examples(samples, [*features.JUDGE], second)
