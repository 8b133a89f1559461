"""Fit the second opinion's forests by cross-validation.

Whatever a sentence is judged by, from the n-gram model's candidates to the counts of errors, comes from other folds.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from corpora import boosting
from corpora.boosting import Part
from corpora.corrector import forests
from corpora.corrector.forests import Examples
from corpora.corrector.samples import Sample
from corpora.opinion.readings import Readings
from zhlm.correction.neural.opinion import PLAIN, SEARCHES
from zhlm.correction.protocols import Candidate

TREES = {"max_depth": 7, "num_leaves": 32, "learning_rate": 0.04, "feature_fraction": 0.3, "num_iterations": 600}
_NEAR = 3  # characters from a made error


def _label(sample: Sample, edit: Candidate) -> tuple[float, bool, float]:
    """Return the chance that the edit is right, whether that is known, and how much it counts."""
    chance = sample.chance(*edit[:3])
    if chance == 0 and sample.origin != "page" and edit.kind == "de":
        return 0, False, 1 - 0.8 * edit.confidence  # many pairs leave 的, 地 and 得 as they were written
    return chance or 0, chance is not None, 1


def examples(name: str, readings: Sequence[Readings], samples: Sequence[Sample]) -> Examples:
    """Return a row for each edit of that search, in all folds. One that is no example has no weight."""
    numbers = {(sample.fold, sample.source): i for i, sample in reversed(list(enumerate(samples)))}
    offsets, facts = forests.rarities(samples), list[tuple[Any, ...]]()
    for fold, own in enumerate(readings):
        for index, edit in own.found[name].edits:
            seen = own.sentences[index]
            sample = samples[number := numbers.get((fold, seen.line), -1)]
            label, judged, weight = _label(sample, edit) if number >= 0 else (0, False, 0)
            weight *= sample.error_at is None or abs(edit.start - sample.error_at) <= _NEAR
            weight *= sample.weight * seen.stands_for * (forests.TECHNICAL if sample.technical else 1)
            facts.append((label, judged, weight, offsets[sample.technical], number))
    labels, judged, weights, offset, number = np.array(facts).T
    table = np.vstack([own.found[name].features for own in readings])
    return Examples(table, labels, judged > 0, weights, offset, number.astype(int))


def search(
    name: str, readings: Sequence[Readings], samples: Sequence[Sample], *, plain: bool
) -> tuple[Part, list[Any]]:
    """Return the search's forest, if `plain` without the detector, and each fold's held-out log odds."""
    data, names = examples(name, readings, samples), SEARCHES[name][1]
    columns = [i for i, feature in enumerate(names) if not (plain and feature.startswith("suspicion"))]
    data, used = replace(data, features=data.features[:, columns]), data.weights > 0
    folds = np.repeat(range(len(readings)), [len(own.found[name].edits) for own in readings])
    odds = [
        forests.fit(data, TREES, used & (folds != fold)).predict(data.features[folds == fold], raw_score=True)
        for fold in range(len(readings))
    ]
    whole = boosting.export(forests.fit(data, TREES, used), [names[i] for i in columns])
    return whole.named(f"{PLAIN * plain}{name}."), odds
