"""Build dicts/opinion.zhlm: how the masked model's opinion and the n-gram model's are combined.

It reads 600,000 tokens four times with bert-base-chinese. Set ZHLM_OPINION_CACHE to a file, and they are read once.
"""

import lzma
import os
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from tqdm import tqdm

from corpora.boosting import Part
from corpora.corrector import build as corrector
from corpora.corrector import material, ranker
from corpora.corrector.samples import Sample, Texts
from corpora.opinion import choosing, confusions, fitting, sites, substitutions
from corpora.opinion.fitting import ALL
from corpora.opinion.recording import Recorded
from zhlm.correction.neural import batching, readers
from zhlm.correction.neural.confusions import Confusions
from zhlm.correction.neural.opinion import DEFAULT, FORESTS, KIND
from zhlm.correction.neural.substituting import Passes
from zhlm.correction.neural.tables import Reader
from zhlm.correction.protocols import Passage
from zhlm.correction.zh import layers
from zhlm.io.container import Container, bundled, pack_strings
from zhlm.lm.model import NgramModel

PROSE = 150  # correct sentences from each held-out repository


@dataclass(frozen=True)
class Reading:
    """What reads the samples. `prior` is not the bundled character model, which has seen the pairs' correct sides."""

    study: ranker.Study
    reader: Reader
    characters: str
    likeness: Any
    prior: NgramModel

    def counts(self, leave_out: int) -> dict[str, Any]:
        """Return the arrays of `Confusions`, from the pairs outside a fold."""
        pairs = (pair[:2] for pair in self.study.texts.pairs if pair.fold != leave_out)
        return confusions.counts(self.characters, self.likeness, pairs)

    def passages(self, samples: Sequence[Sample]) -> list[Passage]:
        """Return the samples with the candidates of n-gram models that have not seen them."""
        return [
            Passage(s.source, None, self.study.engines[s.fold].found(s.source, None, batching.FLOOR)) for s in samples
        ]

    def batches(self, samples: Sequence[Sample]) -> Iterator[tuple[int, Passes]]:
        """Yield each batch after its first pass, with its fold. Passages are numbered as the samples are."""
        sentences = list(batching.sentences(self.passages(samples), self.reader))
        for fold in tqdm(range(material.FOLDS), "second opinion", unit="fold", leave=False):
            known = Confusions(self.characters, self.likeness, self.counts(fold))
            own = (sentence for sentence in sentences if samples[sentence.number].fold == fold)
            for batch in batching.batches(own, self.reader, known):
                yield fold, Passes(batch, self.reader, known, self.prior)


def real_and_correct(texts: Texts) -> list[Sample]:
    """Return the real pairs, and then some correct sentences from each held-out repository."""
    found = texts.real()
    for repository, lines in texts.prose.items():
        sentences = {found for line in lines for found in material.SENTENCE.findall(line) if 10 <= len(found) <= 120}
        chosen = sorted(sentences, key=lambda s: (zlib.crc32(s.encode()), s))[:PROSE]
        found += (Sample(sentence, sentence, texts.fold_of(repository), True, "clean") for sentence in chosen)
    return found


def train(reading: Reading) -> Container:
    """Return the file. The threshold is chosen on the general pairs, half of which are faulty."""
    samples = real_and_correct(reading.study.texts)
    screens, options = substitutions.screened(samples, partial(reading.batches, samples))
    judges, scores = fitting.judges(options, substitutions.JUDGE)
    samples += sites.spoilt(reading.study)
    site_screens, rewrites = sites.screened(samples, partial(reading.batches, samples), screens, judges)
    site_judges, site_scores = fitting.judges(rewrites, sites.JUDGE)

    general = [sample for sample in samples if sample.origin == "real" and not sample.technical]  # which come first
    edits = [*confident(options.edits, scores), *confident(rewrites.edits, site_scores)]
    curve = choosing.curve(
        general, choosing.as_read(batching.sentences(reading.passages(general), reading.reader), edits)
    )
    best = curve[threshold := choosing.threshold(curve)]
    tqdm.write(f"held out, threshold {threshold}: F1 {best.f1:.1f}, false alarms {best.false_alarms:.1f}%")

    likeness = lzma.compress(reading.likeness.tobytes(), preset=1)
    tables = {"characters": pack_strings(reading.characters), "likeness": likeness} | reading.counts(ALL)
    whole = Part({"threshold": threshold}, tables)
    for name, forests in zip(FORESTS, (screens, judges, site_screens, site_judges), strict=True):
        whole |= forests.parts[ALL].named(f"{name}.")
    return Container.build(KIND, *whole)


def build(data: Path) -> Container:
    """Return the file, fitted beside the bundled corrector."""
    characters, likeness = confusions.tables(data)
    reader = readers.load(DEFAULT, characters)
    if cache := os.environ.get("ZHLM_OPINION_CACHE"):
        reader = Recorded(reader, Path(cache))
    prior = corrector.start(data, bundled(layers.KIND)).characters
    return train(Reading(ranker.study(data), reader, characters, likeness, prior))
