"""The steps that build dicts/opinion.zhlm: how the masked model's opinion and the n-gram model's are combined."""

import lzma
from collections.abc import Sequence
from functools import cache
from itertools import chain
from typing import Any, NamedTuple

from tqdm import tqdm

from corpora.boosting import Part
from corpora.corrector import build as corrector
from corpora.corrector import documents, examples, pairs
from corpora.corrector.examples import Document
from corpora.corrector.material import sentences
from corpora.corrector.samples import Sample
from corpora.opinion import choosing, confusions, detection, fitting, material, spoiling
from corpora.opinion.readings import LOWEST, Readings
from corpora.work import Work
from zhlm._core.correct.features import Trait
from zhlm.correction.neural import readers
from zhlm.correction.neural.confusions import Confusions
from zhlm.correction.neural.described import confident
from zhlm.correction.neural.detector import Detector, signature
from zhlm.correction.neural.leaning import Leaning
from zhlm.correction.neural.opinion import APART, DEFAULT, KIND, SEARCHES
from zhlm.correction.neural.reading import Tools
from zhlm.correction.zh.model import Knowledge
from zhlm.io.container import Container, pack_strings
from zhlm.lm.model import NgramModel
from zhlm.lm.storage import PREFIX

SPOILT = 1_900_000  # characters that the detector learns from
PAGES, MADE = 0.75, 0.5  # the shares of the ranker's pages and made documents that are read
PAGE_GATE = 0.05  # below the gate that most technical lines will have
BUDGET = documents.Budget(found=53, wrong=0.6, wrong_particles=0.08)


class Lessons(NamedTuple):
    """What the masked model reads for the forests."""

    samples: list[Sample]
    documents: list[Document]

    def gates(self, fold: int) -> dict[str, float]:
        """Return a fold's lines, each with the gate at which its sentences are read."""
        lines = chain((line for document in self.documents for line in document.lines), self.samples)
        gates = {line.source: PAGE_GATE for line in lines if line.fold == fold}
        alone = (s for s in self.samples if s.fold == fold and not (s.technical and s.origin == "page"))
        return gates | {sample.source: LOWEST for sample in alone}


def _prior(work: Work) -> NgramModel:
    """The bundled character model has seen the pairs' correct sides, and this one has not."""
    return NgramModel(corrector.held_out(work).characters, PREFIX)


def _counts(characters: str, likeness: Any, real: Sequence[pairs.Pair], leave_out: int | None = None) -> dict[str, Any]:
    return confusions.counts(characters, likeness, (pair[:2] for pair in real if pair.fold != leave_out))


def _leanings(work: Work) -> Part:
    """Return how much each symbol leans to technical prose, as the ranker has it."""
    known = Knowledge(corrector.held_out(work), Container.open(work.draft("tables")))
    values = known.traits[:, Trait.TECHNICAL].copy()
    return Part({}, {"symbols": pack_strings(known.characters.tokens), "values": values})


def detect(work: Work) -> None:
    """Train the detector."""
    real, (characters, likeness) = work.recall("texts").pairs, confusions.tables(work.data)
    reader, correct = readers.load(DEFAULT, characters), sentences(work.data, real, SPOILT)
    spoilt = spoiling.spoilt(correct, corrector.typist(work, real), _prior(work))
    layers = detection.train(*detection.examples(spoilt, reader))
    work.keep("detector", layers | {"signature": signature(reader)})
    work.keep("characters", (characters, likeness))


def lessons(study: corrector.Study) -> Lessons:
    """Return what the forests and the calibration learn from."""
    own = examples.every(study.texts, study.typists(), PAGES, MADE)
    return Lessons(material.training(study, own), own)


def reading_of(work: Work, study: corrector.Study, read: Lessons, fold: int) -> Readings:
    """Read one fold, with nothing that has met it."""
    characters, likeness = work.recall("characters")
    known = Confusions(characters, likeness, _counts(characters, likeness, study.texts.pairs, fold))
    tools = Tools(readers.load(DEFAULT, characters), known, _prior(work), Detector(work.recall("detector")))
    return Readings.of(read.gates(fold), study.engines[fold].judge, tools)


def read(work: Work) -> None:
    """Have the masked model read the lessons."""
    own = lessons(study := corrector.study(work))
    work.keep("readings", (own, [reading_of(work, study, own, fold) for fold in range(pairs.FOLDS)]))


def fitted(samples: Sequence[Sample], readings: Sequence[Readings], *, plain: bool) -> tuple[Part, choosing.HeldOut]:
    """Return each search's forest, and the held-out judgements."""
    whole, edits = Part({}, {}), [list[Any]() for _ in readings]
    for name in SEARCHES:
        part, odds = fitting.search(name, readings, samples, plain=plain)
        whole |= part
        for fold, own in enumerate(readings):
            edits[fold] += confident(own.found[name].edits, odds[fold].tolist())
    return whole, choosing.HeldOut(readings, edits)


def build(work: Work) -> None:
    """Fit the forests, the threshold and the gate, and then the calibration for documents; and write the file."""
    (own, readings), (characters, likeness) = work.recall("readings"), work.recall("characters")
    whole, held_out = fitted(own.samples, readings, plain=False)
    leanings = _leanings(work)
    gate = held_out.gate(own.samples, leaning := Leaning(leanings.arrays))
    found = held_out.found(cache(lambda line: gate * leaning(line)))
    threshold, score = choosing.threshold(own.samples, found)
    tqdm.write(
        f"Held out, at {threshold} with the gate at {gate}: F1 {score.f1:.1f}, {score.false_alarms:.1f}% changed"
    )
    tables = {"characters": pack_strings(characters), "likeness": lzma.compress(likeness.tobytes(), preset=1)}
    whole |= Part(
        {"threshold": threshold, "gate": gate}, tables | _counts(characters, likeness, work.recall("texts").pairs)
    )
    whole |= Part({}, work.recall("detector")).named("detector.") | leanings.named("leaning.")
    whole |= fitted(own.samples, readings, plain=True)[0]
    whole |= documents.calibration(documents.Judged(own.documents, found, APART), BUDGET)
    Container.build(KIND, *whole).save(work.model("opinion"))
