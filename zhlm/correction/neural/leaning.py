"""How technical a line is, which moves the gate: there the n-gram model's silence can be trusted further."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from zhlm.io.container import unpack_strings
from zhlm.text.characters import scanner

STEEPNESS = 5.0  # of the gate's natural log. From 3 to 10, it gains 1.5 to 2 points of F1 for the same reading
_BOUNDS = -0.3, 0.25  # of a line's mean leaning; most news lies near -0.2, and most documentation near 0.15
_NEUTRAL = 8  # symbols that a line is taken to have besides, so that a short one moves the gate little


class Leaning:
    """arrays: the "symbols", and the "values" by which each leans to technical prose. Immutable."""

    def __init__(self, arrays: Mapping[str, Any]) -> None:
        self._values = dict(zip(unpack_strings(arrays["symbols"]), np.asarray(arrays["values"]).tolist(), strict=True))

    def __call__(self, line: str) -> float:
        """Return what the gate is multiplied by in the line."""
        symbols = scanner().symbols(line)
        mean = sum(self._values.get(symbol, 0) for symbol in symbols) / (len(symbols) + _NEUTRAL)
        return math.exp(STEEPNESS * min(max(mean, _BOUNDS[0]), _BOUNDS[1]))
