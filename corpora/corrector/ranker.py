"""Build dicts/ranker.zhlm: the corrector's word tables, channels and forests, and how it reads a document.

Everything is fitted on text that the character model, the network, the associations and the segmenter have not seen.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain
from pathlib import Path

import numpy as np
from tqdm import tqdm

from corpora import text
from corpora.boosting import Part
from corpora.corrector import associations, channel, documents, regional, samples, stages, tables
from corpora.corrector import build as corrector
from corpora.corrector.material import FOLDS
from corpora.corrector.samples import Sample, Texts
from corpora.corrector.typos import Typist
from zhlm.correction.results import apply
from zhlm.correction.zh.engine import Chinese
from zhlm.correction.zh.judges import Ranker
from zhlm.correction.zh.model import ASSOCIATIONS, Knowledge, Model, blank, fitted_with
from zhlm.correction.zh.overlay import KIND
from zhlm.evaluation.metrics import SentenceScore, score_sentences
from zhlm.io.container import Container, bundled, pack_strings

THRESHOLDS = [step / 100 for step in range(10, 96)]
FALSE_ALARMS = 4.0  # percent of correct held-out sentences that the default threshold may change

Log = Callable[[str], None]


@dataclass(frozen=True)
class Study:
    """The ranker's file, and for each fold an engine that has learned nothing from it."""

    container: Container
    texts: Texts
    engines: list[Chinese]


def counted(known: Knowledge, table: str, texts: Texts) -> list[Part]:
    """Return the errors and false alarms outside each fold, and last all of them."""
    model, correct = Model(known, table, blank()), [*texts.real(), *texts.clean()]
    alarms = [channel.alarms(model, (s.target for s in correct if s.fold == fold)) for fold in range(FOLDS)]
    parts = []
    for fold in range(FOLDS + 1):
        habits = tables.habits([pair for pair in texts.pairs if pair.fold != fold and table == "learned"])
        others = np.minimum(sum(alarms[i] for i in range(FOLDS) if i != fold), 0xFFFF).astype(np.uint16)
        parts.append(Part({}, habits.arrays() | {"alarms": others}).named(f"{table}."))
    return parts


def models(known: Knowledge, table: str, parts: Sequence[Part]) -> list[Model]:
    """Return each fold's model."""
    return [Model(known, table, blank(), known.ranker.changed(*part)) for part in parts[:FOLDS]]


def curve(measured: Sequence[Sample], engines: Sequence[Chinese]) -> Iterator[tuple[float, SentenceScore]]:
    """Yield the held-out score at each threshold."""
    edits = [(s, engines[s.fold].edits(s.source, None, THRESHOLDS[0])) for s in measured]
    for threshold in THRESHOLDS:
        outputs = [apply(s.source, [edit for edit in own if edit.confidence >= threshold]) for s, own in edits]
        yield threshold, score_sentences([(s.source, s.target) for s in measured], outputs)


def _channel(known: Knowledge, table: str, texts: Texts, log: Log) -> list[Part]:
    """Return what one channel learns outside each fold, and last from everything."""
    counts = counted(known, table, texts)
    bare = models(known, table, counts)
    if table == "learned":
        typists = [Typist(model, fold) for fold, model in enumerate(bare)]
        met = [*texts.real(), *texts.clean(), *samples.made(texts, typists), *samples.reduplicated(texts)]
    else:
        met = list(samples.scanned(texts, Typist(bare[0], 0)))
    parts = [own | forests for own, forests in zip(counts, stages.train(table, met, bare), strict=True)]
    measured = [sample for sample in met if sample.origin == "real" and not sample.technical]
    scores = dict(curve(measured, [Chinese(model, Ranker(model)) for model in models(known, table, parts)]))
    chosen = max(scores, key=lambda t: (-max(scores[t].false_alarms, FALSE_ALARMS), scores[t].f1))
    log(f"{table}, held out, at {chosen}: F1 {scores[chosen].f1:.1f}, false alarms {scores[chosen].false_alarms:.1f}%")
    return [part | Part({f"{table}.threshold": chosen}, {}) for part in parts]


def _documents(known: Knowledge, parts: Sequence[Part], texts: Texts, log: Log) -> Part:
    """Return the settings for whole documents."""
    held_out = models(known, "learned", parts)
    typists = [Typist(model, FOLDS + fold) for fold, model in enumerate(held_out)]
    settings = documents.fit(texts, [Chinese(model, Ranker(model)) for model in held_out], typists)
    fitted = Part(settings, {}).named("document.")
    scores = documents.curve(
        texts, [Chinese(model, Ranker(model)) for model in models(known, "learned", [p | fitted for p in parts])]
    )
    chosen = min(scores, key=lambda t: (max(scores[t].findings, documents.FINDINGS), t))
    log(f"documents, held out, at {chosen}: {scores[chosen].fixed:.1f}% fixed, {scores[chosen].findings:.2f} findings")
    return fitted | Part({"document.threshold": chosen}, {})


def train(known: Knowledge, texts: Texts, log: Log = tqdm.write) -> Study:
    """Return what the held-out texts teach an untrained ranker."""
    learned, scanned = (_channel(known, table, texts, log) for table in ("learned", "ocr"))
    whole = _documents(known, learned, texts, log)
    engines = [Chinese(model, Ranker(model)) for model in models(known, "learned", [part | whole for part in learned])]
    return Study(known.ranker.changed(*(learned[-1] | scanned[-1] | whole)), texts, engines)


@cache
def study(data: Path) -> Study:
    """Train the ranker, with the bundled network, word vectors and segmenter."""
    begun = corrector.start(data, bundled(KIND))
    language = corrector.language(begun.characters, bundled(KIND).part("network.")[1])
    words = associations.counted_in(bundled(ASSOCIATIONS), begun.groups)
    untrained = tables.untrained(data, language, words, begun.groups, begun.texts.pairs)
    return train(Knowledge(language, words, untrained.changed(fitted_with(), {})), begun.texts)


def build(data: Path) -> Container:
    """Return the model."""
    fitted = study(data)
    words = regional.spellings(fitted.engines[0], chain(text.lines(data), text.prose(data)))
    return fitted.container.changed({}, {"regional": pack_strings(words)})
