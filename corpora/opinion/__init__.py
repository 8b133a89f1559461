"""Build dicts/opinion.zhlm: how the masked model's opinion and the n-gram model's are combined.

It reads 500,000 tokens twice with bert-base-chinese. Set ZHLM_OPINION_CACHE to a file, and they are read only once.
"""

import lzma
import os
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from tqdm import tqdm

from corpora import corrector, ranker
from corpora.boosting import Part
from corpora.correction import material
from corpora.opinion import choosing, confusions, fitting
from corpora.opinion.fitting import Examples, Sample
from corpora.opinion.memory import Remembering
from zhlm.correction.neural import readers, stages
from zhlm.correction.neural.confusions import Confusions
from zhlm.correction.neural.opinion import DEFAULT, KIND
from zhlm.correction.protocols import Candidate, Passage
from zhlm.io.container import Container, pack_strings
from zhlm.lm.model import NgramModel

PROSE = 150  # correct sentences from each held-out repository


def _prose(data: Path) -> Iterator[tuple[str, str]]:
    for repository, lines in material.held_out_prose(data).items():
        sentences = {found for line in lines for found in material.SENTENCE.findall(line) if 10 <= len(found) <= 120}
        yield from ((repository, s) for s in sorted(sentences, key=lambda s: (zlib.crc32(s.encode()), s))[:PROSE])


def screened(
    samples: Sequence[Sample], reader: readers.Reader, characters: str, alike: Any, prior: NgramModel
) -> tuple[Part, Examples]:
    """Return the file's tables and first forest, and the options for the second."""

    def counts(leave_out: int) -> dict[str, Any]:
        return confusions.counts(characters, alike, (sample[:2] for sample in samples if sample[2] != leave_out))

    screen, examples = fitting.screened(
        samples, reader, lambda fold: Confusions(characters, alike, counts(fold)), prior
    )
    tables = {"characters": pack_strings(characters), "likeness": lzma.compress(alike.tobytes(), preset=1)}
    return Part({}, tables | counts(-1)) | screen.named("screen."), examples


def finished(samples: Sequence[Sample], reader: readers.Reader, begun: Part, examples: Examples) -> Container:
    """Return the file. The threshold is chosen on the general pairs, half of which are faulty."""
    judge, scores = fitting.judge(examples)
    judged = [list[Candidate]() for _ in samples]
    for number, edit in stages.confident(examples.edits, scores):
        judged[number].append(edit)
    judged = choosing.as_read(stages.sentences((Passage(s[0], None, s[4]) for s in samples), reader), judged)
    general = [number for number, sample in enumerate(samples) if not sample[3]]
    curve = choosing.curve([samples[n] for n in general], [judged[n] for n in general])
    threshold = choosing.threshold(curve)
    best = curve[threshold]
    tqdm.write(f"held out, threshold {threshold}: F1 {best.f1:.1f}, false alarms {best.false_alarms:.1f}%")
    return Container.build(KIND, *(begun | judge.named("judge.") | Part({"threshold": threshold}, {})))


def build(data: Path) -> Container:
    """Return the file, fitted beside the bundled corrector."""
    characters, alike = confusions.tables(data)
    reader = readers.load(DEFAULT, characters)
    if cache := os.environ.get("ZHLM_OPINION_CACHE"):
        reader = Remembering(reader, Path(cache))
    samples = ranker.held_out(ranker.study(data), stages.FLOOR, list(_prose(data)))
    return finished(samples, reader, *screened(samples, reader, characters, alike, corrector.start(data).characters))
