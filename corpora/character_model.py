"""The corpus as characters, and the corrector's character n-gram model."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from hashlib import blake2b
from itertools import chain
from pathlib import Path

import numpy as np

from corpora import text
from zhlm.lm import pruning
from zhlm.lm.marks import MARKS
from zhlm.lm.model import NgramModel
from zhlm.lm.training import train_on_symbols
from zhlm.text.characters import scanner

LEAST = 5  # occurrences of a character outside GB 2312 in the vocabulary
PRUNE = (0, 0, 0, 1)
NGRAMS = 5_900_000  # keeps the corrector under 45 MB
# Each group of sources gets a model and a weight of its own; the sources not named are a third group.
# In the first are those that the training pairs' text favours most for their size.
GROUPS = (
    "campus_life common_voice complexbench gov_reports provincial_reports recipes tatoeba voa",
    "cmrc cpp drcd questions wikipedia wikipedia_more",
)
_SENTENCE = re.compile("[^。！？]+[。！？]*”?")


def paragraphs(data: Path) -> list[list[str]]:
    """Return each group's paragraphs as symbols, less the long sentences that came before: boilerplate is common."""
    group_of = {source: i for i, group in enumerate(GROUPS) for source in group.split()}
    seen, groups = set(), [list[str]() for _ in range(len(GROUPS) + 1)]
    for source, line in text.lines(data):
        fresh = []
        for sentence in _SENTENCE.findall(scanner().symbols(line.replace(" ", ""))):
            key = blake2b(sentence.encode(), digest_size=8).digest()
            if key not in seen or len(sentence) < 6:
                seen.add(key)
                fresh.append(sentence)
        if fresh:
            groups[group_of.get(source, -1)].append("".join(fresh))
    return groups


def _vocabulary(lines: Iterator[str]) -> list[str]:
    """Return the marks and then the characters, commonest first."""
    counts = Counter(chain.from_iterable(lines))
    standard = (c for c in map(chr, range(0x4E00, 0xA000)) if c.encode("gb2312", "ignore"))
    kept = {*scanner().fold("".join(standard)), *(c for c in counts if counts[c] >= LEAST)}
    return [*MARKS, *sorted(kept, key=lambda c: (-counts[c], c))]


def build(groups: Sequence[list[str]], held_out: Sequence[str]) -> NgramModel:
    """Return the mixture under which the held-out text is likeliest, pruned and quantised."""
    index = {token: i for i, token in enumerate(_vocabulary(chain(*groups)))}
    parts = [NgramModel(train_on_symbols(group, index, PRUNE)) for group in groups]
    weights = NgramModel.fit_weights(parts, map(scanner().symbols, held_out))
    mixed = NgramModel.mix(parts, np.round(weights, 2).tolist())
    plain = NgramModel(train_on_symbols(chain(*groups), index, [0] * (len(PRUNE) - 1), "mle"))
    counts = {"counts": plain._arrays["counts"]}
    levels = pruning.prune(mixed._store, mixed._arrays | counts, NGRAMS, plain._store)
    return NgramModel(mixed._container.changed({}, counts))._rebuilt(levels, quantize=True)
