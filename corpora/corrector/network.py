"""Train the context network, and quantise it for _core/correct/network.pyx."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import torch
from scipy import sparse
from torch.nn import functional

from corpora.corrector.contrasts import Batch, Contrasts
from zhlm._core.correct.network import FADING, NOTHING, REACH, SIDE, TOPIC, WIDTH

HIDDEN = (448, 256)
PAIRS = 160_000
ROUNDS = (6000, 1.0), (6500, 0.6)  # steps, and the rate of learning that they start from, as a share of these below
BATCH, SLICE = 8192, 1024  # a slice's activations fit the processor's cache
FORGET = 0.06  # the share of a place's pairs that are hidden, since new text has more rare ones
RATE, MUON = 0.35, 0.018  # of learning, for the table and for the layers
KEEP, EPS, DECAY = 0.997, 1e-2, 0.002  # of a row's past squared gradients; the least of those; of its weights
_DRAWN = 150_000  # places at a time
_FADING = torch.tensor([TOPIC * FADING**step for step in range(REACH - SIDE)])


def commonest_pairs(ids: Any, size: int) -> tuple[Any, Any]:
    """Return the keys a * size + b, rising, and their counts."""
    counts = np.bincount(ids[:-1].astype(np.int64) * size + ids[1:], minlength=size * size)
    seen = np.flatnonzero(counts)
    keys = np.sort(seen[np.argsort(-counts[seen], kind="stable")[:PAIRS]])
    return keys, counts[keys]


def batches(contrasts: Contrasts, ids: Any, ends: Any, shares: Any) -> Iterator[Batch]:
    """Yield examples without end. Each group is read in a scattered order that meets every place once."""
    sizes, done, stride = np.diff(ends), np.zeros(len(shares), np.int64), 1_000_003
    counts, left_over = (shares / shares.sum() * _DRAWN).astype(np.int64), None
    while True:
        places = [ends[g] + (done[g] + np.arange(counts[g])) * stride % sizes[g] for g in range(len(sizes))]
        drawn, done = contrasts.draw(ids, np.sort(np.concatenate(places))), done + counts
        if left_over is not None:
            drawn = Batch(*map(np.concatenate, zip(left_over, drawn, strict=True)))
        whole = len(drawn.left) // BATCH * BATCH
        for start in range(0, whole, BATCH):
            yield Batch(*(column[start : start + BATCH] for column in drawn))
        left_over = Batch(*(column[whole:] for column in drawn))


def _orthogonal(matrix: Any) -> Any:
    """Return the matrix with its singular values near 1, by Muon's Newton-Schulz iteration (Jordan et al., 2024)."""
    matrix = matrix / (matrix.norm() + 1e-9)
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = torch.addmm(matrix, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), matrix, beta=3.4445)
    return matrix


class Network:
    """One table holds each character as context, each as a filler, any rare pair, and then the common pairs."""

    def __init__(self, size: int, keys: Any, ids: Any) -> None:
        torch.manual_seed(0)
        self.size, self.keys, self.ids, self.random = size, keys, ids, np.random.default_rng(1)
        self.pair_row = np.full(size * size, 2 * size, np.int32)
        self.pair_row[keys] += np.arange(1, len(keys) + 1, dtype=np.int32)
        self.pair_at = self.pair_row[ids[:-1].astype(np.int32) * size + ids[1:]]
        self.table = torch.zeros(2 * size + 1 + len(keys), WIDTH)
        self.table[:size], self.table[size : 2 * size] = torch.randn(size, WIDTH) * 0.3, torch.randn(size, WIDTH) * 0.03
        self.squares = torch.zeros(len(self.table))
        wide, narrow = HIDDEN
        shapes = [((2 * SIDE + 2) * WIDTH, wide), (wide, narrow), (narrow, narrow), (narrow, 3 * WIDTH)]
        self.layers = [torch.nn.Linear(*shape) for shape in shapes]

    def rows(self, batch: Batch) -> tuple[Any, Any, Any]:
        """Return the rows of each place's near context, those of its fillers, and the sum of each far side."""
        ids, size, near, far = self.ids, self.size, np.arange(SIDE), np.arange(SIDE, REACH)
        left, right = batch.left[:, None], batch.right[:, None]
        pairs = self.pair_at[np.hstack([left - near - 1, right + near])]
        pairs[self.random.random(pairs.shape, np.float32) < FORGET] = 2 * size
        context = np.stack([ids[np.hstack([left - near, right + near])], pairs], 2)
        before, after = ids[left].astype(np.int32), ids[right].astype(np.int32)
        empty = batch.firsts == NOTHING
        fillers = [
            np.where(right - left > 2, self.pair_row[batch.firsts * size + batch.lasts], size + batch.firsts),
            self.pair_row[before * size + np.where(empty, after, batch.firsts)],
            self.pair_row[np.where(empty, before, batch.lasts) * size + after],
        ]
        distant = torch.from_numpy(self.pair_at[np.hstack([left - far - 1, right + far])]).view(-1, len(far))
        fading = _FADING.expand_as(distant).contiguous()
        topics = functional.embedding_bag(distant, self.table, mode="sum", per_sample_weights=fading)
        return context, np.stack(fillers, 2), topics.view(len(left), -1)

    def scores(self, context: Any, fillers: Any) -> Any:
        """Return the score of each filler, from the vectors of the context and of the fillers."""
        first, second, third, last = self.layers
        hidden = second(first(context).relu_()).relu_()
        queries = last(hidden + third(hidden).relu_())
        return (fillers * queries[:, None]).sum(2)

    def learn(self, batch: Batch, rate: float) -> float:
        """Leave the layers' gradients for their optimisers, move the table's rows by RMSProp, and return the loss."""
        context, fillers, topics = self.rows(batch)
        count, weights = len(context), torch.from_numpy(batch.weights / batch.weights.mean())
        near = functional.embedding_bag(torch.from_numpy(context).view(-1, 2), self.table, mode="sum").view(count, -1)
        chosen = self.table.index_select(0, torch.from_numpy(fillers).view(-1)).view(count, fillers.shape[1], -1)
        of_near, of_chosen, total = torch.empty_like(near), torch.empty_like(chosen), 0.0
        for start in range(0, count, SLICE):
            own = slice(start, start + SLICE)
            inputs, outputs = torch.cat([near[own], topics[own]], 1).requires_grad_(), chosen[own].requires_grad_()
            scores = self.scores(inputs, outputs)
            loss = functional.softplus(scores[:, 1:] - scores[:, :1]).mean(1) @ weights[own]
            loss.backward()
            of_near[own], of_chosen[own], total = inputs.grad[:, : near.shape[1]], outputs.grad, total + loss.item()
        used = np.zeros(len(self.table), bool)
        used[context], used[fillers] = True, True
        place, sums = np.cumsum(used, dtype=np.int32) - 1, 0
        for rows, each, gradients in ((context, 2, of_near), (fillers, 1, of_chosen)):
            columns = np.arange(0, rows.size + 1, each, dtype=np.int32)
            shape = (place[-1] + 1, len(columns) - 1)
            spread = sparse.csc_array((np.ones(rows.size, np.float32), place[rows.ravel()], columns), shape)
            sums = sums + spread @ gradients.view(-1, WIDTH).numpy()
        touched, gradient = torch.from_numpy(np.flatnonzero(used)), torch.from_numpy(sums)
        self.squares[touched] = squares = self.squares[touched] * KEEP + gradient.square().mean(1)
        moved = self.table.index_select(0, touched).mul_(1 - DECAY * rate)
        self.table.index_copy_(0, touched, moved.addcmul_(gradient, (squares[:, None] + EPS).rsqrt_(), value=-rate))
        return total / count

    def arrays(self) -> dict[str, Any]:
        """Return the network as its file holds it."""
        firsts, seconds = np.divmod(self.keys, self.size)
        arrays = as_bytes("table", self.table) | {
            "pairs.first": np.searchsorted(firsts, np.arange(self.size + 1)).astype(np.uint32),
            "pairs.second": seconds.astype(np.uint16),
        }
        for number, layer in enumerate(self.layers):
            arrays |= as_bytes(str(number), layer.weight) | {f"{number}.bias": layer.bias.detach().numpy()}
        return arrays


def as_bytes(name: str, matrix: Any) -> dict[str, Any]:
    """Return the values from -127 to 127, with the step of each row."""
    values = matrix.detach().numpy()
    steps = np.maximum(np.abs(values).max(axis=1) / 127, 1e-9).astype(np.float32)
    return {name: np.rint(values / steps[:, None]).astype(np.int8).view(np.uint8).reshape(-1), f"{name}.step": steps}


def train(network: Network, examples: Iterator[Batch], steps: int, share: float, log: Callable[[str], None]) -> None:
    """Fit the network, or go on fitting it, at that share of the rates."""
    adam = torch.optim.Adam([layer.bias for layer in network.layers], 0.004, (0.9, 0.998), fused=True)

    def pace(step: int) -> float:
        """Warm up, hold, and then fall to nothing."""
        return min((step + 1) / 20, 1, (1 - step / steps) / 0.7)

    schedule = torch.optim.lr_scheduler.LambdaLR(adam, pace)
    momenta, losses, often = [torch.zeros_like(layer.weight) for layer in network.layers], [], max(steps // 30, 25)
    for step, batch in zip(range(steps), examples, strict=False):
        losses.append(network.learn(batch, RATE * share * pace(step)))
        with torch.no_grad():
            for layer, momentum in zip(network.layers, momenta, strict=True):
                update = _orthogonal(layer.weight.grad.lerp_(momentum.lerp_(layer.weight.grad, 0.08), 0.92))
                layer.weight.mul_(1 - 5e-4 * pace(step)).sub_(update, alpha=MUON * share * pace(step))
                layer.weight.grad = None
        adam.step()
        adam.zero_grad()
        schedule.step()
        if len(losses) % often == 0:
            log(f"network, step {step + 1}: loss {np.mean(losses[-often:]):.4f}")
