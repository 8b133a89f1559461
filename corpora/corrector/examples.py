"""The documents on which a judge's calibration is fitted: pages as they were written, and made ones."""

import random
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from corpora.corrector import typos
from corpora.corrector.material import SENTENCE
from corpora.corrector.pairs import FOLDS
from corpora.corrector.samples import Sample, Texts, spoilt
from corpora.corrector.typos import Typist
from zhlm.correction.zh.slips import is_han
from zhlm.evaluation.documents import SENTENCES
from zhlm.segmentation.segmenter import Segmenter

SLOPPY = 2500  # short documents, at every rate of errors
LONGEST = 40  # sentences in one of those
RESPELT = 1200  # pages with a word misspelt throughout, or with a term that looks like a misspelling
USES = (2, 12)  # of such a word
TERMS = 0.3  # of those pages have a term


class Document(NamedTuple):
    """Distinct lines of one fold."""

    origin: str  # "file", "prose", "planted", "sloppy", "respelt" or "term"
    lines: list[Sample]

    @property
    def fold(self) -> int:
        """The fold of its lines."""
        return self.lines[0].fold


def written(texts: Texts) -> Iterator[Document]:
    """Yield the held-out pages."""
    for page in (page for page in texts.pages if page.lines):
        lines = [Sample(source, target, page.fold, True, "page") for source, target in page.lines.items()]
        yield Document("file" if page.is_file else "prose", lines)


def _sentences(pages: Sequence[Document], fold: int) -> list[Sample]:
    """Return the lines of running prose that are one sentence."""
    lines = (line for page in pages if page.origin == "prose" and page.fold == fold for line in page.lines)
    return [s for s in lines if sum(map(is_han, s.source)) > 7 and len(SENTENCE.findall(s.source)) == 1]


def planted(real: Sequence[Sample], pages: Sequence[Document]) -> Iterator[Document]:
    """Yield each technical pair after sentences that have nothing to do with it."""
    chance = random.Random(0)
    for fold in range(FOLDS):
        pool = _sentences(pages, fold)
        for sample in (s for s in real if s.technical and s.fold == fold and pool):
            yield Document("planted", [*chance.sample(pool, min(SENTENCES, len(pool))), sample])


def sloppy(
    real: Sequence[Sample], pages: Sequence[Document], typists: Sequence[Typist], count: int
) -> Iterator[Document]:
    """Yield short documents, from one sentence up, of which up to half are faulty. Most of the errors are real."""
    chance = random.Random(1)
    shares = typos.shares((s.source, s.target) for s in real if s.technical)
    faulty = {
        (t, f): [s for s in real if (s.technical, s.fold) == (t, f) and s.source != s.target]
        for t in (False, True)
        for f in range(FOLDS)
    }
    correct = {(True, f): _sentences(pages, f) for f in range(FOLDS)}
    correct |= {(False, f): [s for s in real if s.fold == f and s.source == s.target] for f in range(FOLDS)}
    for _ in range(count):
        key, size = (chance.random() < 0.5, chance.randrange(FOLDS)), round(LONGEST ** chance.random())
        rate, lines = 0.6 * size ** -chance.random(), chance.sample(correct[key], min(size, len(correct[key])))
        for i in (i for i in range(len(lines)) if chance.random() < rate):
            if faulty[key] and chance.random() < 0.7:
                lines[i] = chance.choice(faulty[key])
            else:
                (kind,) = chance.choices(list(shares), list(shares.values()))
                lines[i] = spoilt(lines[i], typists[key[1]], kind, 1) or lines[i]
        if lines:
            yield Document("sloppy", list({line.source: line for line in lines}.values()))


def respelt(pages: Sequence[Document], typists: Sequence[Typist], count: int) -> Iterator[Document]:
    """Yield pages in which a word is misspelt wherever it stands, or is replaced by another word's misspelling.

    The first is an error however often it is made. The second is a term: only the contexts tell the two apart.
    """
    chance, segment, others = random.Random(2), Segmenter(), list[str]()
    for page in chance.choices([page for page in pages if page.origin == "prose"], k=count):
        start = chance.randrange(len(page.lines))
        lines = page.lines[max(start - chance.choice((8, 40)), 0) : start + 8]
        uses = Counter(word for line in lines for word in segment(line.source) if len(word) > 1 and is_han(word[0]))
        if not (words := [word for word, n in uses.items() if USES[0] <= n <= USES[1]]):
            continue
        word, is_term = chance.choices(words, [uses[word] for word in words])[0], chance.random() < TERMS
        others.append(word)
        source = chance.choice(others) if is_term else word
        if (error := typists[page.fold].misspelling(source)) is None or (is_term and source == word):
            continue
        changed = [
            replace(
                s, source=(new := s.source.replace(word, error)), target=new if is_term else s.target, origin="respelt"
            )
            for s in lines
            if word in s.source
        ]
        kept = [line for line in lines if word not in line.source and chance.random() < chance.choice((0, 1, 1))]
        yield Document("term" if is_term else "respelt", [*changed, *kept])


def every(texts: Texts, typists: Sequence[Typist], size: float = 1.0, made: float = 1.0) -> list[Document]:
    """Return documents of all origins: that `size` of the pages, and that share of the documents that are `made`."""
    pages = [page for page in written(texts) if zlib.crc32(page.lines[0].source.encode()) < size * 2**32]
    return [
        *pages,
        *planted(real := texts.real(), pages),
        *sloppy(real, pages, typists, round(made * SLOPPY)),
        *respelt(pages, typists, round(made * RESPELT)),
    ]
