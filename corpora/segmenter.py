"""Build dicts/segmenter.zhlm."""

from collections.abc import Iterator
from functools import cache
from itertools import groupby
from pathlib import Path

from corpora import text
from zhlm.segmentation import training
from zhlm.text.characters import NUMBER_SYMBOLS, scanner
from zhlm.text.container import Container

# These three keep the file under 20 MB.
LEAST = 3  # occurrences of a word in the lexicon
BIGRAMS = 1_400_000
PAIRS = 420_000
# Mislabelled words make <unk> too common in this corpus, so new words must be spelt more plausibly.
WEIGHTS = {"unknown_weight": 1.0, "unknown_bonus": 0.25}
TAIWAN_SHARE = 8  # one line in this many writes the particle 着 as Taiwan does, 著


def _joins(unit: str) -> bool:
    symbol = scanner().symbols(unit)
    return symbol in NUMBER_SYMBOLS + "·" or (symbol.isalpha() and symbol > "\u2e80" and symbol != "ａ")


@cache
def _mended(word: str) -> list[str]:
    """Split a label that glues punctuation or an alphabetic word to something else."""
    units = [word[start:end] for start, end in scanner().spans(word)]
    if len(set(units)) <= 1 or all(_joins(unit) or (len(unit) == 1 and unit.isalpha()) for unit in units):
        return [word]
    return [piece for joins, run in groupby(units, _joins) for piece in (["".join(run)] if joins else run)]


def sentences(data: Path, *, held_out: bool = False) -> Iterator[list[str]]:
    """Yield the corpus as lists of words."""
    for number, line in enumerate(text.lines(data, held_out=held_out)):
        written = line if number % TAIWAN_SHARE else line.replace("着", "著")
        yield [piece for word in written.split() for piece in _mended(word)]


def build(data: Path) -> Container:
    """Return the model."""
    corpus = training.encode(sentences(data))
    words = training.word_model(corpus, LEAST)
    words = words.prune(words.sizes[0] + BIGRAMS).quantize()
    return training.assemble(words, training.tag_table(corpus, PAIRS), **WEIGHTS)
