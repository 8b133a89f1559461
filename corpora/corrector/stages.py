"""Train the forests of one channel: two screens and the ranker, which is calibrated by cross-validation.

The counts of known errors behind a sentence's features never include its own fold.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from tqdm import tqdm

from corpora import boosting
from corpora.boosting import Part
from corpora.corrector import perceptron
from corpora.corrector.material import FOLDS
from corpora.corrector.samples import Sample
from zhlm._core.correct import features
from zhlm._core.correct.checker import Checker
from zhlm.correction.forests import forest
from zhlm.correction.protection import FREE
from zhlm.correction.zh.model import STAGES, Model
from zhlm.segmentation.segmenter import segment

NAMES = features.names()
FLOORS = (0.008, 0.02)  # the confidence that a candidate needs after each screen
CAUTION = {"min_sum_hessian_in_leaf": 1.5, "lambda_l2": 10, "max_delta_step": 4, "max_bin": 63}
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
TREES = {"learned": 336, "ocr": 96}
SMOOTH = 0.6  # the weight of the perceptron beside the trees
THINNED = (8, 3, 1)  # at each stage, one correct sentence in this many stands for the rest
TECHNICAL = 0.85  # the weight of technical samples, of which there are more, beside general ones
MISSED = 0.7  # how far to discount a "false" edit that looks right: correct text has errors of its own
_STRETCH = 300  # sentences in a row that are taken to have one writer
_PLAIN_SLIP = 1.5  # the preference for another particle that leaves little doubt
_NEAR = 2  # characters from a made error


@dataclass(frozen=True, slots=True)
class Examples:
    """A row for each candidate."""

    features: Any
    labels: Any
    weights: Any
    offsets: Any  # log odds of an error in the sample's kind of text, beside text where half the sentences are faulty
    samples: Any  # the index of each one's sample


def _offsets(samples: Sequence[Sample]) -> dict[bool, float]:
    """Return how much rarer errors are in the general and the technical samples than in the general real pairs."""

    def rate(chosen: list[Sample]) -> float:
        errors = sum(s.weight for s in chosen if s.source != s.target)
        return errors / sum(s.weight * len(s.source) for s in chosen if s.error_at is None)

    usual = rate([s for s in samples if s.origin == "real" and not s.technical])
    kinds = {s.technical for s in samples}
    return {kind: np.log(rate([s for s in samples if s.technical == kind]) / usual) for kind in kinds}


def examples(samples: Sequence[Sample], models: Sequence[Model], screens: Sequence[Part]) -> Examples:
    """Return the candidates that pass the screens, with their features up to the next stage."""
    forests, stage = [forest(*screen, NAMES) for screen in screens], len(screens)
    checkers = [Checker(model.proposer, model.features, forests, FLOORS) for model in models]
    width = sum(name.startswith(STAGES[: stage + 1]) for name in NAMES)
    rows, facts, offsets = [], [], _offsets(samples)
    for number, sample in enumerate(tqdm(samples, f"{STAGES[stage]} features", leave=False)):
        thinned, mask = THINNED[stage] if sample.origin == "clean" else 1, None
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
        facts += [(sample.is_right(found[i].start, found[i].end, found[i].right), weight, offset, number) for i in kept]
    table, (labels, weights, offset, numbers) = np.concatenate(rows), np.array(facts).T
    return Examples(table, labels, weights, offset, numbers.astype(int))


def _care(samples: Sequence[Sample], data: Examples) -> Any:
    """Return, for each row, how far its writer's 的 can be trusted. Many technical writers put it for 地 and 得."""
    prose = np.array([s.technical and s.origin == "clean" for s in samples])
    stretch = np.arange(len(samples)) // _STRETCH
    careful = np.bincount(
        stretch,
        [own and len({"地", "得"}.intersection(segment(s.source))) for s, own in zip(samples, prose, strict=True)],
    )
    slips = prose[data.samples] & (data.features[:, NAMES.index("quick.preference")] > _PLAIN_SLIP)
    share = (careful + 0.5) / (careful + np.bincount(stretch[data.samples], slips, len(careful)) + 1)
    return np.where(prose, share[stretch] ** 3, [0.3 if s.technical else 1 for s in samples])[data.samples]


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
    # The screens cannot tell an attributive 的 from a slip, so there the writer's care decides.
    particle = data.features[:, NAMES.index("quick.preference")] != 0
    data.weights[:] *= np.where(
        data.labels > 0, 1, np.where(particle, _care(samples, data), 1 - MISSED / (1 + np.exp(-odds)))
    )
    return screens, data


def train(table: str, samples: Sequence[Sample], models: Sequence[Model]) -> list[Part]:
    """Return the forests that never saw each fold, and last those that saw all. `models` has one for each fold."""
    screens, data = screened(samples, models)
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
    scale, shift = boosting.platt(scores[chosen], data.labels[chosen])
    shared = screens[0].named("quick.") | screens[1].named("lexical.") | Part({"floors": FLOORS}, {})
    return [
        (
            shared
            | boosting.export(trees, NAMES, scale, shift).named("slow.")
            | smooth.export(NAMES, SMOOTH * scale).named("perceptron.")
        ).named(f"{table}.")
        for trees, smooth in rankers
    ]
