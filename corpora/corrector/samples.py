"""The sentences that the forests learn from: real pairs, correct text, and correct text with errors made in it."""

import random
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import Levenshtein
from tqdm import tqdm

from corpora.corrector import typos
from corpora.corrector.material import FOLDS, SENTENCE, Pair
from corpora.corrector.typos import Typist
from zhlm.correction.zh.slips import differences
from zhlm.segmentation.segmenter import Segmenter, tag

CLEAN_WEIGHT = 0.3  # of held-out text, which has typos of its own
REDUPLICATED_WEIGHT = 0.5
MADE = {False: 40_000, True: 50_000}  # errors to make in general text, and in technical
MADE_WEIGHT = {False: 900, True: 2500}  # of all those in each, in real errors
# Of the real pairs only the technical ones have every kind of error, so made errors follow their shares, times these.
# The rule that picked them passes over most missing characters, stray ones and swaps, and few people
# trouble to fix 的, 地 and 得. Real substitutions abound, so made ones need less weight.
BOOST = {"substitute": 0.7, "word": 1.5, "de": 6, "double": 1, "extra": 3, "missing": 8, "swap": 5}
_FLATTEN = 0.4  # a kind's number of errors goes by this power of its weight, so that a rare kind has enough


@dataclass(frozen=True)
class Sample:
    """A training sentence. Of one with a made error, only the candidates near it count."""

    source: str
    target: str
    fold: int
    technical: bool
    origin: str  # "real", "clean", "reduplicated", or the kind of the made error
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


@dataclass(frozen=True)
class Texts:
    """The text that no language model has seen."""

    pairs: list[Pair]
    sentences: list[str]  # correct, general
    prose: dict[str, list[str]]  # correct paragraphs, by repository

    def fold_of(self, repository: str) -> int:
        """Return the fold of a repository's pairs and prose."""
        return next(
            (pair.fold for pair in self.pairs if pair.repository == repository), zlib.crc32(repository.encode()) % FOLDS
        )

    def real(self) -> list[Sample]:
        """Return the real pairs."""
        return [Sample(pair.source, pair.target, pair.fold, bool(pair.repository), "real") for pair in self.pairs]

    def clean(self) -> list[Sample]:
        """Return the correct text, a sentence at a time."""
        found = [(sentence, i % FOLDS, False) for i, sentence in enumerate(self.sentences)]
        for repository, lines in self.prose.items():
            fold = self.fold_of(repository)
            found += [(s, fold, True) for s in dict.fromkeys(s for line in lines for s in SENTENCE.findall(line))]
        return [Sample(text, text, fold, technical, "clean", CLEAN_WEIGHT) for text, fold, technical in found]


def spoilt(sample: Sample, typist: Typist, kind: str, weight: float) -> Sample | None:
    """Return the sample's correct side with an error of that kind, if one can be made."""
    if error := typist.error(text := sample.target, kind):
        return Sample(
            text[: error[0]] + error[2] + text[error[1] :], text, sample.fold, sample.technical, kind, weight, error[0]
        )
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
        text = sample.target
        for (start, end), (_, stop) in pairwise(Segmenter().spans(text) if "一下" in text else ()):
            if text[end:stop] == "一下" and end - start <= 2 and tag(text[start:stop])[0].tag.startswith("v"):
                twice = text[:end] + text[start:end] + text[stop:]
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
