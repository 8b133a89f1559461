"""Train the cloze network: from the characters on both sides of a gap, how well each character fills it."""

from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import torch
from tqdm import tqdm

from zhlm.lm.marks import BOS_ID, EOS_ID, UNK_ID
from zhlm.lm.tables import Ids
from zhlm.text.files import atomic_write

CHARACTERS = 5120  # the commonest; the rest are <unk>
REACH = 5  # characters on each side
WIDTH = 64
LAYERS = (2 * REACH * WIDTH, 384, 256, 128)
BATCH = 1024
NEGATIVES = 384
STEPS = 50_000
RATE = 2e-3
CUT_SHORT = 0.06  # the share of contexts that end early on each side, as fragments do


def _contexts(ids: Ids, targets: Any, random: np.random.Generator) -> Any:
    """Return each target's neighbours. Past the end of its paragraph stand <s> on the left, </s> on the right."""
    sides = []
    for direction, mark in ((-1, BOS_ID), (1, EOS_ID)):
        side = ids[targets[:, None] + direction * np.arange(1, REACH + 1)]
        kept = np.where(random.random(len(targets)) < CUT_SHORT, random.integers(0, REACH, len(targets)), REACH)
        side[np.logical_or.accumulate(side == mark, axis=1) | (np.arange(REACH) >= kept[:, None])] = mark
        sides.append(side[:, ::direction])
    return torch.from_numpy(np.hstack(sides))


def train(vocabulary: list[str], corpus: Ids, steps: int = STEPS) -> dict[str, Any]:
    """Return the weights, by sampled softmax. Logits are natural logs, held near log p by a small penalty."""
    torch.manual_seed(0)
    torch.set_num_threads(1)  # sums then have one order, so the result repeats
    torch.set_flush_denormal(True)
    random = np.random.default_rng(0)
    ids = np.pad(np.where(corpus < CHARACTERS, corpus, UNK_ID), REACH)
    han = np.array([len(token) == 1 and "\u3400" <= token <= "\u9fff" for token in vocabulary[:CHARACTERS]])
    han[UNK_ID] = True
    targets = random.permutation(np.flatnonzero(han[ids])[REACH:-REACH].astype(np.int32))
    counts = np.bincount(ids[targets], minlength=CHARACTERS) + 1e-3
    proposal = counts**0.6 / (counts**0.6).sum()
    correction = torch.tensor(np.log(NEGATIVES * proposal), dtype=torch.float32)

    inputs, outputs = torch.nn.Embedding(CHARACTERS, WIDTH), torch.nn.Embedding(CHARACTERS, LAYERS[-1])
    torch.nn.init.normal_(inputs.weight, std=0.3)
    torch.nn.init.normal_(outputs.weight, std=0.05)
    bias = torch.nn.Parameter(torch.tensor(np.log(counts / counts.sum()), dtype=torch.float32))
    layers = [torch.nn.Linear(a, b) for a, b in pairwise(LAYERS)]
    for layer in layers:
        torch.nn.init.kaiming_normal_(layer.weight)
    groups = [
        {"params": [inputs.weight, outputs.weight, bias], "lr": 4 * RATE, "weight_decay": 0.0},
        {"params": [p for layer in layers for p in layer.parameters()], "lr": RATE / 2, "weight_decay": 0.02},
    ]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.99), fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda n: min((n + 1) / 200, 1, 1.5 * (1 - n / steps)))

    mean = 0.0
    for step in (bar := tqdm(range(steps), "cloze network", mininterval=10)):
        batch = targets.take(np.arange(step * BATCH, (step + 1) * BATCH), mode="wrap")
        true, others = (
            torch.from_numpy(ids[batch]).long(),
            torch.from_numpy(random.choice(CHARACTERS, NEGATIVES, p=proposal)),
        )
        hidden = inputs(_contexts(ids, batch, random)).flatten(1)
        for layer in layers[:-1]:
            hidden = layer(hidden).relu()
        hidden = layers[-1](hidden)
        rivals = torch.addmm((bias - correction)[others], hidden, outputs(others).T)
        own = (hidden * outputs(true)).sum(1) + bias[true]
        total = torch.logaddexp(own, rivals.masked_fill(true[:, None] == others, -30).logsumexp(1))
        loss = (total - own).mean()
        (loss + 0.02 * total.square().mean()).backward()
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
        mean += (loss.item() - mean) / min(step + 1, 200)
        bar.set_postfix(loss=f"{mean:.3f}", refresh=False)

    weights = {"inputs": inputs.weight, "outputs": outputs.weight, "bias": bias}
    for n, layer in enumerate(layers):
        weights |= {f"{n}.weight": layer.weight, f"{n}.bias": layer.bias}
    return {name: tensor.detach().numpy() for name, tensor in weights.items()}


def weights(vocabulary: list[str], corpus: Ids, kept: Path | None) -> dict[str, Any]:
    """Return the weights in the file `kept` if it exists; else train them, and put them there."""
    if kept and kept.exists():
        return dict(np.load(kept))
    trained = train(vocabulary, corpus)
    if kept:
        with atomic_write(kept) as stream:
            np.savez(stream, **trained)
    return trained
