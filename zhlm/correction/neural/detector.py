"""A small network that tells from the masked model's inner states whether a character is at fault.

Every product is of whole numbers, so its sums are exact, and a row's result does not depend on its batch.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from zhlm.correction.neural.tables import Reader

FAULTS = "wrong", "stray", "missing", "swap"  # one is missing before it; it is the first of two that are swapped
STATE_STEPS, HIDDEN_STEPS, MOST = 16, 16, 127  # in a unit of the states and of a layer's output; the greatest value
_SAMPLE = "学习"  # read to tell whether a model is the one that was studied
_SAME = 0.97  # the least cosine between two engines' states for one model


def rounded(states: Any) -> Any:
    """Return the states in whole steps."""
    return np.rint(states * np.float32(STATE_STEPS)).clip(-MOST, MOST)


def signature(reader: Reader) -> Any:
    """Return the rounded states that the reader gives a fixed word."""
    vocabulary = reader.vocabulary
    row = vocabulary.first, *map(vocabulary.id, _SAMPLE), vocabulary.last
    return rounded(reader.read([row], [(0, 1)]).states[1])


class Detector:
    """Immutable. Each of its three layers has 8-bit weights, with a step and a bias for each output."""

    def __init__(self, arrays: Mapping[str, Any]) -> None:
        self._signature, self._layers = np.asarray(arrays["signature"]), []
        for number in range(3):
            steps, bias = (np.asarray(arrays[f"{number}.{name}"]) for name in ("step", "bias"))
            weights = np.asarray(arrays[str(number)]).view(np.int8).reshape(len(steps), -1)
            self._layers.append((weights.T.astype(np.float32), steps, bias))

    def suits(self, reader: Reader) -> bool:
        """Return whether the reader has the model whose states it learned from."""
        ours, theirs = self._signature, signature(reader)
        return ours.shape == theirs.shape and ours @ theirs > _SAME * np.linalg.norm(ours) * np.linalg.norm(theirs)

    def __call__(self, states: Any) -> Any:
        """Return the log-odds of each of the FAULTS, for each token. Those at the ends of a row mean nothing."""
        own = self._hidden(0, rounded(states))
        logits = self._linear(2, self._hidden(1, np.hstack([np.roll(own, 1, 0), own, np.roll(own, -1, 0)])))
        return logits[:, 1:] - logits[:, :1]

    def _linear(self, number: int, values: Any) -> Any:
        weights, steps, bias = self._layers[number]
        return values @ weights * steps + bias

    def _hidden(self, number: int, values: Any) -> Any:
        return np.rint(self._linear(number, values) * np.float32(HIDDEN_STEPS)).clip(0, MOST)
