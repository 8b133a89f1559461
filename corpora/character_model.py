"""The corpus as characters, and the corrector's character n-gram model."""

import re
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from pathlib import Path

import numpy as np

from corpora import text
from zhlm.lm.marks import BOS_ID, EOS_ID, MARKS, UNK_ID
from zhlm.lm.model import NgramModel
from zhlm.lm.tables import Ids
from zhlm.lm.training import train_on_ids
from zhlm.text.characters import scanner

LEAST = 5  # occurrences of a character outside GB 2312 in the vocabulary
PRUNE = (0, 0, 0, 1)
NGRAMS = 6_350_000  # keeps the corrector under 45 MB
_SENTENCE = re.compile("[^。！？]+[。！？]*”?")
_SHARD = 1 << 22


def paragraphs(data: Path) -> Iterator[str]:
    """Yield each paragraph's symbols, less the long sentences that came before: boilerplate is common."""
    seen = set()
    for line in text.lines(data):
        fresh = []
        for sentence in _SENTENCE.findall(scanner().symbols(line.replace(" ", ""))):
            key = blake2b(sentence.encode(), digest_size=8).digest()
            if key not in seen or len(sentence) < 6:
                seen.add(key)
                fresh.append(sentence)
        if fresh:
            yield "".join(fresh)


def encode(lines: Iterable[str]) -> tuple[list[str], Ids]:
    """Return the vocabulary, commonest first, and the corpus as ids with sentence marks."""
    marked = "".join(f"\ue000{line.translate({0xE000: None, 0xE001: None})}\ue001" for line in lines)
    codes = np.frombuffer(marked.encode("utf-32-le"), np.uint32)
    counts = np.bincount(codes, minlength=0x110000)
    counts[[0xE000, 0xE001]] = 0
    wanted = counts >= LEAST
    standard = [c for c in map(chr, range(0x4E00, 0xA000)) if c.encode("gb2312", "ignore")]
    wanted[[ord(c) for c in scanner().fold("".join(standard))]] = True
    kept = np.flatnonzero(wanted)
    kept = kept[np.argsort(-counts[kept], kind="stable")]
    ids = np.full(len(counts), UNK_ID, np.int32)
    ids[kept], ids[[0xE000, 0xE001]] = np.arange(len(kept)) + len(MARKS), (BOS_ID, EOS_ID)
    return [*MARKS, *map(chr, kept)], ids[codes]


def build(vocabulary: list[str], ids: Ids) -> NgramModel:
    """Return the pruned and quantised model."""
    starts = np.flatnonzero(ids == BOS_ID)
    cuts = starts[np.searchsorted(starts, np.arange(_SHARD, starts[-1], _SHARD))]
    whole = NgramModel(train_on_ids(np.split(ids, cuts), vocabulary, PRUNE, token="char", folded=True))
    return whole.prune(NGRAMS).quantize()
