"""Train the model of 的, 地 and 得."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from tqdm import tqdm

from zhlm._core.base.trie import Trie
from zhlm._core.correct import particles
from zhlm.text.characters import scanner

SLOTS = 600_000
BATCH = 2048
RATE = 0.12
DOUBTED = 0.5  # a 的 that is less likely than this is taken for a slip of the corpus's own


def _epoch(rows: Any, weights: Any, squares: Any) -> Any:
    """Take one AdaGrad step for each batch. Return each row's p(的), from before its own step."""
    foreseen = []
    for start in tqdm(range(0, len(rows), BATCH), "particles", leave=False):
        labels, clues = rows[start : start + BATCH, 0], rows[start : start + BATCH, 1:]
        odds = np.exp(np.clip(weights[clues].sum(axis=1), -20, 20))
        plain = 1 / (1 + odds.sum(axis=1))
        foreseen.append(plain)
        errors = odds * plain[:, None] - (labels[:, None] == [1, 2])
        slots, which = np.unique(clues, return_inverse=True)
        for column in range(2):
            gradient = np.bincount(which.reshape(-1), np.repeat(errors[:, column], particles.CLUES))
            squares[slots, column] += gradient**2
            weights[slots, column] -= RATE * gradient / np.sqrt(squares[slots, column])
    return np.concatenate(foreseen)


def train(paragraphs: Iterable[str], lexicon: Mapping[str, Any]) -> Any:
    """Return the weights as bytes. Writers often put 的 for the other two, so a first model weeds those out."""
    trie, blank = Trie.from_packed(lexicon["lexicon"]), np.zeros((SLOTS, 2), np.int8)
    reader = particles.Particles(scanner(), trie, lexicon["lexicon.class"], blank)
    rows = np.frombuffer(b"".join(map(reader.examples, paragraphs)), np.uint32).reshape(-1, particles.CLUES + 1)
    random = np.random.default_rng(0)
    for epochs in (1, 1, 3):
        weights, squares = np.zeros((SLOTS, 2)), np.full((SLOTS, 2), 0.05)
        for _ in range(epochs):
            rows = random.permutation(rows)
            plain = _epoch(rows, weights, squares)
        settled = np.arange(len(rows)) > len(rows) // 20
        rows = rows[(rows[:, 0] > 0) | (plain > DOUBTED) | ~settled]
    return (
        np.clip(np.rint(weights / np.log(10) * particles.STEPS), -127, 127).astype(np.int8).view(np.uint8).reshape(-1)
    )
