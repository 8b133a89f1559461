"""Fit how a document moves a sentence's confidence, on documents made from held-out prose and pairs."""

import math
import random
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression
from tqdm import tqdm

from corpora.corrector import typos
from corpora.corrector.material import FOLDS, SENTENCE
from corpora.corrector.samples import Sample, Texts
from corpora.corrector.typos import Typist
from zhlm.correction.protocols import Candidate
from zhlm.correction.results import Edit
from zhlm.correction.zh.documents import FLOOR, Clues, Evidence
from zhlm.correction.zh.engine import Chinese
from zhlm.correction.zh.judges import candidates_in
from zhlm.evaluation.planted import PlantedScore, plant, score_planted
from zhlm.segmentation.segmenter import Segmenter

DOCUMENTS = 4000
LONGEST = 300  # sentences
CLEANEST = (
    25  # times cleaner than half faulty. Past that the prose's own typos, which have no label, would outnumber ours.
)
TECHNICAL = 0.75  # of the documents
REPEATED = 0.15  # of made errors are made a second time, where the word recurs
THRESHOLDS = [step / 100 for step in range(30, 91)]
FINDINGS = 1.25  # that the default threshold may give in 10,000 Han characters of held-out prose

Finder = Callable[[str], list[Candidate]]


def _han(text: str) -> int:
    return len(re.findall("[\u3400-\u9fff]", text))


def _spoil(lines: list[Sample], i: int, typist: Typist, kind: str, chance: random.Random) -> None:
    """Make an error in a line, and perhaps in another use of the same word."""
    text = lines[i].source
    if text != lines[i].target or not (error := typist.error(text, kind)):
        return
    start, end, written = error
    lines[i] = Sample(text[:start] + written + text[end:], text, lines[i].fold, True, kind)
    if kind in ("substitute", "word") and chance.random() < REPEATED:
        low, high = next((a, b) for a, b in Segmenter().spans(text) if b > start)
        word, habit = text[low:high], text[low:start] + written + text[end:high]
        others = [k for k, line in enumerate(lines) if line.source == line.target and word in line.source]
        for k in chance.sample(others, min(len(others), len(word) > 1)):
            lines[k] = Sample(lines[k].source.replace(word, habit, 1), lines[k].source, lines[k].fold, True, kind)


def made(texts: Texts, typists: Sequence[Typist]) -> Iterator[list[Sample]]:
    """Yield documents of every length and error rate. Half of a technical one's errors are real, from its fold."""
    chance, real = random.Random(0), texts.real()
    shares = typos.shares(pair[:2] for pair in texts.pairs if pair.repository) | {"de": 0}
    pools = {(t, f): [s for s in real if s.technical == t and s.fold == f] for t in (False, True) for f in range(FOLDS)}
    faulty = {key: [s for s in pool if s.source != s.target] for key, pool in pools.items()}
    prose = [
        [Sample(s, s, texts.fold_of(name), True, "clean") for line in lines for s in SENTENCE.findall(line)]
        for name, lines in texts.prose.items()
    ]
    for _ in tqdm(range(DOCUMENTS), "documents", leave=False):
        size = round(LONGEST ** chance.random())
        rate = 0.5 * min(size, CLEANEST) ** -chance.random()  # of faulty sentences
        if technical := chance.random() < TECHNICAL:
            (whole,) = chance.choices(prose, [math.sqrt(len(lines)) for lines in prose])
            lines = whole[(start := chance.randrange(len(whole))) : start + size]
        else:
            pool = pools[False, chance.randrange(FOLDS)]
            lines = [
                Sample(s.target, s.target, s.fold, False, "clean") for s in chance.sample(pool, min(size, len(pool)))
            ]
        for i, line in enumerate(lines):
            if chance.random() >= rate:
                continue
            if (errors := faulty[technical, line.fold]) and (not technical or chance.random() < 0.5):
                lines[i] = chance.choice(errors)
            else:
                _spoil(lines, i, typists[line.fold], chance.choices(list(shares), list(shares.values()))[0], chance)
        yield list({line.source: line for line in lines}.values())


def rates(texts: Texts, finders: Sequence[Finder]) -> dict[str, float]:
    """Return the errors for each Han character of the general pairs: all, and as the candidates expect them."""
    general = [sample for sample in texts.real() if not sample.technical]
    size = sum(_han(sample.source) for sample in general)
    noticed = sum(
        any(
            c.confidence >= FLOOR and c.kind != "de" and s.is_right(c.start, c.end, c.right)
            for c in finders[s.fold](s.source)
        )
        for s in general
    )
    errors = sum(sample.source != sample.target for sample in general)
    return {"errors": round(errors / size, 4), "noticed": round(noticed / size, 4)}


def fit(texts: Texts, engines: Sequence[Chinese], typists: Sequence[Typist]) -> dict[str, Any]:
    """Return the settings that `Evidence` reads. There is an engine and a typist for each fold."""
    finders = [cache(lambda text, engine=engine: candidates_in(engine.judge, text, FLOOR)) for engine in engines]
    settings, rows, labels = rates(texts, finders), [], []
    for lines in made(texts, typists):
        found = [(line.source, finders[line.fold](line.source)) for line in lines]
        evidence = Evidence(found, settings)
        for line, (text, candidates) in zip(lines, found, strict=True):
            for c in (c for c in candidates if FLOOR <= c.confidence < 1 and c.kind != "de"):
                rows.append(evidence.clues(text, c))
                labels.append(line.is_right(c.start, c.end, c.right))
    fitted = LogisticRegression(max_iter=500).fit(np.array(rows), labels)
    weights = dict(zip(Clues._fields, fitted.coef_[0].round(3).tolist(), strict=True))
    return settings | {"weights": weights, "bias": round(float(fitted.intercept_[0]), 3)}


def curve(texts: Texts, engines: Sequence[Chinese]) -> dict[float, PlantedScore]:
    """Return the figures at each threshold for the typos of the held-out repositories, planted in their prose."""
    documents, edits = [], dict[str, list[Edit]]()
    for fold, engine in enumerate(engines):
        names = [name for name in texts.prose if texts.fold_of(name) == fold]
        sentences = [s for name in names for line in texts.prose[name] for s in SENTENCE.findall(line) if _han(s) > 7]
        runs = [sentences[i : i + 30] for i in range(0, len(sentences), 30)]
        random.Random(0).shuffle(runs)
        pairs = [pair[:2] for pair in texts.pairs if pair.repository in names]
        for document in plant(pairs * 2, [sentence for run in runs for sentence in run]):
            documents.append(document)
            edits[document.text] = engine.document(document.text, None, THRESHOLDS[0])
    return {
        least: score_planted(documents, lambda text, least=least: [e for e in edits[text] if e.confidence >= least])  # type: ignore[misc]
        for least in THRESHOLDS
    }
