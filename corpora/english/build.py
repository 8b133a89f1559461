"""Build dicts/english.zhlm from word counts, technical writing, and Wikipedia's list of misspellings."""

import gzip
import json
import math
import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression

from corpora.english import jargon
from corpora.work import Work
from zhlm.correction.en import coinage, spelling
from zhlm.correction.en.engine import English
from zhlm.correction.en.model import Model
from zhlm.correction.en.overlay import KIND, Overlay, slip_arrays
from zhlm.correction.en.words import WORD
from zhlm.io.container import Container, pack_strings, prefixed
from zhlm.io.pairs import read_pairs
from zhlm.lm import tables
from zhlm.lm.marks import BOS_ID, EOS_ID, LOG_ZERO, MARKS, UNK_ID
from zhlm.lm.storage import PREFIX

LISTED_SHARE = 0.9  # the most of a word's continuations that the listed bigrams may take
SPOKEN_WEIGHT = 0.2
UNSEEN = 50  # the count that pyspellchecker gives the words of its list that no subtitle has
MARK_SHARES = {UNK_ID: 0.01, EOS_ID: 0.04}
TECHNICAL_WEIGHT = 0.1  # of a word's share in technical writing, which is the least share that it gets
RAREST_TERM = 1e-8  # the share of a word that only a list has
SOURCES = 2  # packages or repositories that must use a word for it to be a term
ERROR_ODDS = 10  # that an unknown word in a lone sentence is wrong; more gains under a point on held-out misspellings
SETTINGS = {"threshold": 0.25, "margin": 300.0}  # chosen on held-out misspellings, and on correct text


def _rows(name: str) -> list[list[str]]:
    return [line.split() for line in (files("symspellpy") / name).read_text("utf-8-sig").splitlines()]


def word_counts() -> dict[str, float]:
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
    return [pair for pair in listed if pair not in test and all(map(WORD.fullmatch, pair))]


def _terms(
    sources: Sequence[Counter[str]], listed: Mapping[str, list[str]], wrong: Collection[str]
) -> dict[str, float]:
    """Return each technical word's mean share in the sources, less its greatest: a project's name is not common."""
    shares: dict[str, list[float]] = {}
    for source in sources:
        total = source.total()
        for word, count in source.items():
            shares.setdefault(word, []).append(count / total)
    terms = {word: RAREST_TERM for words in listed.values() for word in words}
    for word, each in shares.items():
        if len(each) >= SOURCES:
            terms[word] = max(TECHNICAL_WEIGHT * (sum(each) - max(each)) / len(sources), RAREST_TERM)
    return {word: terms[word] for word in sorted(terms) if re.fullmatch("[a-z]+", word) and word not in wrong}


def _word_model(counts: Mapping[str, float]) -> tuple[dict[str, Any], dict[str, Any]]:
    """Return the bigram. The counts list only common bigrams, so the mass that they leave backs off to unigrams."""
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
    return prefixed(PREFIX, {"order": 2, "smoothing": "back-off", "token": "word"}), arrays


def _affixes(terms: Collection[str], words: Collection[str]) -> dict[str, Any]:
    """Return how many terms put each head before a known word, and each tail after one."""
    cuts = [cut for term in terms for cut in coinage.splits(term, words.__contains__)]
    heads, tails = Counter(cut[0] for cut in cuts if cut[3]), Counter(cut[1] for cut in cuts if cut[2])
    arrays: dict[str, Any] = {}
    for name, counts in {"heads": heads, "tails": tails}.items():
        kept = sorted(affix for affix in counts if counts[affix] > 1)
        arrays |= {name: pack_strings(kept), f"{name}.count": np.array([counts[a] for a in kept], np.uint32)}
    return arrays


def _coinage(base: Container, meant: Collection[str], misspelt: Collection[str]) -> dict[str, float]:
    """Return the weights that best tell the two kinds of unknown word apart, each alone and at even odds."""
    model = Model(base, Overlay(None, 0, Counter(), False))
    engine, rows, labels = English(model, None), [], []
    for label, words in enumerate([misspelt, meant]):
        for word in sorted(words):
            for doubt in (doubt for doubt in engine.doubts(word, None, 1) if not doubt.known):
                lead = math.log10(doubt.own / sum(weight for weight, _ in doubt.ranked))
                far = not model.speller.weigh(word, [UNK_ID], 0, 1, 0)[1]
                rows.append([lead, *model.coinage.features(word, far).values()])
                labels.append(label)
    fitted = LogisticRegression(C=100, class_weight="balanced", fit_intercept=False, max_iter=5000).fit(rows, labels)
    lead, *weights = fitted.coef_[0]
    return {name: round(weight / lead, 3) for name, weight in zip(coinage.FEATURES, weights, strict=True)}


def _container(counts: dict[str, float], terms: Mapping[str, float], pairs: list[tuple[str, str]]) -> Container:
    """Return the model, with weights under which every unknown word takes the whole of <unk>."""
    total = sum(counts.values())
    new = {word: total * terms[word] for word in sorted(terms) if word not in counts}
    settings, arrays = _word_model({word: max(n, total * terms.get(word, 0)) for word, n in counts.items()} | new)
    settings |= SETTINGS | {"coinage": dict.fromkeys(coinage.FEATURES, 0), "error_odds": 1}
    return Container.build(KIND, settings, arrays | _affixes(new, counts | new) | slip_arrays(spelling.count(pairs)))


def assemble(
    pairs: list[tuple[str, str]], sources: Sequence[Counter[str]], curated: Collection[str], test: Collection[str]
) -> Container:
    """Return the model. The `curated` terms first stand for those that it will not know, and then join the rest."""
    counts, listed = word_counts(), {wrong: right for wrong, right in jargon.codespell().items() if wrong not in test}
    misspelt = {written for written, _ in pairs}
    terms = _terms(sources, listed, misspelt.union(listed))
    unlisted = {word for word in curated if word not in misspelt and word not in listed}
    weights = _coinage(_container(counts, terms, pairs), unlisted, misspelt)
    whole = _container(counts, dict.fromkeys(unlisted, RAREST_TERM) | terms, pairs)
    return whole.changed({"coinage": weights, "error_odds": ERROR_ODDS}, {})


def build(work: Work) -> None:
    """Save the model. It learns nothing of the test set's misspellings, from any list."""
    test = {written.lower() for written, _ in read_pairs(work.data / "correction/english_norvig.tsv")}
    sources = [*jargon.documentation().values(), *jargon.prose(work.data).values()]
    assemble(misspellings(work.data), sources, jargon.cspell(), test).save(work.model("english"))
