"""Train the two forests that rank candidate edits, and choose the threshold, by cross-validation.

The counts of known errors behind a sentence's features never include its own fold.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import lightgbm
import numpy as np
from tqdm import tqdm

from zhlm._core.correct import checker
from zhlm.correction.results import apply
from zhlm.correction.zh.engine import Chinese
from zhlm.correction.zh.model import Model, forest
from zhlm.evaluation.metrics import SentenceScore, score_sentences
from zhlm.io.container import prefixed

FOLDS = 5
SCREEN_FLOOR = 0.015
THRESHOLDS = [round(0.02 * step, 2) for step in range(5, 48)]
FALSE_ALARMS = 5.0  # percent of correct held-out sentences that the default threshold may change
MISSED = 0.8  # how far to discount a "false" edit that looks right: the correct sides have errors of their own
COMMON = {"objective": "binary", "num_threads": 1, "deterministic": True, "force_col_wise": True, "verbose": -1}
SCREEN = {"num_iterations": 64, "max_depth": 5, "num_leaves": 32, "learning_rate": 0.15, "max_bin": 63}
RANKER = {"max_depth": 8, "num_leaves": 48, "learning_rate": 0.07, "max_bin": 63, "extra_trees": True}
TREES = {"learned": 360, "ocr": 120}
CAUTION = {"min_sum_hessian_in_leaf": 1.5, "lambda_l2": 10, "feature_fraction": 0.4, "max_delta_step": 4}

Part = tuple[dict[str, Any], dict[str, Any]]  # a container's settings and arrays


@dataclass(frozen=True, slots=True)
class Sample:
    """A training sentence. Of one with a made error, only the candidates near it count."""

    source: str
    target: str
    fold: int
    weight: float = 1.0
    error_at: int | None = None
    measured: bool = False  # whether it is one of the pairs on which confidence and threshold are set


@dataclass(frozen=True, slots=True)
class Examples:
    """A row for each candidate."""

    features: Any
    labels: Any
    weights: Any
    folds: Any
    measured: Any


def _is_right(sample: Sample, start: int, end: int, right: str) -> bool:
    if sample.error_at is not None:
        return sample.source[:start] + right + sample.source[end:] == sample.target
    return len(right) == end - start and sample.target[start:end] == right


def examples(samples: Sequence[Sample], models: Sequence[Model], screen: Part | None) -> Examples:
    """Return the candidates that pass the screen, or without one all of them with their quick features."""
    trees = forest(*screen) if screen else None
    checkers = [checker.Checker(model.proposer, model.features, trees, None, SCREEN_FLOOR) for model in models]
    rows, facts = [], []
    for sample in tqdm(samples, "features", leave=False):
        near = range(len(sample.source)) if sample.error_at is None else range(sample.error_at - 2, sample.error_at + 3)
        mask = bytes(3 * (near.start - 3 <= i < near.stop + 3) for i in range(len(sample.source)))
        for start, end, right, *_, described in checkers[sample.fold](sample.source, mask, 0, True):
            if start in near:
                rows.append(described)
                facts.append((_is_right(sample, start, end, right), sample.weight, sample.fold, sample.measured))
    features = np.frombuffer(b"".join(rows), np.float32).reshape(-1, checker.WIDTH)
    labels, weights, folds, measured = np.array(facts).T
    return Examples(
        features[:, : checker.WIDTH if screen else checker.QUICK_WIDTH], labels, weights, folds, measured > 0
    )


def fit(data: Examples, settings: Mapping[str, Any], rows: Any = slice(None)) -> Any:
    """Return boosted trees for the chosen rows."""
    dataset = lightgbm.Dataset(data.features[rows], data.labels[rows], weight=data.weights[rows])
    return lightgbm.train({**COMMON, **CAUTION, **settings}, dataset)


def export(booster: Any, scale: float = 1.0, shift: float = 0.0) -> Part:
    """Return the trees as _core/trees.pyx reads them, giving scale * score + shift."""
    trees = [tree["tree_structure"] for tree in booster.dump_model()["tree_info"]]
    trees += [{"leaf_value": 0.0}] * (-len(trees) % 8)
    roots, rows = [], list[tuple[int, float, int]]()
    for tree in trees:
        roots.append(len(rows))
        nodes = [tree]
        for node in nodes:
            if "leaf_value" in node:
                rows.append((0, scale * node["leaf_value"] + shift / len(trees), -1))
            else:
                rows.append((node["split_feature"], node["threshold"], roots[-1] + len(nodes)))
                nodes += node["left_child"], node["right_child"]
    feature, value, child = zip(*rows, strict=True)
    arrays = {name: np.array(a, np.int32) for name, a in {"roots": roots, "feature": feature, "child": child}.items()}
    return {"depth": booster.params["max_depth"]}, arrays | {"value": np.array(value, np.float32)}


def calibrate(scores: Any, labels: Any) -> tuple[float, float]:
    """Return Platt's scale and shift, fitted where the score is high enough to matter."""
    x, y, weights = (
        np.column_stack([scores, np.ones(len(scores))])[scores > -2],
        labels[scores > -2],
        np.array([1.0, 0]),
    )
    for _ in range(20):
        p = 1 / (1 + np.exp(-x @ weights))
        weights += np.linalg.solve((x.T * p * (1 - p)) @ x, x.T @ (y - p))
    return round(weights[0], 3), round(weights[1], 3)


def named(table: str, **parts: Part) -> Part:
    """Return forests under the names that they have in the model file."""
    settings, arrays = dict[str, Any](), dict[str, Any]()
    for name, part in parts.items():
        settings |= prefixed(f"{table}.{name}.", part[0])
        arrays |= prefixed(f"{table}.{name}.", part[1])
    return settings, arrays


def curve(samples: Sequence[Sample], finders: Sequence[Chinese]) -> Iterator[tuple[float, SentenceScore]]:
    """Yield the held-out score at each threshold."""
    measured = [sample for sample in samples if sample.measured]
    edits = [finders[sample.fold].edits(sample.source, None, THRESHOLDS[0]) for sample in measured]
    for threshold in THRESHOLDS:
        outputs = [
            apply(s.source, [e for e in es if e.confidence >= threshold]) for s, es in zip(measured, edits, strict=True)
        ]
        yield threshold, score_sentences([(s.source, s.target) for s in measured], outputs)


def train(
    table: str, samples: Sequence[Sample], model_of: Callable[[int, Part], Model], log: Callable[[str], None]
) -> Part:
    """Return the table's forests and threshold. `model_of` gives a fold's model, with those parts replaced."""
    models = [model_of(fold, ({}, {})) for fold in range(FOLDS)]
    rough = fit(examples(samples, models, None), SCREEN)
    data = examples(samples, models, screen := export(rough))
    data.weights[:] *= 1 - MISSED * (1 - data.labels) * rough.predict(data.features[:, : checker.QUICK_WIDTH])
    settings = RANKER | {"num_iterations": TREES[table]}
    boosters, scores = [], np.zeros(len(data.labels))
    for fold in tqdm(range(FOLDS), "cross-validation", leave=False):
        boosters.append(fit(data, settings, data.folds != fold))
        scores[data.folds == fold] = boosters[-1].predict(data.features[data.folds == fold], raw_score=True)
    platt = calibrate(scores[data.measured], data.labels[data.measured])
    models = [model_of(fold, named(table, screen=screen, ranker=export(b, *platt))) for fold, b in enumerate(boosters)]
    results = dict(curve(samples, [Chinese(model, None) for model in models]))
    for threshold, score in results.items():
        log(f"{table}, held out, threshold {threshold:.2f}: F1 {score.f1:.1f}, false alarms {score.false_alarms:.1f}%")
    chosen = max(results, key=lambda t: (-max(results[t].false_alarms, FALSE_ALARMS), results[t].f1))
    final = named(table, screen=screen, ranker=export(fit(data, settings), *platt))
    return final[0] | {f"{table}.threshold": chosen}, final[1]
