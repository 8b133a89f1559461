"""Train the context network, and quantise it for _core/correct/network.pyx."""

from collections.abc import Callable, Iterator, Mapping
from itertools import pairwise
from typing import Any

import numpy as np
import torch
from torch.nn import functional

from corpora.corrector.contrasts import Batch, Contrasts, encode
from zhlm._core.correct.network import SIDE
from zhlm.io.container import pack_strings

WIDTH = 40  # of a character's vector, and of a pair's
LAYERS = (2 * SIDE * WIDTH, 320, 128, 64)
PAIRS = 80_000
STEPS = 12_000
BATCH = 4096
READINGS = {"technical": 3.0, "everyday": 2.0, "reference": 1.0, "other": 0.7}  # of a character of each group
_DRAWN = 200_000  # places at a time


def _commonest_pairs(ids: Any, size: int) -> Any:
    """Return the keys a * size + b, rising."""
    counts = np.bincount(ids[:-1].astype(np.int64) * size + ids[1:], minlength=size * size)
    return np.sort(np.argsort(-counts, kind="stable")[:PAIRS])


def _batches(contrasts: Contrasts, ids: Any, ends: Any, shares: Any) -> Iterator[Batch]:
    """Yield examples without end. Each group is read in a scattered order that meets every place once."""
    sizes, done, stride = np.diff(ends), np.zeros(len(shares), np.int64), 1_000_003
    while True:
        counts = (shares / shares.sum() * _DRAWN).astype(np.int64)
        places = [ends[g] + (done[g] + np.arange(counts[g])) * stride % sizes[g] for g in range(len(sizes))]
        drawn, done = contrasts.draw(ids, np.sort(np.concatenate(places))), done + counts
        for start in range(0, max(len(drawn.left) - BATCH, 0) + 1, BATCH):
            yield Batch(*(column[start : start + BATCH] for column in drawn))


def _orthogonal(matrix: Any) -> Any:
    """Return the matrix with its singular values near 1, by Muon's Newton-Schulz iteration (Jordan et al., 2024)."""
    matrix = matrix / (matrix.norm() + 1e-9)
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = torch.addmm(matrix, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), matrix, beta=3.4445)
    return matrix


def _rows(table: Any, ids: Any) -> Any:
    return table.index_select(0, torch.from_numpy(ids.reshape(-1).astype(np.int64))).view(*ids.shape, -1)


def as_bytes(name: str, matrix: Any) -> dict[str, Any]:
    """Return the values from -127 to 127, with the step of each row."""
    values = matrix.detach().numpy()
    steps = np.maximum(np.abs(values).max(axis=1) / 127, 1e-9).astype(np.float32)
    return {name: np.rint(values / steps[:, None]).astype(np.int8).view(np.uint8).reshape(-1), f"{name}.step": steps}


def train(
    groups: Mapping[str, list[str]], index: dict[str, int], contrasts: Contrasts, steps: int, log: Callable[[str], None]
) -> dict[str, Any]:
    """Return the network's arrays."""
    torch.manual_seed(0)
    parts, size = [encode(lines, index) for lines in groups.values()], len(index)
    ids, ends = np.concatenate(parts), np.cumsum([0, *map(len, parts)])
    keys, slots = _commonest_pairs(ids, size), np.zeros(size * size, np.int32)
    slots[keys] = np.arange(1, len(keys) + 1)
    pair_at = slots[ids[:-1].astype(np.int32) * size + ids[1:]]  # row 0 is for any rare pair

    shapes = [(size, WIDTH, 0.3), (len(keys) + 1, WIDTH, 0), (size, LAYERS[-1], 0.03), (size, 1, 0)]
    tables = characters, pairs, choices, bias = [(torch.randn(a, b) * c).requires_grad_() for a, b, c in shapes]
    layers = [torch.nn.Linear(*shape) for shape in pairwise(LAYERS)]
    rates = [0.02, 0.02, 0.008, 0.01]
    settings = [{"params": [table], "lr": rate} for table, rate in zip(tables, rates, strict=True)]
    settings[1]["weight_decay"] = 0.01
    settings.append({"params": [layer.bias for layer in layers], "lr": 0.004})
    adam = torch.optim.AdamW(settings, betas=(0.9, 0.998), eps=1e-9, weight_decay=0.003, fused=True)

    def pace(step: int) -> float:
        """Warm up, hold, and then fall to nothing."""
        return min((step + 1) / 50, 1, (1 - step / steps) / 0.7)

    schedule = torch.optim.lr_scheduler.LambdaLR(adam, pace)
    momenta, losses, reach = [torch.zeros_like(layer.weight) for layer in layers], [], np.arange(SIDE)

    batches = _batches(contrasts, ids, ends, np.diff(ends) * [READINGS[group] for group in groups])
    for step, batch in zip(range(steps), batches, strict=False):
        before, after = batch.left[:, None] - reach, batch.right[:, None] + reach
        hidden = _rows(characters, ids[np.hstack([before, after])]) + _rows(
            pairs, pair_at[np.hstack([before - 1, after])]
        )
        hidden = hidden.flatten(1)
        for layer in layers[:-1]:
            hidden = layer(hidden).relu_()
        scores = (_rows(choices, batch.choices) * layers[-1](hidden)[:, None]).sum(2) + _rows(bias, batch.choices)[
            ..., 0
        ]
        weights = torch.from_numpy(batch.weights)
        loss = (functional.softplus(scores[:, 1:] - scores[:, :1]) * weights).sum() / weights.sum()
        loss.backward()
        with torch.no_grad():
            for layer, momentum in zip(layers, momenta, strict=True):
                update = _orthogonal(layer.weight.grad.lerp_(momentum.lerp_(layer.weight.grad, 0.08), 0.92))
                layer.weight.mul_(1 - 3e-4 * pace(step)).sub_(update, alpha=0.015 * pace(step))
                layer.weight.grad = None
        adam.step()
        adam.zero_grad()
        schedule.step()
        losses.append(loss.item())
        if len(losses) % max(steps // 20, 1) == 0:
            log(f"network, step {step + 1}: loss {np.mean(losses[-max(steps // 20, 1) :]):.4f}")

    arrays = as_bytes("characters", characters) | as_bytes("pairs", pairs) | as_bytes("choices", choices)
    for number, layer in enumerate(layers):
        arrays |= as_bytes(str(number), layer.weight) | {f"{number}.bias": layer.bias.detach().numpy()}
    return arrays | {
        "pairs.ids": pack_strings(["", *(chr(key // size) + chr(key % size) for key in keys.tolist())]),
        "choices.bias": bias.detach().numpy().reshape(-1),
    }
