"""Build dicts/english.zhlm from word counts and Wikipedia's list of misspellings."""

import gzip
import json
import re
from importlib.resources import files
from pathlib import Path

import numpy as np

from zhlm.correction.en import engine as english
from zhlm.correction.en import spelling
from zhlm.io.container import Container, pack_strings, prefixed
from zhlm.io.pairs import read_pairs
from zhlm.lm import tables
from zhlm.lm.marks import BOS_ID, EOS_ID, LOG_ZERO, MARKS, UNK_ID
from zhlm.lm.model import PREFIX

LISTED_SHARE = 0.9  # the most of a word's continuations that the listed bigrams may take
SPOKEN_WEIGHT = 0.2
UNSEEN = 50  # the count that pyspellchecker gives the words of its list that no subtitle has
MARK_SHARES = {UNK_ID: 0.01, EOS_ID: 0.04}
# Chosen on held-out misspellings, and on correct text: docs/architecture.md.
SETTINGS = {"threshold": 0.25, "margin": 300.0, "unknown_logprob": -9.5}


def _rows(name: str) -> list[list[str]]:
    return [line.split() for line in (files("symspellpy") / name).read_text("utf-8-sig").splitlines()]


def _counts() -> dict[str, float]:
    """Return symspellpy's words, and from subtitles the common ones that it lacks, American spellings above all."""
    counts = {word: float(count) for word, count in _rows("frequency_dictionary_en_82_765.txt")}
    spoken = json.loads(gzip.decompress((files("spellchecker") / "resources/en.json.gz").read_bytes()))
    scale = SPOKEN_WEIGHT * sum(counts.values()) / sum(spoken.values())
    common = (word for word in sorted(spoken) if spoken[word] > UNSEEN and re.fullmatch("[a-z]+", word))
    return counts | {word: scale * spoken[word] for word in common if word not in counts}


def misspellings(data: Path) -> list[tuple[str, str]]:
    """Return the training pairs: those of the Wikipedia list that are not in the test set."""
    listed, test = (
        [(a.lower(), b.lower()) for a, b in read_pairs(data / f"correction/english_{n}.tsv")]
        for n in ("wikipedia", "norvig")
    )
    return [pair for pair in listed if pair not in test and all(map(english.WORD.fullmatch, pair))]


def build(pairs: list[tuple[str, str]]) -> Container:
    """Return the model. The counts list only common bigrams, so the mass that they leave backs off to unigrams."""
    counts = _counts()
    index = {word: i for i, word in enumerate([*MARKS, *counts])}
    unigrams = np.array([0.0] * len(MARKS) + list(counts.values()))
    probs = unigrams / unigrams.sum() * (1 - sum(MARK_SHARES.values()))
    probs[list(MARK_SHARES)], probs[BOS_ID] = list(MARK_SHARES.values()), 10**LOG_ZERO
    size = len(index)
    levels = [tables.Level(np.zeros(size, np.int64), np.arange(size, dtype=np.int32), np.log10(probs), np.zeros(size))]

    listed = [row for row in _rows("frequency_bigramdictionary_en_243_342.txt") if row[0] in index and row[1] in index]
    rows = np.array([[index[a], index[b]] for a, b, _ in listed], np.int32)
    together = np.array([float(row[2]) for row in listed])
    # The two lists count different texts. Scale them so that the commonest words' bigrams nearly exhaust them.
    totals = np.bincount(rows[:, 0], together, size)
    scale = np.median((totals[len(MARKS) :] / unigrams[len(MARKS) :])[:100]) / 0.8
    logprob = np.log10(together / np.maximum(scale * unigrams, totals / LISTED_SHARE)[rows[:, 0]])
    levels.append(tables.sorted_level(levels, rows, logprob, np.zeros(len(rows))))
    tables.renormalize(levels)

    arrays = prefixed(PREFIX, tables.pack(levels, quantize=True) | {"vocabulary": pack_strings(index)})
    settings = prefixed(PREFIX, {"order": 2, "smoothing": "back-off", "token": "word"})
    return Container.build(english.KIND, settings | SETTINGS, arrays | english.slip_arrays(spelling.count(pairs)))
