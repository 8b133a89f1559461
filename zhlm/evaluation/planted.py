"""How a corrector does on documents: real typos, each planted in text that is mostly correct."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import cycle, islice
from typing import NamedTuple

from zhlm.correction.results import Edit, apply

SENTENCES = 30  # of edited text before each faulty one
_HAN = re.compile("[\u3400-\u9fff]")


class Planted(NamedTuple):
    """A document whose last line, from `start` on, should be `target`."""

    text: str
    start: int
    target: str


class PlantedScore(NamedTuple):
    """The figures for some documents."""

    fixed: float  # percent of the faulty sentences that come out exactly as their targets
    findings: float  # on the other lines, for each 10,000 Han characters; those of kind "de" aside


def plant(pairs: Iterable[tuple[str, str]], edited: Sequence[str]) -> Iterator[Planted]:
    """Yield a document for each pair: the next sentences of the edited text, which wraps around, and the faulty one."""
    sentences = cycle(edited)
    for source, target in pairs:
        head = "".join(f"{sentence}\n\n" for sentence in islice(sentences, SENTENCES))
        yield Planted(head + source, len(head), target)


def score_planted(documents: Iterable[Planted], edits_of: Callable[[str], Sequence[Edit]]) -> PlantedScore:
    """Return the figures, given what finds a document's edits."""
    count = fixed = findings = characters = 0
    for text, start, target in documents:
        edits = edits_of(text)
        fixed += apply(text, [edit for edit in edits if edit.start >= start])[start:] == target
        findings += sum(edit.start < start and edit.kind != "de" for edit in edits)
        count, characters = count + 1, characters + len(_HAN.findall(text, 0, start))
    return PlantedScore(100 * fixed / max(count, 1), 10_000 * findings / max(characters, 1))
