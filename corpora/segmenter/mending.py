"""Mend the kinds of label that the dictionaries, or the corpus itself, show to be wrong."""

from collections.abc import Iterable
from functools import cache
from itertools import groupby
from pathlib import Path

import numpy as np

from corpora import text
from zhlm.lm.marks import UNK_ID
from zhlm.segmentation import training
from zhlm.text.characters import NUMBER_SYMBOLS, scanner

# Function words and affixes that stand alone under the Peking University standard.
TRAILING = "的地得了着过是于在到和与们等多余"
LEADING = "的了是在和与也都就又并副各该每"
OVERRUN = 10  # times that a name is commoner than an entry that overruns it
PHRASE = 0.5  # times written apart, for each time written whole


def _joins(unit: str) -> bool:
    symbol = scanner().symbols(unit)
    return symbol in NUMBER_SYMBOLS + "·" or (symbol.isalpha() and symbol > "\u2e80" and symbol != "ａ")


def _split_foreign(word: str) -> list[str]:
    """Split a label that glues punctuation or an alphabetic word to something else."""
    units = [word[start:end] for start, end in scanner().spans(word)]
    if len(set(units)) <= 1 or all(_joins(unit) or (len(unit) == 1 and unit.isalpha()) for unit in units):
        return [word]
    return [piece for joins, run in groupby(units, _joins) for piece in (["".join(run)] if joins else run)]


class Mender:
    """Mends a sentence's labels."""

    def __init__(self, data: Path) -> None:
        self.listed = {*text.jieba_words(), *text.lexicon(data, "THUOCL_*"), *text.lexicon(data, "rime_*")}
        self.idioms = {word for word in text.lexicon(data, "THUOCL_chengyu.txt") if len(word) == 4}
        self.pieces = cache(self._pieces)

    def _pieces(self, label: str) -> list[str]:
        return [piece for word in _split_foreign(label) for piece in self._split_function_word(word)]

    def _split_function_word(self, word: str) -> list[str]:
        """Split what no dictionary has, if it is a word or number with a function word stuck to one end."""
        if word not in self.listed and len(word) > 2:
            if word[-1] in TRAILING and (word[:-1] in self.listed or word[:-1].isdigit()):
                return [word[:-1], word[-1]]
            if word[0] in LEADING and word[1:] in self.listed:
                return [word[0], word[1:]]
        return [word]

    def __call__(self, labels: Iterable[str]) -> list[str]:
        """Return the words, with each idiom that was cut up joined again."""
        words: list[str] = []
        for word in (piece for label in labels for piece in self.pieces(label)):
            words.append(word)
            for count in (2, 3, 4):
                if "".join(words[-count:]) in self.idioms:
                    words[-count:] = ["".join(words[-count:])]
                    break
        return words


def overrun_names(jieba: dict[str, tuple[int, str]]) -> set[str]:
    """Return the entries of jieba's dictionary that are a far commoner name with the next character stuck to it."""
    people = {word: count for word, (count, tag) in jieba.items() if tag.startswith("nr")}
    return {word for word in people if len(word) > 3 and people.get(word[:-1], 0) > OVERRUN * people[word]}


def without_phrases(corpus: training.Corpus, listed: set[str]) -> training.Corpus:
    """Always split a label that no dictionary has, if the corpus itself often writes it as two words."""
    index = {word: i for i, word in enumerate(corpus.words)}
    cuts = sorted(
        (index[word[:k]] * len(index) + index[word[k:]], i)
        for word, i in index.items()
        for k in range(1, len(word))
        if word not in listed and word[:k] in index and word[k:] in index
    )
    keys, whole = np.array(cuts).T
    apart = np.zeros(len(keys), np.int64)
    for shard in corpus.shards:
        pairs = np.sort(shard[:-1].astype(np.int64) * len(index) + shard[1:])
        apart += np.searchsorted(pairs, keys, "right") - np.searchsorted(pairs, keys)
    halves = np.column_stack([np.arange(len(index)), np.full(len(index), UNK_ID)])  # `ranked` drops the <unk>
    for cut in sorted(np.flatnonzero(apart > PHRASE * corpus.counts[whole]), key=apart.__getitem__):
        halves[whole[cut]] = divmod(keys[cut], len(index))
    return training.ranked(corpus.words, [halves[shard].reshape(-1).astype(np.int32) for shard in corpus.shards])
