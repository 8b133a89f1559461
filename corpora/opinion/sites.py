"""Fit the two forests for missing, stray and swapped characters.

The real pairs have few such errors, so the ranker's made ones are added, with the weight that they have there.
"""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from corpora.corrector import samples as made
from corpora.corrector.build import Study
from corpora.corrector.samples import Sample
from corpora.opinion import fitting
from corpora.opinion.fitting import Examples, Forests
from zhlm.correction.neural import site_features
from zhlm.correction.neural.rewriting import Rewriting
from zhlm.correction.neural.sites import Site
from zhlm.correction.neural.substituting import Passes

MADE = {"missing": 2200, "extra": 900, "swap": 400, "double": 400, "reduplicated": 150}  # sentences
LONGEST = 60  # characters in one of those
THINNED = 8  # of the sites that are no errors and that the n-gram model did not give, one stands for this many
SCREEN = {"num_iterations": 240, "max_depth": 6, "num_leaves": 32, "learning_rate": 0.08, "extra_trees": False}
JUDGE = {"num_iterations": 480, "max_depth": 7, "num_leaves": 24, "learning_rate": 0.03, "min_sum_hessian_in_leaf": 0.5}
_NEAR = 3  # characters from a made error


def spoilt(study: Study) -> list[Sample]:
    """Return sentences with made errors, and some with true reduplication."""
    every, chosen = [*made.made(study.texts, study.typists()), *made.reduplicated(study.texts)], list[Sample]()
    for kind, count in MADE.items():
        own = [sample for sample in every if sample.origin == kind]
        short = [sample for sample in own if len(sample.source) <= LONGEST]
        drawn = random.Random(0).sample(short, min(count, len(short)))
        chosen += (replace(sample, weight=sample.weight * len(own) / len(drawn)) for sample in drawn)
    return chosen


def _is_error(sample: Sample, site: Site) -> bool:
    if site.start < site.end:
        return sample.is_right(site.start, site.end, site.right)
    return sample.is_right(site.start, site.end, sample.target[site.start : site.start + 1] or " ")


def _counts(sample: Sample, site: Site) -> bool:
    return sample.error_at is None or abs(site.start - sample.error_at) <= _NEAR


def _examples(names: Mapping[str, str], samples: Sequence[Sample], rows: list[Any], facts: list[Any]) -> Examples:
    numbers, labels, weights, edits = zip(*facts, strict=True)
    folds, scales = np.array([(samples[n].fold, samples[n].weight) for n in numbers]).T
    listed = list(zip(numbers, edits, strict=True))
    return Examples(list(names), np.vstack(rows), np.array(labels), scales * weights, folds.astype(int), listed)


def first(samples: Sequence[Sample], read: Iterator[tuple[int, Rewriting]]) -> Examples:
    """Return a row for each site."""
    rows, facts, chance = [], [], random.Random(0)
    for _, batch in read:
        kept = []
        for i, site in enumerate(batch.sites):
            sample = samples[number := batch.number(site)]
            weight = 1 if (label := _is_error(sample, site)) or site.candidates else THINNED
            if _counts(sample, site) and chance.random() * weight < 1:
                kept.append(i)
                facts.append((number, label, weight, None))
        if batch.first:
            rows.append(batch.first.matrix(site_features.SCREEN)[kept])
    return _examples(site_features.SCREEN, samples, rows, facts)


def second(samples: Sequence[Sample], read: Iterator[tuple[int, Rewriting]], screens: Forests) -> Examples:
    """Return a row for each edit at the sites that the other folds' first forest passes on."""
    rows, facts = [], []
    for fold, batch in read:
        if described := batch.second(screens.trees(fold)):
            for (site, edit), row in zip(described.options, described.matrix(site_features.JUDGE), strict=True):
                sample = samples[number := batch.number(batch.sites[site])]
                if _counts(sample, batch.sites[site]):
                    rows.append(row)
                    facts.append((number, sample.is_right(*edit[:3]), 1, edit))
    return _examples(site_features.JUDGE, samples, rows, facts)


def screened(
    samples: Sequence[Sample], read: Callable[[], Iterator[tuple[int, Passes]]], screens: Forests, judges: Forests
) -> tuple[Forests, Examples]:
    """Return the first forests, and the edits for the second. `screens` and `judges` are those for substitutions."""

    def batches() -> Iterator[tuple[int, Rewriting]]:
        return ((fold, Rewriting(p, p.judged(screens.trees(fold), judges.trees(fold)))) for fold, p in read())

    own = fitting.screens(first(samples, batches()), SCREEN)
    return own, second(samples, batches(), own)
