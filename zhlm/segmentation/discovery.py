"""discover_words: the names and terms in raw text that a segmenter lacks."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from zhlm.io.checks import check_many
from zhlm.io.container import Container, bundled
from zhlm.pickling import by_fields
from zhlm.segmentation import candidates, model
from zhlm.segmentation.candidates import Candidates, Column
from zhlm.segmentation.segmenter import Segmenter

KIND = "word filter"
PLAUSIBLE = 0.1  # the least score of a string that can show another to be its fragment
FRAGMENT = 0.8  # the share of a fragment's occurrences that lies inside one longer string
OVERRUN = 0.2  # a string overruns a likelier word if it holds it, and has under this share of its occurrences


@by_fields
@dataclass(frozen=True, slots=True)
class NewWord:
    """A word that the segmenter lacks."""

    text: str
    count: int  # of its occurrences
    score: float  # the estimated chance that it is a word


def chances(found: Candidates, network: Container) -> Column:
    """Return the chance that each candidate is a word, by a small network with rectified hidden layers."""
    network.require(KIND)
    arrays = {name: np.asarray(array) for name, array in network.arrays.items()}
    values = np.column_stack([found.features[name].astype(np.float32) for name in network.settings["features"]])
    values = (values.clip(arrays["low"], arrays["high"]) - arrays["mean"]) / arrays["scale"]
    for layer in range(network.settings["layers"]):
        values = values.clip(0) if layer else values
        values = values @ arrays[f"{layer}.weights"].reshape(values.shape[1], -1) + arrays[f"{layer}.bias"]
    return np.asarray(0.5 + 0.5 * np.tanh(values[:, 0] / 2))


def chosen(found: Candidates, scores: Column, threshold: float) -> list[NewWord]:
    """Return the candidates over the threshold that neither are a fragment of a plausible one nor overrun a word."""
    plausible = {
        found.folded[i]: NewWord(found.written[i], int(found.counts[i]), round(float(scores[i]), 4))
        for i in np.flatnonzero(scores >= PLAUSIBLE)
    }
    kept = {key: word for key, word in plausible.items() if word.score >= threshold}
    dropped = set()
    for key, long in plausible.items():
        for part in {key[a:b] for a in range(len(key)) for b in range(a + 2, len(key) + 1)} - {key}:
            if short := kept.get(part):
                if long.count >= FRAGMENT * short.count:
                    dropped.add(part)
                elif long.count < OVERRUN * short.count and long.score < short.score:
                    dropped.add(key)
    return sorted((kept[key] for key in kept.keys() - dropped), key=lambda word: (-word.count, -word.score, word.text))


def discover_words(texts: Iterable[str], *, segmenter: Segmenter | None = None) -> list[NewWord]:
    """Return the names and terms that the texts repeat and the segmenter lacks, the commonest first.

    texts: the lines, paragraphs or documents of one subject. They are read once.
    segmenter: its lexicon and its user words are not new. Default: the bundled one.
    """
    check_many(texts, "texts")
    if segmenter is not None and not isinstance(segmenter, Segmenter):
        raise TypeError(f"segmenter must be a Segmenter, not {type(segmenter).__name__}. Try zhlm.Segmenter(path).")
    found = candidates.find(texts, (segmenter or Segmenter()).engine, model.default())
    if not found.folded:
        return []
    network = bundled("discovery")
    return chosen(found, chances(found, network), network.settings["threshold"])
