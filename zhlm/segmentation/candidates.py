"""The strings in a text that may be new words, each with the evidence for it."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil

import numpy as np
from numpy.typing import NDArray

from zhlm._core.base.trie import Trie
from zhlm._core.segment import repeats, tags
from zhlm._core.segment.repeats import OCCURS, Repeats
from zhlm.io.checks import check_text
from zhlm.io.container import pack_strings
from zhlm.segmentation.engine import Engine
from zhlm.segmentation.model import Model

Column = NDArray[np.floating]

NEIGHBOURS = 32  # occurrences whose neighbours are kept
_NO_NAME = -25  # log10: stands for a spelling that no name has
_NUMERALS = "〇零一二两三四五六七八九十百千万亿第点"


@dataclass(frozen=True, slots=True)
class Candidates:
    """Strings that the segmenter's lexicon lacks, in one order throughout."""

    written: list[str]
    folded: list[str]
    counts: NDArray[np.int64]
    features: dict[str, Column]


def least_count(characters: int) -> int:
    """Return how often a string must occur: twice up to a million characters, 7 times in 10M and 20 in 100M."""
    return max(2, ceil(characters**0.5 / 500))


def find(texts: Iterable[str], engine: Engine, judge: Model) -> Candidates:
    """Return what the texts repeat and `engine` does not know. `judge` says how each looks in general text."""
    text, fold = Repeats(engine.model.scanner), engine.model.scanner.fold
    for each in texts:
        check_text(each, "each text")
        text.add(engine.cut(each))
    found = {fold(word): word for word in text.repeated(least_count(text.size))}
    words = [word for word in found if _may_be_new(word, engine)]

    index = {word: i for i, word in enumerate(words)}  # and after them, their beginnings and ends
    halves = [
        [(index.setdefault(w[:k], len(index)), index.setdefault(w[k:], len(index))) for k in range(1, len(w))]
        for w in words
    ]
    uses = np.zeros((len(index), repeats.USES), np.int64)
    neighbours = np.zeros((len(words), 2, NEIGHBOURS), np.uint32)
    text.count(Trie.from_packed(pack_strings(index)), uses, neighbours)
    counts, features = uses[: len(words), OCCURS], dict[str, Column]()
    if words:
        features |= _use(uses[: len(words)], text.size) | _cohesion(uses[:, OCCURS], halves, text.size)
        features |= _freedom("left", neighbours[:, 0], counts) | _freedom("right", neighbours[:, 1], counts)
        features |= _looks(words, judge, np.log10(counts / text.size))
    return Candidates([found[word] for word in words], words, counts, features)


def _may_be_new(word: str, engine: Engine) -> bool:
    if "·" in (word[0], word[-1]) or not word.rstrip("年月日号").strip(_NUMERALS) or engine.user.get(word) is not None:
        return False
    return not engine.model.knows(word) and not (
        engine.grain == "coarse" and (0, len(word)) in engine.known_words(word)
    )


def _use(uses: NDArray[np.int64], size: int) -> dict[str, Column]:
    """How often the string occurs, and in what share of those places the segmenter already cuts around it."""
    counts = uses[:, OCCURS]
    return {
        "count": np.log10(counts),
        "rarity": 1 / counts,
        "share of the text": np.log10(counts / size),
        "cut before": uses[:, repeats.CUT_BEFORE] / counts,
        "cut after": uses[:, repeats.CUT_AFTER] / counts,
        "cut around": uses[:, repeats.CUT_AROUND] / counts,
        "one token": uses[:, repeats.ONE_TOKEN] / counts,
    }


def _cohesion(counts: NDArray[np.int64], halves: list[list[tuple[int, int]]], size: int) -> dict[str, Column]:
    """How seldom the string's parts occur without it, as log10 shares."""
    splits = np.array(list(map(len, halves)))
    first = np.cumsum(splits) - splits
    last = first + splits - 1
    own = np.repeat(np.log10(counts[: len(halves)]), splits)
    head, tail = (own - np.log10(counts[side]) for side in np.array([pair for pairs in halves for pair in pairs]).T)
    return {
        "length": splits + 1.0,
        "two characters": (splits == 1) * 1.0,
        "of the first character": head[first],
        "of all but the last": head[last],
        "of all but the first": tail[first],
        "of the last character": tail[last],
        "weakest bond": np.minimum.reduceat(np.maximum(head, tail), first),
        "mutual information": np.minimum.reduceat(head + tail - own, first) + np.log10(size),
    }


def _freedom(side: str, sample: NDArray[np.uint32], counts: NDArray[np.int64]) -> dict[str, Column]:
    """How varied the characters on one side are. A fragment always has the same one; punctuation is always new."""
    taken = np.minimum(counts, NEIGHBOURS)
    ordered = np.sort(sample, axis=1)
    run, commonest, distinct = (np.zeros(len(sample)) for _ in range(3))
    for k in range(NEIGHBOURS):
        run = np.where(ordered[:, k] == ordered[:, k - 1] if k else False, run + 1, 1) * (ordered[:, k] != 0)
        commonest, distinct = np.maximum(commonest, run), distinct + (run == 1)
    gaps = taken - np.count_nonzero(sample, axis=1)
    return {
        f"{side} variety": (distinct + gaps) / taken,
        f"{side} commonest": commonest / taken,
        f"{side} punctuation": gaps / taken,
    }


def _looks(words: list[str], judge: Model, share: Column) -> dict[str, Column]:
    """What general text says: of the known words that the string falls into, and of its spelling."""
    traits = np.zeros((len(words), repeats.TRAITS), np.float32)
    repeats.describe(judge.lattice, words, traits)
    lengths = np.array(list(map(len, words)))

    def tag_costs(place: int) -> Column:
        keys = (tags.short_symbol(ord(word[place])) << 16 | tags.ALONE for word in words)
        costs = np.frombuffer(b"".join(map(judge.tags.lookup, keys)), np.uint8).reshape(len(words), -1)
        return costs[:, -4:].astype(float)

    first, last = tag_costs(0), tag_costs(-1)
    return {
        "words": traits[:, repeats.WORDS],
        "single characters": traits[:, repeats.SINGLES],
        "first word's length": traits[:, repeats.FIRST_LENGTH],
        "last word's length": traits[:, repeats.LAST_LENGTH],
        "first word's frequency": traits[:, repeats.FIRST_FREQUENCY],
        "last word's frequency": traits[:, repeats.LAST_FREQUENCY],
        "least frequency": traits[:, repeats.LEAST_FREQUENCY],
        "most frequency": traits[:, repeats.MOST_FREQUENCY],
        "surprise": share - traits[:, repeats.BIGRAMS],  # how much commoner it is here than in general
        "phrase": traits[:, repeats.BIGRAMS] - traits[:, repeats.UNIGRAMS],
        "spelling": traits[:, repeats.SPELLING] / (lengths - 1),
        "as a name": np.maximum(traits[:, repeats.AS_NAME], _NO_NAME) / lengths,
        "name over words": np.maximum(traits[:, repeats.AS_NAME], _NO_NAME) - traits[:, repeats.BIGRAMS],
        "first character begins words": first[:, tags.S] - first[:, tags.B],
        "last character ends words": last[:, tags.S] - last[:, tags.E],
        "last character begins words": last[:, tags.E] - last[:, tags.B],
        "has a dot": np.array(["·" in word for word in words], float),
        "numerals": np.array([len(word) - len(word.strip(_NUMERALS)) for word in words], float),
    }
