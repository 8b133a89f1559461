"""Boosted trees as a model file holds them."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from zhlm._core.base.trees import Forest


def forest(settings: Mapping[str, Any], arrays: Mapping[str, Any], names: Sequence[str]) -> Forest:
    """Return the trees of a container's part, for rows of the features `names`. The part names those that it reads."""
    place = {name: i for i, name in enumerate(names)}
    if missing := [name for name in settings["features"] if name not in place]:
        raise ValueError(f"its trees read the feature {missing[0]!r}, which this zhlm does not have")
    columns = np.array([place[name] for name in settings["features"]], np.int32)
    child = np.asarray(arrays["child"])
    feature = np.where(child < 0, np.int32(0), columns[np.asarray(arrays["feature"])])
    return Forest(arrays["roots"], feature, arrays["value"], child, settings["depth"])
