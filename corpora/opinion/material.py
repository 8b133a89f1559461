"""The sentences that the second opinion's forests learn from. Reading is dear, so the ranker has more."""

import random
import zlib
from collections.abc import Sequence
from dataclasses import replace

from corpora.corrector import samples
from corpora.corrector.build import Study
from corpora.corrector.examples import Document
from corpora.corrector.samples import Sample

# For each kind of made error, how many sentences have one, and how much more it weighs in general text than it does for
# the ranker. The real pairs have few of most kinds, and their general substitutions are those of one kind of writer.
MADE = {"missing": (2000, 2), "extra": (1700, 2), "swap": (300, 1), "double": (300, 1), "word": (700, 3)}
MADE |= {"substitute": (3000, 8), "reduplicated": (150, 1)}
LONGEST = 50  # characters in one of those
GENERAL = 0.6  # the share of the correct general sentences


def is_among(text: str, share: float) -> bool:
    """Return whether the text is in a fixed sample of about that share."""
    return zlib.crc32(text.encode(), 1) < share * 2**32


def _made(study: Study) -> list[Sample]:
    """Return sentences with made errors, and some with true reduplication."""
    every, chosen = [*samples.made(study.texts, study.typists()), *samples.reduplicated(study.texts)], list[Sample]()
    for kind, (count, boost) in MADE.items():
        own = [s if s.technical else replace(s, weight=s.weight * boost) for s in every if s.origin == kind]
        short = [sample for sample in own if len(sample.source) <= LONGEST]
        drawn = random.Random(0).sample(short, min(count, len(short)))
        chosen += (replace(sample, weight=sample.weight * len(own) / len(drawn)) for sample in drawn)
    return chosen


def training(study: Study, documents: Sequence[Document]) -> list[Sample]:
    """Return the real pairs and the made errors, with general sentences and the documents' published lines."""
    written = {line.source for own in documents if own.origin in ("file", "prose") for line in own.lines}
    published = [
        s if s.technical else replace(s, weight=s.weight / GENERAL)
        for s in study.texts.published()
        if (s.source in written if s.technical else is_among(s.source, GENERAL))
    ]
    return [*study.texts.real(), *published, *_made(study)]
