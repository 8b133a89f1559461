"""Fit the ranker of each channel, on text that the language models behind its features have not seen."""

from collections.abc import Iterator, Sequence

import numpy as np
from tqdm import tqdm

from corpora.boosting import Part
from corpora.corrector import channel, forests, samples, tables, verdicts
from corpora.corrector.pairs import FOLDS
from corpora.corrector.samples import Sample, Texts
from corpora.corrector.typos import Typist
from zhlm.correction.results import apply
from zhlm.correction.zh.engine import Chinese
from zhlm.correction.zh.judges import Ranker
from zhlm.correction.zh.model import Knowledge, Model, blank
from zhlm.evaluation.metrics import SentenceScore, score_sentences

THRESHOLDS = [step / 100 for step in range(10, 96)]
FALSE_ALARMS = 4.5  # percent of correct held-out sentences that the default threshold may change


def _is_typo(text: str, start: int, end: int, right: str) -> bool:
    return (verdicts.chance(text, start, end, right) or 0) > 0.5


def counted(known: Knowledge, table: str, texts: Texts) -> list[Part]:
    """Return the errors and false alarms outside each fold, and last all of them."""
    model, correct = Model(known, table, blank()), [*texts.real(), *texts.published()]
    correct = [sample for sample in correct if table == "learned" or not sample.technical]
    alarms = [channel.alarms(model, (s.target for s in correct if s.fold == fold), _is_typo) for fold in range(FOLDS)]
    counts = []
    for fold in range(FOLDS + 1):
        habits = tables.habits([pair for pair in texts.pairs if pair.fold != fold and table == "learned"])
        others = np.minimum(sum(alarms[i] for i in range(FOLDS) if i != fold), 0xFFFF).astype(np.uint16)
        counts.append(Part({}, habits.arrays() | {"alarms": others}).named(f"{table}."))
    return counts


def models(known: Knowledge, table: str, learned: Sequence[Part]) -> list[Model]:
    """Return each fold's model."""
    return [Model(known, table, blank(), known.ranker.changed(*own)) for own in learned[:FOLDS]]


def engines(known: Knowledge, table: str, learned: Sequence[Part]) -> list[Chinese]:
    """Return, for each fold, an engine that has learned nothing from it."""
    return [Chinese(model, Ranker(model)) for model in models(known, table, learned)]


def curve(measured: Sequence[Sample], held_out: Sequence[Chinese]) -> Iterator[tuple[float, SentenceScore]]:
    """Yield the held-out score at each threshold."""
    edits = [(s, held_out[s.fold].edits(s.source, None, THRESHOLDS[0])) for s in measured]
    for threshold in THRESHOLDS:
        outputs = [apply(s.source, [edit for edit in own if edit.confidence >= threshold]) for s, own in edits]
        yield threshold, score_sentences([(s.source, s.target) for s in measured], outputs)


def train(known: Knowledge, table: str, texts: Texts) -> list[Part]:
    """Return what one channel learns outside each fold, and last from everything."""
    counts = counted(known, table, texts)
    bare = models(known, table, counts)
    if table == "learned":
        typists = [Typist(model, fold) for fold, model in enumerate(bare)]
        met = [*texts.real(), *texts.published(), *samples.made(texts, typists), *samples.reduplicated(texts)]
    else:
        met = list(samples.scanned(texts, Typist(bare[0], 0)))
    learned = [own | fitted for own, fitted in zip(counts, forests.train(table, met, bare), strict=True)]
    measured = [sample for sample in met if sample.origin == "real" and not sample.technical]
    scores = dict(curve(measured, engines(known, table, learned)))
    chosen = max(scores, key=lambda t: (-max(scores[t].false_alarms, FALSE_ALARMS), scores[t].f1))
    tqdm.write(
        f"{table}, held out, at {chosen}: F1 {scores[chosen].f1:.1f}, {scores[chosen].false_alarms:.1f}% changed"
    )
    return [own | Part({f"{table}.threshold": chosen}, {}) for own in learned]
