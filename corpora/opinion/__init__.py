"""Build dicts/opinion.zhlm: how the masked model's opinion and the n-gram model's are combined.

What bert-base-chinese says is kept in zhlm's cache folder, 6 GB at full size, so a later fit reads only what is new.
"""

import lzma
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from tqdm import tqdm

from corpora.boosting import Part
from corpora.corrector import build as corrector
from corpora.corrector import documents, material, pairs
from corpora.corrector.samples import Sample, Texts
from corpora.opinion import choosing, confusions, fitting, sites, substitutions
from corpora.opinion.fitting import ALL
from corpora.opinion.recording import Recorded
from corpora.work import Work
from zhlm.correction.neural import batching, readers, storage
from zhlm.correction.neural.confusions import Confusions
from zhlm.correction.neural.described import confident
from zhlm.correction.neural.opinion import DEFAULT, FORESTS, KIND, Judges, Opinion
from zhlm.correction.neural.substituting import Passes
from zhlm.correction.neural.tables import Reader
from zhlm.correction.protocols import Passage
from zhlm.correction.zh.judges import candidates_in
from zhlm.io.container import Container, pack_strings
from zhlm.lm.model import NgramModel
from zhlm.lm.storage import PREFIX

PROSE = 2  # sentences from each held-out page of running prose
DOCUMENTS = 0.15  # the share of the ranker's documents that are read
BUDGET = documents.Budget(findings=7.5, wrong=0.6, wrong_particles=0.35)


@dataclass(frozen=True)
class Reading:
    """What reads the samples. `prior` is not the bundled character model, which has seen the pairs' correct sides."""

    study: corrector.Study
    reader: Reader
    characters: str
    likeness: Any
    prior: NgramModel

    def counts(self, leave_out: int) -> dict[str, Any]:
        """Return the arrays of `Confusions`, from the pairs outside a fold."""
        others = (pair[:2] for pair in self.study.texts.pairs if pair.fold != leave_out)
        return confusions.counts(self.characters, self.likeness, others)

    def passages(self, samples: Sequence[Sample]) -> list[Passage]:
        """Return the samples with the candidates of n-gram models that have not seen them."""
        judges = [engine.judge for engine in self.study.engines]
        return [Passage(s.source, None, candidates_in(judges[s.fold], s.source, batching.FLOOR)) for s in samples]

    def batches(self, samples: Sequence[Sample]) -> Iterator[tuple[int, Passes]]:
        """Yield each batch after its first pass, with its fold. Passages are numbered as the samples are."""
        every = batching.sentences(self.passages(samples), self.reader)
        sentences = [s for s in every if s.candidates or samples[s.number].origin != "clean"]  # no gate admits the rest
        for fold in tqdm(range(pairs.FOLDS), "second opinion", unit="fold", leave=False):
            known = Confusions(self.characters, self.likeness, self.counts(fold))
            own = (sentence for sentence in sentences if samples[sentence.number].fold == fold)
            for batch in batching.batches(own, self.reader, known):
                yield fold, Passes(batch, self.reader, known, self.prior)


def real_and_correct(texts: Texts) -> list[Sample]:
    """Return the real pairs, and then some correct sentences from each held-out page."""
    found = texts.real()
    for page in (page for page in texts.pages if not page.is_file):
        sentences = {own for line in page.lines for own in material.SENTENCE.findall(line) if 10 <= len(own) <= 120}
        chosen = sorted(sentences, key=lambda s: (zlib.crc32(s.encode()), s))[:PROSE]
        found += (Sample(sentence, sentence, page.fold, True, "clean") for sentence in chosen)
    return found


def share(samples: Sequence[Sample], size: float) -> list[Sample]:
    """Return about that share of the samples. Those of a smaller size are among them."""
    return [sample for sample in samples if zlib.crc32(sample.source.encode(), 1) < size * 2**32]


def train(reading: Reading, size: float = 1.0) -> Container:
    """Return the file, fitted on that share of the samples."""
    samples = share(real_and_correct(reading.study.texts), size)
    screens, options = substitutions.screened(samples, partial(reading.batches, samples))
    judges, scores = fitting.judges(options, substitutions.JUDGE)
    samples += share(sites.spoilt(reading.study), size)
    site_screens, rewrites = sites.screened(samples, partial(reading.batches, samples), screens, judges)
    site_judges, site_scores = fitting.judges(rewrites, sites.JUDGE)

    edits = [*confident(options.edits, scores), *confident(rewrites.edits, site_scores)]
    held_out = choosing.HeldOut(samples, batching.sentences(reading.passages(samples), reading.reader), edits)
    threshold, gates = held_out.settings()
    tqdm.write("\n".join([f"Held out, at threshold {threshold}:", *held_out.report(threshold), f"Chose {gates}."]))

    likeness = lzma.compress(reading.likeness.tobytes(), preset=1)
    tables = {"characters": pack_strings(reading.characters), "likeness": likeness} | reading.counts(ALL)
    whole = Part({"threshold": threshold, "gates": gates._asdict()}, tables)
    for name, forests in zip(FORESTS, (screens, judges, site_screens, site_judges), strict=True):
        whole |= forests.by_fold[ALL].named(f"{name}.")
    return Container.build(KIND, *whole)


def recorded(characters: str) -> Reader:
    """Return the default model, with its passes kept on disk."""
    name = storage.digest(readers.identity(DEFAULT), characters).hex()
    return Recorded(readers.load(DEFAULT, characters), storage.folder() / f"passes-{name}.sqlite")


def _prior(work: Work) -> NgramModel:
    return NgramModel(corrector.held_out(work).characters, PREFIX)


def build(work: Work, size: float = 1.0) -> None:
    """Fit the forests beside the ranker, on that share of the samples."""
    characters, likeness = confusions.tables(work.data)
    reading = Reading(corrector.study(work), recorded(characters), characters, likeness, _prior(work))
    train(reading, size).save(work.draft("opinion"))


def judged(work: Work, size: float = DOCUMENTS) -> documents.Judged:
    """Return that share of the ranker's documents, as the second opinion reads them."""
    study, fitted = corrector.study(work), (Judges(Container.open(work.draft("opinion"))), _prior(work))
    judges = [Opinion(DEFAULT, engine.judge, fitted=fitted) for engine in study.engines]
    return documents.Judged.of(study.texts, judges, study.typists(), size)


def calibrate(work: Work) -> None:
    """Fit the second opinion to whole documents, with its own lines for safe fixes, and write its file."""
    Container.open(work.draft("opinion")).changed(*documents.calibration(judged(work), BUDGET)).save(
        work.model("opinion")
    )
