"""Train a segmenter: a word bigram, and a bigram over (character, B/M/E/S tag) pairs."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from zhlm._core.base.units import READ_RADICALS
from zhlm._core.lm.store import Encoder
from zhlm._core.segment import tags
from zhlm._core.segment.tags import TRANSITIONS, B, E, M, S
from zhlm.io.checks import MAX_WORD, check_many
from zhlm.io.container import Container
from zhlm.lm import tables
from zhlm.lm.marks import BOS_ID, EOS_ID, MARKS, UNK_ID
from zhlm.lm.model import NgramModel
from zhlm.lm.tables import Ids
from zhlm.lm.training import train_on_ids
from zhlm.text.characters import scanner
from zhlm.text.cutting import KIND, STEP, WEIGHTS

TagTable = tuple[memoryview, memoryview]  # the rows, and the pilots that find them

_SHARD = 1 << 21  # words


@dataclass(frozen=True, slots=True)
class Corpus:
    """Segmented text as ids. After the marks, words are folded and sorted by falling count."""

    words: list[str]
    counts: NDArray[np.int64]
    shards: list[Ids]


def tags_of(length: int) -> list[int]:
    """Return the tags of a word of that many units."""
    return [S] if length == 1 else [B, *[M] * (length - 2), E]


def words_of(sentence: Any) -> list[str]:
    """Return a training sentence as a list."""
    if isinstance(sentence, str | bytes) or sentence is None:
        raise TypeError(f"each sentence must be a list of words, not {type(sentence).__name__}. Try line.split().")
    return list(sentence)


def encode(sentences: Iterable[Iterable[str]], units: int = READ_RADICALS) -> Corpus:
    """Read the sentences once, by that revision of the rules for units."""
    check_many(sentences, "sentences")
    folded = {mark: i for i, mark in enumerate(MARKS)}
    written: dict[str, int] = {}

    def add(word: str) -> int:
        if len(word) > MAX_WORD:
            raise ValueError(f"the word {word[:20]!r}... is over {MAX_WORD:,} characters. Is the text segmented?")
        symbols = scanner(units).symbols(word)
        written[word] = folded.setdefault(symbols, len(folded)) if symbols else UNK_ID
        return written[word]

    encoder, pieces = Encoder(written, words_of, add), []
    for sentence in sentences:
        encoder.add(sentence)
        if encoder.size >= _SHARD:
            pieces.append(encoder.take())
    if len(folded) == len(MARKS):
        raise ValueError("there are no words to train on.")
    return ranked(list(folded), [np.frombuffer(piece, np.int32) for piece in [*pieces, encoder.take()] if piece])


def ranked(words: list[str], shards: list[Ids]) -> Corpus:
    """Return the corpus with its words numbered by falling count."""
    counts = np.sum([np.bincount(shard, minlength=len(words)) for shard in shards], axis=0)
    order = np.append(np.arange(len(MARKS)), len(MARKS) + np.argsort(-counts[len(MARKS) :], kind="stable"))
    rank = np.argsort(order).astype(np.int32)
    return Corpus([words[i] for i in order], counts[order], [rank[shard[shard != UNK_ID]] for shard in shards])


def word_model(corpus: Corpus, least: int = 1, *, hide: bool = True) -> NgramModel:
    """Return the bigram of the words seen at least `least` times.

    With `hide`, every other word seen once counts as <unk>, which so learns where and how often new words occur.
    """
    size, repeated = (len(MARKS) + int((corpus.counts[len(MARKS) :] >= n).sum()) for n in (least, 2))
    ids = np.arange(len(corpus.words), dtype=np.int32)
    ids[size:] = UNK_ID
    if hide:
        ids[repeated + 1 :: 2] = UNK_ID
    shards = (ids[shard] for shard in corpus.shards)
    return NgramModel(train_on_ids(shards, corpus.words[:size], (0, 0), token="segment", folded=True))


def _tagged(corpus: Corpus, index: dict[int, int]) -> Iterator[Ids]:
    """Yield the shards as ids of (symbol, tag), which `index` gains under the key 4 * symbol + tag."""
    spellings = [[i] for i in range(len(MARKS))] + [
        [
            index.setdefault(4 * tags.short_symbol(ord(symbol)) + tag, len(MARKS) + len(index))
            for symbol, tag in zip(word, tags_of(len(word)), strict=True)
        ]
        for word in corpus.words[len(MARKS) :]
    ]
    flat = np.array([i for spelling in spellings for i in spelling], np.int32)
    lengths = np.array(list(map(len, spellings)))
    ends = np.cumsum(lengths)
    for shard in corpus.shards:
        sizes = lengths[shard]
        yield flat[np.repeat(ends[shard] - np.cumsum(sizes), sizes) + np.arange(sizes.sum())]


def _costs(logprobs: tables.Floats) -> NDArray[np.uint8]:
    return np.clip(np.rint(-logprobs / STEP), 0, 255).astype(np.uint8)


def tag_table(corpus: Corpus, pairs: int | None = None) -> TagTable:
    """Return the tag model, with a row for each of the `pairs` commonest pairs of neighbouring symbols."""
    index: dict[int, int] = {}
    shards = list(_tagged(corpus, index))
    model = NgramModel(train_on_ids(shards, [*MARKS, *map(str, index)], (0, 0))).storage
    unigrams, bigrams = tables.unpack(model.arrays, 2)
    symbol_of = np.array([tags.UNSEEN, tags.EDGE, tags.EDGE, *(key // 4 for key in index)])
    left = np.full(4 << 16, UNK_ID, np.int32)
    left[list(index)] = list(index.values())
    right = left.copy()
    left[4 * tags.EDGE + S], right[4 * tags.EDGE + S] = BOS_ID, EOS_ID

    symbols = np.unique(symbol_of)
    each_tag = 4 * symbols[:, None] + np.arange(4)
    alone = np.hstack([unigrams.backoff[left[each_tag]], unigrams.logprob[right[each_tag]]])

    keys, which = np.unique(symbol_of[bigrams.parent] << 16 | symbol_of[bigrams.token], return_inverse=True)
    expected = tables.values(model.arrays, "counts")[bigrams.parent] * 10**bigrams.logprob
    keys = keys[np.argsort(-np.bincount(which, expected), kind="stable")[:pairs]]
    columns = [
        tables.score_rows(model.store, np.column_stack([left[4 * (keys >> 16) + a], right[4 * (keys & 0xFFFF) + b]]))
        for a, b in TRANSITIONS
    ]
    all_keys = np.append(symbols << 16 | tags.ALONE, keys).astype(np.uint32)
    return tags.build_table(all_keys, _costs(np.vstack([alone, np.column_stack(columns)])))


def copy_of(model: tags.TagModel, keys: Iterable[int]) -> TagTable:
    """Return a table with the model's costs that can be changed, and that has a row for these keys too."""
    held = [*keys, *model.keys()]
    costs = np.frombuffer(b"".join(map(model.lookup, held)), np.uint8)
    return tags.build_table(np.array(held, np.uint32), costs.reshape(-1, len(TRANSITIONS)))


def tag_arrays(table: TagTable) -> dict[str, memoryview]:
    """Return the table as arrays of a model file."""
    return {"tags": table[0], "tags.pilots": table[1]}


def assemble(words: NgramModel, table: TagTable, **weights: float) -> Container:
    """Return the model file of these two models."""
    settings, arrays = words.storage.as_part()
    return Container.build(KIND, settings | WEIGHTS | weights, {**arrays, **tag_arrays(table)})


def train(sentences: Iterable[Iterable[str]]) -> Container:
    """Return a model that knows these sentences and nothing else."""
    corpus = encode(sentences)
    return assemble(word_model(corpus), tag_table(corpus))
