"""The second opinion's characters, their likeness, and how often the training pairs confuse them."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from corpora import text
from corpora.corrector import likeness
from zhlm.correction.neural.confusions import SHAPES
from zhlm.correction.zh.confusions import UNLIKE
from zhlm.correction.zh.slips import is_han

CHARACTERS = 5000  # the commonest of GB 2312
LOOK_ALIKES = 30  # of each character; a lesser likeness of shape counts as none, which keeps the table small
PSEUDO_ERRORS = 0.5  # added to each class of likeness


def tables(data: Path) -> tuple[str, Any]:
    """Return the characters, and each pair's likeness. Those that sound alike stand together."""
    uses = Counter[str]()
    for word, (count, _) in text.jieba_words().items():
        for character in word:
            uses[character] += count
    standard = [c for c, _ in uses.most_common() if is_han(c) and c.encode("gb2312", "ignore")][:CHARACTERS]
    characters = [c for _, c in sorted(zip(likeness.readings(data, standard), standard, strict=True))]
    shapes = likeness.shapes(data, characters)
    near = shapes > np.partition(shapes, -LOOK_ALIKES - 2)[:, -LOOK_ALIKES - 2]
    steps = np.where(near | near.T, np.minimum(shapes * SHAPES, SHAPES - 1), 0).astype(np.uint8)
    return "".join(characters), likeness.sounds(data, characters)[1] * np.uint8(SHAPES) + steps


def counts(characters: str, alike: Any, pairs: Iterable[tuple[str, str]]) -> dict[str, Any]:
    """Return the arrays that `Confusions` takes. The rate of a likeness is its errors over its chances."""
    columns = {character: i for i, character in enumerate(characters)}
    aligned = (
        both for source, target in pairs if len(source) == len(target) for both in zip(source, target, strict=True)
    )
    seen = Counter((columns[a], columns[b]) for a, b in aligned if a in columns and b in columns)
    rows = np.array([(*pair, times) for pair, times in sorted(seen.items())])
    exposure = np.bincount(rows[:, 1], rows[:, 2], len(characters))
    errors = rows[rows[:, 0] != rows[:, 1]]
    size = (UNLIKE + 1) * SHAPES
    chances = sum(np.bincount(alike[meant], minlength=size) * exposure[meant] for meant in np.flatnonzero(exposure))
    made = np.bincount(alike[errors[:, 0], errors[:, 1]], errors[:, 2] ** 0.5, size)  # a habit counts for less
    chances, made = (np.reshape(a, (-1, SHAPES)) for a in (chances, made))
    by_sound = (made.sum(1, keepdims=True) + PSEUDO_ERRORS) / (chances.sum(1, keepdims=True) + 1)
    rates = np.maximum.accumulate((made + PSEUDO_ERRORS) / (chances + PSEUDO_ERRORS / by_sound), 1)
    arrays = {"exposure": exposure.astype(np.float32), "rates": rates.astype(np.float32)}
    return {name: a.reshape(-1) for name, a in (arrays | {"errors": errors.astype(np.uint16)}).items()}
