"""Adapt a segmenter to a domain: correct its tag table on the sentences, then mix in their word bigram."""

import random
from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from zhlm._core.base.units import Scanner
from zhlm._core.segment import tags
from zhlm._core.segment.cutter import Cutter
from zhlm._core.segment.lattice import EXACT
from zhlm._core.segment.tags import TRANSITIONS, S
from zhlm._core.segment.user_words import UserWords
from zhlm.io.checks import check_many
from zhlm.io.container import Container
from zhlm.lm.model import NgramModel
from zhlm.lm.storage import PREFIX
from zhlm.segmentation import training
from zhlm.segmentation.model import Model
from zhlm.segmentation.word_models import word_counts
from zhlm.text.cutting import KIND, WEIGHTS

# Chosen on held-out training text: docs/architecture.md.
DOMAIN_SHARE = 0.5
EPOCHS = 3
UPDATE = 6  # steps of cost, for each wrong tag pair
_CORRECTED = 20_000  # sentences, at most
_COLUMN = {pair: column for column, pair in enumerate(TRANSITIONS)}


def _keys(symbols: str) -> list[int]:
    return [a << 16 | b for a, b in pairwise([tags.EDGE, *map(tags.short_symbol, map(ord, symbols)), tags.EDGE])]


def _columns(words: Iterable[str], scanner: Scanner) -> list[int]:
    lengths = filter(None, (len(scanner.symbols(word)) for word in words))
    return [_COLUMN[pair] for pair in pairwise([S, *(tag for n in lengths for tag in training.tags_of(n)), S])]


def _corrected_table(model: Model, sentences: list[list[str]]) -> training.TagTable:
    """Return the tag table after perceptron updates: the gold tags get cheaper, the wrongly chosen ones dearer."""
    examples, scanner = [], model.scanner
    for words in sentences:
        symbols = scanner.symbols(text := "".join(words))
        if symbols and symbols == "".join(map(scanner.symbols, words)) and len(text.splitlines()) == 1:
            examples.append((text, _keys(symbols), _columns(words, scanner)))
    table = training.copy_of(model.tags, sorted({key for _, keys, _ in examples for key in keys}))
    changing = tags.TagModel(*table)
    cutter, no_words = Cutter(model.lattice_with(changing)), UserWords()
    for epoch in range(EPOCHS):
        random.Random(epoch).shuffle(examples)
        for text, keys, gold in examples[:_CORRECTED]:
            chosen = _columns(cutter.cut(text, no_words, EXACT), scanner)
            for key, good, bad in zip(keys, gold, chosen, strict=False):
                if good != bad:
                    changing.shift(key, good, -UPDATE)
                    changing.shift(key, bad, UPDATE)
    return table


def adapt(model: Model, sentences: Iterable[Iterable[str]]) -> Container:
    """Return the container of the adapted model."""
    check_many(sentences, "sentences")
    if "lexicon" in model.container.arrays:
        raise ValueError("a segmenter made from a language model cannot be adapted. Use Segmenter.train.")
    listed = list(map(training.words_of, sentences))
    corpus = training.encode(listed, model.scanner.revision)
    own = training.word_model(corpus, hide=False)
    mixed = NgramModel.mix([model.words, own], [1 - DOMAIN_SHARE, DOMAIN_SHARE]).quantize()
    counts = np.zeros(mixed.sizes[0], np.float32)
    for part in (model.words, own):
        counts[[mixed.storage.index[word] for word in part.storage.tokens]] += word_counts(part)
    settings, arrays = mixed.storage.as_part()
    arrays |= {PREFIX + "counts": counts, **training.tag_arrays(_corrected_table(model, listed))}
    kept = {name: array for name, array in model.container.arrays.items() if not name.startswith((PREFIX, "user."))}
    settings["beam"] = max(model.container.settings["beam"], WEIGHTS["beam"])  # the tags know less of the new words
    return Container.build(KIND, model.container.settings | settings, kept | arrays)
