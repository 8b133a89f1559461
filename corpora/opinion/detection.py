"""Train the detector on the masked model's states for sentences with made errors."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import torch
from torch.nn import functional
from tqdm import tqdm

from corpora.corrector.network import as_bytes
from corpora.opinion.spoiling import Spoilt
from zhlm.correction.neural.detector import FAULTS, HIDDEN_STEPS, MOST, STATE_STEPS, rounded
from zhlm.correction.neural.pieces import pieces
from zhlm.correction.neural.tables import Reader

HIDDEN = 192
EPOCHS = 4
RUN, RUNS = 250, 8  # tokens in a row, and such runs in a batch
RATE, DECAY, DROPOUT = 2e-3, 0.2, 0.1
_ROWS = 16  # that are read at once
_MARK = -1  # the label of a row's first and last token


def examples(sentences: Iterable[Spoilt], reader: Reader) -> tuple[Any, Any]:
    """Return each token's rounded states, and its label: 0, or 1 more than the index of its fault."""
    rows, labels = [], []
    for sentence in sentences:
        faults = {offset: FAULTS.index(fault) + 1 for offset, fault in sentence.faults()}
        for piece in pieces(sentence.text, reader.vocabulary):
            rows.append(piece.ids)
            labels += [_MARK, *(faults.get(offset, 0) for offset in piece.offsets), _MARK]
    states = [
        rounded(reader.read(rows[start : start + _ROWS], [(0, 0)]).states).astype(np.int8)
        for start in tqdm(range(0, len(rows), _ROWS), "states", leave=False)
    ]
    return np.vstack(states), np.array(labels)


def train(states: Any, labels: Any) -> dict[str, Any]:
    """Return the layers as `Detector` reads them."""
    torch.manual_seed(0)
    sample = states[:: len(states) // 20_000 + 1].astype(np.float32)
    mean, spread = torch.from_numpy(sample.mean(0)), torch.from_numpy(sample.std(0) + STATE_STEPS / 4)
    shapes = (states.shape[1], HIDDEN), (3 * HIDDEN, HIDDEN), (HIDDEN, len(FAULTS) + 1)
    first, second, last = layers = torch.nn.ModuleList(torch.nn.Linear(*shape) for shape in shapes)
    steps, chance = EPOCHS * max(len(states) // (RUN * RUNS), 1), np.random.default_rng(0)
    adam = torch.optim.AdamW(layers.parameters(), weight_decay=DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        adam, RATE, total_steps=steps, anneal_strategy="linear", pct_start=0.05
    )
    starts = np.concatenate([chance.permutation(np.arange(e, len(states) - RUN, RUN)) for e in range(EPOCHS + 1)])

    def hidden(values: Any) -> Any:
        return functional.dropout(values.clamp(0, MOST / HIDDEN_STEPS), DROPOUT)

    for step in tqdm(range(steps), "detector", leave=False):
        tokens = (starts.take(range(step * RUNS, (step + 1) * RUNS), mode="wrap")[:, None] + np.arange(RUN)).ravel()
        own = hidden(first(torch.from_numpy(states[tokens]).float().sub_(mean).div_(spread)))
        logits = last(hidden(second(torch.cat([own.roll(1, 0), own, own.roll(-1, 0)], 1))))
        functional.cross_entropy(logits, torch.from_numpy(labels[tokens]), ignore_index=_MARK).backward()
        adam.step()
        adam.zero_grad()
        schedule.step()
    arrays: dict[str, Any] = {}
    for number, (layer, unit) in enumerate(zip(layers, (spread, HIDDEN_STEPS, HIDDEN_STEPS), strict=True)):
        own = as_bytes(str(number), layer.weight / unit)
        weights = own[str(number)].view(np.int8).reshape(len(layer.bias), -1) * own[f"{number}.step"][:, None]
        shift = weights @ mean.numpy() if layer is first else 0
        arrays |= own | {f"{number}.bias": (layer.bias.detach().numpy() - shift).astype(np.float32)}
    return arrays
