"""Fit the second opinion's forests by cross-validation.

Whatever a sentence is judged by, from the n-gram model's candidates to the counts of errors, comes from other folds.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from corpora import boosting
from corpora.boosting import Part
from zhlm.correction.forests import forest
from zhlm.correction.neural.described import Trees
from zhlm.correction.protocols import Candidate

CAUTION = {"min_sum_hessian_in_leaf": 1.0, "lambda_l2": 10, "feature_fraction": 0.4, "max_bin": 63, "extra_trees": True}
ALL = -1  # in place of a fold to leave out


class Examples(NamedTuple):
    """A row for each option. `edits` has the edit that it belongs to, after the number of its sample."""

    names: list[str]
    features: Any
    labels: Any
    weights: Any
    folds: Any
    edits: list[tuple[int, Candidate]]

    def boosters(self, settings: Mapping[str, Any]) -> dict[int, Any]:
        """Return trees fitted without each fold, and on ALL."""
        chosen = {fold: self.folds != fold for fold in [ALL, *np.unique(self.folds).tolist()]}
        return {
            fold: boosting.fit({**CAUTION, **settings}, self.features[rows], self.labels[rows], self.weights[rows])
            for fold, rows in chosen.items()
        }


class Forests(NamedTuple):
    """Trees without each fold, and with ALL, for rows of the features `names`."""

    by_fold: dict[int, Part]
    names: list[str]

    def trees(self, fold: int) -> Trees:
        """Return those that never saw the fold."""
        return Trees(forest(*self.by_fold[fold], self.names), self.names)


def screens(examples: Examples, settings: Mapping[str, Any]) -> Forests:
    """Return first forests."""
    boosters = examples.boosters(settings)
    return Forests({fold: boosting.export(own, examples.names) for fold, own in boosters.items()}, examples.names)


def judges(examples: Examples, settings: Mapping[str, Any]) -> tuple[Forests, Any]:
    """Return second forests, calibrated, and each option's held-out log-odds."""
    boosters, scores = examples.boosters(settings), np.zeros(len(examples.labels))
    for fold in boosters.keys() - {ALL}:
        rows = examples.folds == fold
        scores[rows] = boosters[fold].predict(examples.features[rows], raw_score=True)
    scale, shift = boosting.platt(scores, examples.labels, examples.weights)
    by_fold = {fold: boosting.export(own, examples.names, scale, shift) for fold, own in boosters.items()}
    return Forests(by_fold, examples.names), scale * scores + shift
