"""Train the forests of one channel: two screens and the ranker, which is calibrated by cross-validation.

The counts of known errors behind a sentence's features never include its own fold.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from tqdm import tqdm

from corpora import boosting
from corpora.boosting import Part
from corpora.corrector import perceptron
from corpora.corrector.pairs import FOLDS
from corpora.corrector.samples import Sample
from zhlm._core.correct import features
from zhlm._core.correct.checker import Checker
from zhlm.correction.forests import forest
from zhlm.correction.protection import FREE
from zhlm.correction.zh.model import STAGES, Model

NAMES = features.names()
FLOORS = (0.008, 0.02)  # the confidence that a candidate needs after each screen
CAUTION = {
    "objective": "cross_entropy",
    "min_sum_hessian_in_leaf": 1.5,
    "lambda_l2": 10,
    "max_delta_step": 4,
    "max_bin": 63,
}
SCREENS = (
    {"num_iterations": 32, "max_depth": 5, "num_leaves": 32, "learning_rate": 0.3, "feature_fraction": 0.7},
    {"num_iterations": 64, "max_depth": 5, "num_leaves": 32, "learning_rate": 0.2, "feature_fraction": 0.5},
)
RANKER = {
    "max_depth": 7,
    "num_leaves": 48,
    "learning_rate": 0.07,
    "feature_fraction": 0.3,
    "min_sum_hessian_in_leaf": 3,
}
TREES = {"learned": 400, "ocr": 96}
SMOOTH = 0.6  # the weight of the perceptron beside the trees
THINNED = (16, 5, 1)  # at each stage, one correct sentence in this many stands for the rest
TECHNICAL = 0.6  # the weight of technical samples, of which there are more, beside general ones
MISSED = 0.7  # how far to discount an edit that looks right and has no verdict: published text has errors of its own
EASY = 0.12  # a wrong candidate that the last screen gives less than this is kept by that share of it
TYPOS = 9e-4  # for each character of the pages, by the verdicts
_NEAR = 2  # characters from a made error


@dataclass(frozen=True, slots=True)
class Examples:
    """A row for each candidate."""

    features: Any
    labels: Any  # the chance that it is right
    judged: Any  # whether somebody has said so
    weights: Any
    offsets: Any  # log odds of an error in the sample's kind of text, beside text where half the sentences are faulty
    samples: Any  # the index of each one's sample

    def __getitem__(self, rows: Any) -> "Examples":
        return Examples(*(getattr(self, field.name)[rows] for field in fields(self)))


def rarities(samples: Sequence[Sample]) -> dict[bool, float]:
    """Return how much rarer errors are in the general and the technical samples than in the general real pairs."""

    def rate(chosen: list[Sample]) -> float:
        errors = sum(s.weight * (TYPOS * len(s.source) if s.origin == "page" else s.source != s.target) for s in chosen)
        return errors / sum(s.weight * len(s.source) for s in chosen if s.error_at is None)

    usual = rate([s for s in samples if s.origin == "real" and not s.technical])
    kinds = {s.technical for s in samples}
    return {kind: np.log(rate([s for s in samples if s.technical == kind]) / usual) for kind in kinds}


def examples(samples: Sequence[Sample], models: Sequence[Model], screens: Sequence[Part]) -> Examples:
    """Return the candidates that pass the screens, with their features up to the next stage."""
    forests, stage = [forest(*screen, NAMES) for screen in screens], len(screens)
    checkers = [Checker(model.proposer, model.features, forests, FLOORS) for model in models]
    width = sum(name.startswith(STAGES[: stage + 1]) for name in NAMES)
    rows, facts, offsets = [], [], rarities(samples)
    for number, sample in enumerate(tqdm(samples, f"{STAGES[stage]} features", leave=False)):
        thinned, mask = THINNED[stage] if sample.origin in ("clean", "page") else 1, None
        if number % thinned:
            continue
        near = (
            range(len(sample.source))
            if sample.error_at is None
            else range(sample.error_at - _NEAR, sample.error_at + _NEAR + 1)
        )
        if sample.error_at is not None:
            mask = (bytes(max(near.start - 3, 0)).ljust(near.stop + 5, bytes([FREE])) + bytes(len(sample.source)))[
                : len(sample.source)
            ]
        proposals = checkers[sample.fold].propose(sample.source, mask, 0)
        found, described = [c for c in checkers[sample.fold].listed(proposals) if not c.screened], proposals.features()
        kept = [i for i, candidate in enumerate(found) if candidate.start in near]
        rows.append(np.frombuffer(described, np.float32).reshape(-1, len(NAMES))[kept, :width])
        weight, offset = sample.weight * thinned * (TECHNICAL if sample.technical else 1), offsets[sample.technical]
        chances = (sample.chance(found[i].start, found[i].end, found[i].right) for i in kept)
        facts += [
            (chance or 0, chance is not None and sample.origin == "page", weight, offset, number) for chance in chances
        ]
    table, (labels, judged, weights, offset, numbers) = np.concatenate(rows), np.array(facts).T
    return Examples(table, labels, judged > 0, weights, offset, numbers.astype(int))


def fit(data: Examples, settings: dict[str, Any], rows: Any = slice(None)) -> Any:
    """Return boosted trees for the chosen rows."""
    return boosting.fit(
        CAUTION | settings, data.features[rows], data.labels[rows], data.weights[rows], data.offsets[rows]
    )


def screened(samples: Sequence[Sample], models: Sequence[Model]) -> tuple[list[Part], Examples]:
    """Return the screens, and the candidates that pass them."""
    screens: list[Part] = []
    for settings in SCREENS:
        data = examples(samples, models, screens)
        start = np.log(np.average(data.labels, weights=data.weights))  # few trees must not be spent on reaching this
        data.offsets[:] += start
        booster = fit(data, settings)
        screens.append(boosting.export(booster, NAMES, shift=start))
    data = examples(samples, models, screens)
    odds = booster.predict(data.features[:, : booster.num_feature()], raw_score=True) + start + data.offsets
    likely, wrong = 1 / (1 + np.exp(-odds)), (data.labels == 0) & ~data.judged
    # Few people trouble to fix 的, 地 and 得, so in a technical pair one that looks wrong most likely is.
    particle = data.features[:, NAMES.index("quick.preference")] > 0
    careless = np.array([s.technical and s.origin != "page" for s in samples])[data.samples]
    data.weights[:] *= np.where(wrong, np.where(particle & careless, 0.2, 1 - MISSED * likely), 1)
    kept = np.where(wrong, np.minimum(likely / EASY, 1).clip(0.15), 1)
    data.weights[:] /= kept
    return screens, data[np.random.default_rng(0).random(len(kept)) < kept]


def train(table: str, samples: Sequence[Sample], models: Sequence[Model]) -> list[Part]:
    """Return the forests that never saw each fold, and last those that saw all. `models` has one for each fold."""
    screens, data = screened(samples, models)
    tqdm.write(f"{table}: {len(data.labels)} candidates, {data.labels.sum():.0f} of them right")
    folds, measured = np.array([(s.fold, s.origin == "real" and not s.technical) for s in samples])[data.samples].T
    rankers, scores = [], np.zeros(len(folds))
    for fold in tqdm(range(FOLDS + 1), "rankers", leave=False):
        rows, own = folds != fold, data.features[folds == fold]
        trees = fit(data, RANKER | {"num_iterations": TREES[table]}, rows)
        smooth = perceptron.Fitted(data.features[rows], data.labels[rows], data.weights[rows], data.offsets[rows])
        rankers.append((trees, smooth))
        if len(own):
            scores[~rows] = trees.predict(own, raw_score=True) + SMOOTH * smooth(own)
    chosen = (measured > 0) & (scores > -2 * (1 + SMOOTH))  # high enough to matter
    scale, shift = boosting.platt(scores[chosen], data.labels[chosen] > 0, data.weights[chosen])
    shared = screens[0].named("quick.") | screens[1].named("lexical.") | Part({"floors": FLOORS}, {})
    return [
        (
            shared
            | boosting.export(trees, NAMES, scale, shift).named("slow.")
            | smooth.export(NAMES, SMOOTH * scale).named("perceptron.")
        ).named(f"{table}.")
        for trees, smooth in rankers
    ]
