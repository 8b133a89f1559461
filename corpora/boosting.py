"""Fit boosted trees with LightGBM, calibrate them, and write them as zhlm.correction.forests reads them."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import lightgbm
import numpy as np
from sklearn.linear_model import LogisticRegression

from zhlm.io.container import prefixed

SEEDED = {"objective": "binary", "num_threads": 1, "deterministic": True, "force_col_wise": True, "verbose": -1}
_GROUP = 8  # the kernel walks this many trees side by side


class Part(NamedTuple):
    """Some of a container's settings and arrays."""

    settings: dict[str, Any]
    arrays: dict[str, Any]

    def named(self, prefix: str) -> "Part":
        """Return the part under a prefix."""
        return Part(prefixed(prefix, self.settings), prefixed(prefix, self.arrays))

    def __or__(self, other: "Part") -> "Part":
        return Part(self.settings | other.settings, self.arrays | other.arrays)


def fit(settings: Mapping[str, Any], features: Any, labels: Any, weights: Any = None, offsets: Any = None) -> Any:
    """Return the trees. They give the log odds that are left after the offsets."""
    return lightgbm.train(
        {**SEEDED, **settings}, lightgbm.Dataset(features, labels, weight=weights, init_score=offsets)
    )


def platt(scores: Any, labels: Any, weights: Any = None) -> tuple[float, float]:
    """Return the scale and the shift that turn the scores into true log odds."""
    fitted = LogisticRegression(C=1e6).fit(scores[:, None], labels, weights)
    return round(float(fitted.coef_[0, 0]), 3), round(float(fitted.intercept_[0]), 3)


def export(booster: Any, names: Sequence[str], scale: float = 1.0, shift: float = 0.0) -> Part:
    """Return trees that give scale * score + shift. `names` are those of the columns that they were fitted on."""
    trees = [tree["tree_structure"] for tree in booster.dump_model()["tree_info"]]
    trees += [{"leaf_value": 0.0}] * (-len(trees) % _GROUP)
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
    columns, value, child = zip(*rows, strict=True)
    used, feature = np.unique(columns, return_inverse=True)
    arrays = {name: np.array(a, np.int32) for name, a in {"roots": roots, "feature": feature, "child": child}.items()}
    settings = {"depth": booster.params["max_depth"], "features": [names[column] for column in used]}
    return Part(settings, arrays | {"value": np.array(value, np.float32)})
