"""The sentences that the forests learn from: real pairs, text as it was published, and that with errors made in it."""

import json
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from pathlib import Path

import Levenshtein
from tqdm import tqdm

from corpora import text
from corpora.corrector import pages, pairs, typos, verdicts
from corpora.corrector.material import SENTENCE
from corpora.corrector.pages import Page
from corpora.corrector.pairs import FOLDS, Pair
from corpora.corrector.typos import Typist
from zhlm.correction.zh.slips import differences
from zhlm.io.files import read_lines
from zhlm.segmentation.segmenter import Segmenter, tag

CLEAN_WEIGHT = 0.3  # of held-out text, which has typos of its own
PAGE_WEIGHT = 0.4  # of the held-out pages, where the plainer typos have verdicts
REDUPLICATED_WEIGHT = 0.5
MADE = {False: 32_000, True: 36_000}  # errors to make in general text, and in technical
MADE_WEIGHT = {False: 900, True: 3500}  # of all those in each, in real errors
# Of the real pairs only the technical ones have every kind of error, so made errors follow their shares, times these.
# The rule that picked them passes over most missing characters, stray ones and swaps, and few people
# trouble to fix 的, 地 and 得. Real substitutions abound, so made ones need less weight.
BOOST = {"substitute": 0.15, "word": 0.7, "de": 1.2, "double": 0.4, "extra": 2, "missing": 5, "swap": 3}
_FLATTEN = 0.4  # a kind's number of errors goes by this power of its weight, so that a rare kind has enough


@dataclass(frozen=True)
class Sample:
    """A training sentence. Of one with a made error, only the candidates near it count."""

    source: str
    target: str
    fold: int
    technical: bool
    origin: str  # "real", "page" for any published text, "clean", "reduplicated", or the kind of the made error
    weight: float = 1.0
    error_at: int | None = None

    @cached_property
    def _mended(self) -> set[str]:
        edits = differences(self.source, self.target, Levenshtein.opcodes)
        return {self.target, *(self.source[:start] + right + self.source[end:] for start, end, right in edits)}

    def is_right(self, start: int, end: int, right: str) -> bool:
        """Return whether the edit mends an error, or in a real pair part of one."""
        if self.source == self.target:
            return False
        if self.origin == "real" and len(self.source) == len(self.target) and len(right) == end - start > 0:
            return self.target[start:end] == right
        return self.source[:start] + right + self.source[end:] in self._mended

    def chance(self, start: int, end: int, right: str) -> float | None:
        """Return the chance that the edit is right. In a page, that is None if nobody has judged it."""
        if self.is_right(start, end, right):
            return 1.0
        return verdicts.chance(self.source, start, end, right) if self.origin == "page" else 0.0


@dataclass(frozen=True)
class Texts:
    """The text that no language model has seen."""

    pairs: list[Pair]
    sentences: list[str]  # correct, general
    pages: list[Page]

    @classmethod
    def read(cls, data: Path) -> "Texts":
        """Return the pairs, the held-out sentences of the corpus and of abstracts from many fields, and the pages."""
        lines = [line.replace(" ", "") for _, line in text.lines(data, held_out=True)]
        lines += (json.loads(paper)["text"] for paper in read_lines(data / "keywords/csl.dev.jsonl", "utf-8"))
        real = pairs.read(data)
        return cls(real, [s for line in lines for s in SENTENCE.findall(line) if len(s) > 5], pages.read(data, real))

    def real(self) -> list[Sample]:
        """Return the real pairs."""
        return [Sample(pair.source, pair.target, pair.fold, bool(pair.repository), "real") for pair in self.pairs]

    def published(self) -> list[Sample]:
        """Return the general sentences and the pages' distinct lines, less those that are among the pairs."""
        lines = {a: page.fold for page in self.pages for a, b in page.lines.items() if a == b}
        return [
            *(Sample(s, s, i % FOLDS, False, "page", CLEAN_WEIGHT) for i, s in enumerate(self.sentences)),
            *(Sample(line, line, fold, True, "page", PAGE_WEIGHT) for line, fold in lines.items()),
        ]

    def clean(self) -> list[Sample]:
        """Return the published text, a sentence at a time, to make errors in."""
        return [
            Sample(sentence, sentence, sample.fold, sample.technical, "clean", CLEAN_WEIGHT)
            for sample in self.published()
            for sentence in SENTENCE.findall(sample.source)
            if len(sentence) > 5
        ]


def spoilt(sample: Sample, typist: Typist, kind: str, weight: float) -> Sample | None:
    """Return the sample's correct side with an error of that kind, if one can be made."""
    if error := typist.error(meant := sample.target, kind):
        start, end, written = error
        return Sample(meant[:start] + written + meant[end:], meant, sample.fold, sample.technical, kind, weight, start)
    return None


def made(texts: Texts, typists: Sequence[Typist]) -> Iterator[Sample]:
    """Yield errors made in the correct text, each by the typist of its fold."""
    shares = typos.shares(pair[:2] for pair in texts.pairs if pair.repository)
    masses = {kind: share * BOOST[kind] for kind, share in shares.items()}
    correct, chance = [*texts.real(), *texts.clean()], random.Random(0)
    for technical, total in MADE.items():
        pool = [sample for sample in correct if sample.technical == technical]
        for kind, mass in tqdm(masses.items(), "made errors", leave=False):
            wanted = round(total * mass**_FLATTEN / sum(other**_FLATTEN for other in masses.values()))
            usable = [s for s in pool if kind != "de" or "地" in s.target or "得" in s.target]
            chosen = chance.sample(usable, min(wanted, len(usable)))
            errors = [error for s in chosen if (error := spoilt(s, typists[s.fold], kind, 1))]
            yield from (replace(error, weight=MADE_WEIGHT[technical] * mass / len(errors)) for error in errors)


def reduplicated(texts: Texts) -> list[Sample]:
    """Return correct sentences with a verb said twice, made from those that say 一下 after it, which means the same."""
    found = []
    for sample in [*texts.real(), *texts.clean()]:
        meant = sample.target
        for (start, end), (_, stop) in pairwise(Segmenter().spans(meant) if "一下" in meant else ()):
            if meant[end:stop] == "一下" and end - start <= 2 and tag(meant[start:stop])[0].tag.startswith("v"):
                twice = meant[:end] + meant[start:end] + meant[stop:]
                found.append(
                    Sample(twice, twice, sample.fold, sample.technical, "reduplicated", REDUPLICATED_WEIGHT, end)
                )
    return found


def scanned(texts: Texts, typist: Typist) -> Iterator[Sample]:
    """Yield the general text as a scanner might read it: every other sentence has a look-alike in it."""
    general = [sample for sample in [*texts.real(), *texts.clean()] if not sample.technical]
    for number, sample in enumerate(general):
        error = spoilt(sample, typist, "substitute", 1) if number % 2 else None
        yield replace(sample, source=error.source if error else sample.target, origin="real", weight=1)
