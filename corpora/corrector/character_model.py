"""The corrector's character n-gram model."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

import numpy as np

from zhlm.lm import pruning
from zhlm.lm.marks import MARKS
from zhlm.lm.model import NgramModel
from zhlm.lm.training import train_on_symbols
from zhlm.text.characters import scanner

LEAST = 5  # occurrences of a character outside GB 2312 in the vocabulary
PRUNE = (0, 0, 0, 1)
NGRAMS = 7_900_000  # keeps the corrector's file under 48 MB


def vocabulary(lines: Iterable[str]) -> dict[str, int]:
    """Return the ids of the marks and then of the characters, commonest first."""
    counts = Counter(chain.from_iterable(lines))
    standard = (c for c in map(chr, range(0x4E00, 0xA000)) if c.encode("gb2312", "ignore"))
    kept = {*scanner().fold("".join(standard)), *(c for c in counts if counts[c] >= LEAST)}
    return {token: i for i, token in enumerate([*MARKS, *sorted(kept, key=lambda c: (-counts[c], c))])}


def components(groups: Mapping[str, list[str]], index: dict[str, int]) -> dict[str, NgramModel]:
    """Return a model of each group."""
    return {name: NgramModel(train_on_symbols(lines, index, PRUNE)) for name, lines in groups.items()}


def weights(parts: Mapping[str, NgramModel], held_out: Sequence[str]) -> list[float]:
    """Return the weights under which the held-out text is likeliest."""
    return np.round(NgramModel.fit_weights(list(parts.values()), map(scanner().symbols, held_out)), 2).tolist()


def frequencies(groups: Mapping[str, list[str]], index: dict[str, int]) -> NgramModel:
    """Return the model that tells pruning how often each context occurs."""
    return NgramModel(train_on_symbols(chain(*groups.values()), index, [0] * (len(PRUNE) - 1), "mle"))


def mixture(parts: Mapping[str, NgramModel], shares: Sequence[float], plain: NgramModel) -> NgramModel:
    """Return the mixture, pruned and quantised."""
    mixed, counted = NgramModel.mix(list(parts.values()), shares).storage, plain.storage
    counts = {"counts": counted.arrays["counts"]}
    levels = pruning.prune(mixed.store, mixed.arrays | counts, NGRAMS, counted.store)
    return NgramModel(NgramModel(mixed.container.changed({}, counts)).storage.rebuilt(levels, quantize=True))
