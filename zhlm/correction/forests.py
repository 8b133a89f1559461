"""Boosted trees and perceptrons, as a model file holds them."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from zhlm._core.base.trees import Forest
from zhlm._core.correct.perceptron import Perceptron


def _columns(settings: Mapping[str, Any], names: Sequence[str]) -> Any:
    place = {name: i for i, name in enumerate(names)}
    if missing := [name for name in settings["features"] if name not in place]:
        raise ValueError(f"it reads the feature {missing[0]!r}, which this zhlm does not have")
    return np.array([place[name] for name in settings["features"]], np.int32)


def perceptron(settings: Mapping[str, Any], arrays: Mapping[str, Any], names: Sequence[str]) -> Perceptron:
    """Return the perceptron of a container's part, as `forest` does the trees."""
    columns = _columns(settings, names)
    return Perceptron(columns, {**arrays, "inputs": np.asarray(arrays["inputs"]).reshape(len(columns), -1)})


def forest(settings: Mapping[str, Any], arrays: Mapping[str, Any], names: Sequence[str]) -> Forest:
    """Return the trees of a container's part, for rows of the features `names`. The part names those that it reads."""
    columns, child = _columns(settings, names), np.asarray(arrays["child"])
    feature = np.where(child < 0, np.int32(0), columns[np.asarray(arrays["feature"])])
    return Forest(arrays["roots"], feature, arrays["value"], child, settings["depth"])
