"""Fit the perceptron that shares the last stage with the large forest, for _core/correct/perceptron.pyx."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import torch
from torch.nn import functional

from corpora.boosting import Part
from corpora.corrector.network import as_bytes
from zhlm._core.correct.layers import BLOCK

HIDDEN = (128, 48)
STEPS = 1500
BATCH = 1024
_TAIL = 0.002  # the share of a feature's values at each end that is clipped


class Fitted:
    """Gives the log odds that are left after the offsets."""

    def __init__(self, features: Any, labels: Any, weights: Any, offsets: Any) -> None:
        torch.manual_seed(0)
        self._low, self._high = np.quantile(features, [_TAIL, 1 - _TAIL], axis=0)
        self._mean = features.clip(self._low, self._high).mean(axis=0)
        self._unit = features.clip(self._low, self._high).std(axis=0) + 1e-3
        sizes = (features.shape[1], *HIDDEN, 1)
        self._layers = [torch.nn.Linear(a, b) for a, b in pairwise(sizes)]
        rows = self._scaled(features)
        # Rows are drawn by the root of their weight, which meets rare kinds of error often enough and wastes few draws.
        labels, roots, offsets = (torch.tensor(a, dtype=torch.float32) for a in (labels, np.sqrt(weights), offsets))
        adam = torch.optim.AdamW(
            [p for layer in self._layers for p in layer.parameters()], weight_decay=0.1, fused=True
        )
        schedule = torch.optim.lr_scheduler.OneCycleLR(adam, 4e-3, total_steps=STEPS)
        for drawn in torch.multinomial(roots, STEPS * BATCH, replacement=True).view(STEPS, BATCH):
            scores = self._scores(rows[drawn], dropout=0.2) + offsets[drawn]
            functional.binary_cross_entropy_with_logits(scores, labels[drawn], roots[drawn]).backward()
            adam.step()
            adam.zero_grad()
            schedule.step()

    def _scaled(self, features: Any) -> Any:
        return torch.tensor((features.clip(self._low, self._high) - self._mean) / self._unit, dtype=torch.float32)

    def _scores(self, rows: Any, dropout: float = 0) -> Any:
        first, second, last = self._layers
        return last(second(functional.dropout(first(rows).relu(), dropout)).relu())[:, 0]

    def __call__(self, features: Any) -> Any:
        return self._scores(self._scaled(features)).detach().numpy()

    def export(self, names: Sequence[str], scale: float) -> Part:
        """Return a perceptron that gives scale * score. `names` are those of the columns that it was fitted on."""
        first, second, last = self._layers
        inputs = np.column_stack([self._low, self._high, self._mean, 1 / self._unit]).astype(np.float32)
        output = scale * torch.cat([last.weight[0], last.bias]).detach().numpy()
        arrays = {"inputs": inputs.reshape(-1), "output": output.astype(np.float32)}
        for name, layer in (("0", first), ("1", second)):
            padded = functional.pad(layer.weight, (0, -layer.in_features % BLOCK))
            arrays |= as_bytes(name, padded) | {f"{name}.bias": layer.bias.detach().numpy()}
        return Part({"features": list(names)}, arrays)
