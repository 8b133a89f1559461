"""Build dicts/corrector.zhlm."""

import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from tqdm import tqdm

from corpora import channel, character_model, lexicon, likeness, particles, ranker, text, vectors
from corpora.ranker import FOLDS, Part, Sample
from corpora.typos import Typist
from zhlm.correction.zh.adaptation import count_errors
from zhlm.correction.zh.model import KIND, TABLES, Model
from zhlm.io.container import Container, prefixed
from zhlm.io.pairs import read_pairs
from zhlm.lm.model import NgramModel

PAIRS = ("cscd_ns.dev.tsv", "nlpcc2023.dev.tsv")
# Log10 values. `loose` and `tight` trade recall on the training pairs against time.
SEARCH: dict[str, Any] = {
    "channel": {"substitute": -9, "word": -4.2, "idiom": -5, "delete": -3.3, "double": -3, "insert": -3.3, "swap": -4},
    "loose": -4.5,
    "tight": -3.5,
    "screen_floor": ranker.SCREEN_FLOOR,
    "margin": 3e4,  # for the simple channel: the best F1 on the training pairs
    "threshold": 0.5,
}
OCR_SEARCH = SEARCH | {
    "channel": dict.fromkeys(SEARCH["channel"], -30) | {"idiom": -4, "delete": -3.3, "double": -4, "insert": -4}
}
# The weight of each kind of made error, in real sentences. Of faulty natural sentences, about a third have a
# character too many or too few, while the real pairs hold none; and over a third of natural substitutions are
# 的, 地 or 得, which only one sentence in 16 gives the chance to get wrong.
MADE = {"substitute": 0.15, "word": 0.03, "extra": 0.1, "missing": 0.15, "swap": 0.03, "de": 2.5}
LURE_SAMPLE = 6  # one paragraph in this many shows which pairs of characters are often both plausible
CLEAN_WEIGHT = 0.3  # of held-out corpus text, which has typos of its own


def _habits(pairs: list[tuple[str, str]], characters: NgramModel, syllables: Any) -> dict[str, Any]:
    errors, exposure = count_errors(pairs, characters._index, syllables)
    errors = errors[~np.isin(errors[:, 1], [characters._id(c) for c in channel.TRADITIONAL])]
    errors = errors[np.lexsort(errors.T)]
    return {"errors": errors.reshape(-1), "weights": np.ones(len(errors), np.uint8), "exposure": exposure}


def training_pairs(data: Path) -> list[tuple[str, str]]:
    """Return the real pairs."""
    return [pair for name in PAIRS for pair in read_pairs(data / "correction" / name, "utf-8")]


def untrained(data: Path, characters: NgramModel, paragraphs: list[str]) -> Container:
    """Return the model with empty forests and no known errors."""
    tokens, words = characters._tokens, lexicon.read(data, set(characters._tokens))
    syllables, sounds = likeness.sounds(data, tokens)
    counts = np.asarray(characters._arrays["counts"]) + 1
    usable = np.array([likeness.is_han(token) and token not in channel.TRADITIONAL for token in tokens])
    like = channel.Likeness(
        sounds,
        likeness.shapes(data, tokens),
        lexicon.swappable(words, characters._index),
        np.log10(counts / counts.sum()),
        usable,
    )
    habits = _habits(training_pairs(data), characters, syllables)
    settings, arrays = characters._as_part()
    arrays |= lexicon.arrays(data, words, characters, syllables)
    arrays |= vectors.arrays(data)
    arrays["particles"] = particles.train(paragraphs, arrays)
    arrays |= prefixed("learned.", channel.learned(like, habits["errors"].reshape(-1, 4), habits["exposure"]))
    arrays |= prefixed("ocr.", channel.ocr(like))
    settings |= prefixed("learned.", SEARCH) | prefixed("ocr.", OCR_SEARCH)
    empty = (
        {"depth": 0},
        dict.fromkeys(("roots", "feature", "child"), np.zeros(0, np.int32)) | {"value": np.zeros(0, np.float32)},
    )
    for table in TABLES:
        more_settings, more_arrays = ranker.named(table, screen=empty, ranker=empty)
        settings |= more_settings
        arrays |= more_arrays | prefixed(f"{table}.", _habits([], characters, syllables))
    container = Container.build(KIND, settings, arrays)
    lures = channel.alarms(Model(container, "learned"), tqdm(paragraphs[::LURE_SAMPLE], "lures", leave=False))
    return container.changed({}, {"learned.lures": np.rint(20 * np.log1p(lures)).astype(np.uint8)})


def _clean_sentences(data: Path) -> list[str]:
    lines = (line.replace(" ", "") for _, line in text.lines(data, held_out=True))
    return [sentence for line in lines for sentence in re.findall("[^。！？]{5,}[。！？]?", line)]


def samples(model: Model, pairs: list[tuple[str, str]], clean: list[str]) -> Iterator[Sample]:
    """Yield the real pairs, clean text, and both with errors made in them."""
    typist = Typist(model, seed=0)
    correct = [(target, i % FOLDS) for i, (_, target) in enumerate(pairs)] + [
        (s, i % FOLDS) for i, s in enumerate(clean)
    ]
    if model.table == "learned":
        yield from (Sample(*pair, i % FOLDS, measured=True) for i, pair in enumerate(pairs))
        yield from (Sample(sentence, sentence, fold, CLEAN_WEIGHT) for sentence, fold in correct[len(pairs) :])
        for number, (sentence, fold) in enumerate(tqdm(correct, "made errors", leave=False)):
            for kind, weight in MADE.items():
                if made := typist.spoil(sentence, kind):
                    yield Sample(
                        made[0], sentence, fold, weight * (1 if number < len(pairs) else CLEAN_WEIGHT), made[1]
                    )
        return
    for number, (sentence, fold) in enumerate(correct):  # OCR: every other sentence gets a look-alike
        made = typist.spoil(sentence, "substitute") if number % 2 else None
        yield Sample(made[0] if made else sentence, sentence, fold, measured=number < len(pairs))


def build(data: Path) -> Container:
    """Return the model."""
    groups, pairs, clean = character_model.paragraphs(data), training_pairs(data), _clean_sentences(data)
    characters = character_model.build(groups, [target for _, target in pairs])
    container = untrained(data, characters, list(chain(*groups)))
    for table in TABLES:
        container = container.changed(*_train(container, table, pairs, clean))
    return container


def _train(container: Container, table: str, pairs: list[tuple[str, str]], clean: list[str]) -> Part:
    """Return what the pairs teach one table: its errors, its false alarms, its forests and its threshold."""
    blank = Model(container, table)
    targets = [target for _, target in pairs]
    alarms = [channel.alarms(blank, targets[fold::FOLDS] + clean[fold::FOLDS]) for fold in range(FOLDS)]

    def learned_without(fold: int | None) -> dict[str, Any]:
        others = [pair for i, pair in enumerate(pairs) if i % FOLDS != fold and table == "learned"]
        counts = np.minimum(sum(alarms[i] for i in range(FOLDS) if i != fold), 255).astype(np.uint8)
        return prefixed(f"{table}.", _habits(others, blank.characters, blank.syllables) | {"alarms": counts})

    def model_of(fold: int, part: Part) -> Model:
        return Model(container.changed(part[0], part[1] | learned_without(fold)), table)

    settings, arrays = ranker.train(table, list(samples(blank, pairs, clean)), model_of, tqdm.write)
    return settings, arrays | learned_without(None)
