"""The pass that goes before the engine: it locks a user's terms, and mends those that are misspelt."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, groupby, islice
from math import exp
from typing import NamedTuple

from zhlm.correction.protection import FREE, GAP_ONLY, NO_GAP, lock, whole
from zhlm.correction.results import Edit
from zhlm.correction.zh.model import Model
from zhlm.correction.zh.suspects import Suspect, suspects
from zhlm.lexicon.folding import folded
from zhlm.lexicon.japanese import japanese_spans
from zhlm.lexicon.scripts import Line, Writing
from zhlm.lexicon.terms import Terms

THRESHOLD = 0.5
SAFE = 0.95  # in a document; corpora/terms/fit.py prints how many such edits are wrong
IN_DOCUMENT = -2.0  # added to the natural log odds, since errors are several times rarer there than in test sentences
_SAMPLE = 300  # terms that tell the list's script


class Mended(NamedTuple):
    """A text with the edits toward terms made, and the mask of what else may be edited in it."""

    text: str
    allowed: bytes | None
    edits: list[Edit]

    def with_later(self, later: list[Edit]) -> list[Edit]:
        """Return these edits and later ones of `text`, all by their offsets in the source."""
        if not self.edits:
            return later
        shifts = list(accumulate((len(edit.right) - len(edit.wrong) for edit in self.edits), initial=0))
        ends = [edit.end + shift for edit, shift in zip(self.edits, shifts[1:], strict=True)]
        moves = (shifts[bisect_right(ends, edit.start)] for edit in later)
        moved = [replace(e, start=e.start - move, end=e.end - move) for e, move in zip(later, moves, strict=True)]
        return sorted(self.edits + moved, key=lambda edit: (edit.start, edit.end))


class Mender:
    """Without a model it only protects the terms. Immutable."""

    def __init__(self, terms: Terms, model: Model | None) -> None:
        self.terms, self.model = terms, model
        self._is_traditional = Writing("，".join(islice(terms, _SAMPLE))).is_traditional

    def __call__(self, text: str, allowed: bytes | None, threshold: float | None, shift: float = 0.0) -> Mended:
        """Return the text with its terms mended and locked. `shift` is added to the log odds of each edit."""
        if not (spans := self.terms.scan(text)):
            return Mended(text, allowed, [])
        mask, plain = bytearray(allowed or bytes([FREE]) * len(text)), folded(text)
        for start, end, _ in whole(text, [span for span in spans if plain[span[0] : span[1]] == folded(span[2])]):
            lock(mask, start, end)
        if self.model is None:
            return Mended(text, bytes(mask), [])
        for start, end in japanese_spans(text):
            lock(mask, start, end)
        found = [s for s in suspects(self.model, text, spans, len(self.terms)) if _is_free(mask, s)]
        least, edits = THRESHOLD if threshold is None else threshold, []
        chosen = _apart([rivals for rivals in _rivals(found, shift) if rivals[0][0] >= least])
        line = Line(text) if chosen else Line("")
        for (confidence, best), *others in chosen:
            wrong, right = text[best.low : best.high], self._spelt(line, best)
            lock(mask, best.start, best.end)
            if right != wrong:
                alternatives = [self._spelt(line, s) for _, s in others if (s.low, s.high) == (best.low, best.high)]
                edits.append(Edit(best.low, best.high, wrong, right, confidence, "term", tuple(alternatives[:5])))
        return _made(text, mask, edits)

    def _spelt(self, line: Line, suspect: Suspect) -> str:
        """Return the suspect's replacement in the script of the text there."""
        if line.is_traditional(suspect.start) == self._is_traditional:
            return suspect.right
        at = suspect.low - suspect.start
        simplified = Line(suspect.term).simplified[at : at + len(suspect.right)]
        return line.restored(suspect.low, suspect.high, simplified)


Rivals = list[tuple[float, Suspect]]


def _is_free(mask: bytearray, suspect: Suspect) -> bool:
    if suspect.low == suspect.high:
        return suspect.low == len(mask) or bool(mask[suspect.low] & GAP_ONLY)
    return all(mask[i] & NO_GAP for i in range(suspect.low, suspect.high))


def _rivals(found: list[Suspect], shift: float) -> Iterator[Rivals]:
    """Yield for each span the terms that it may be, each with its chance, the likeliest first."""
    for _, own in groupby(found, lambda suspect: suspect[:2]):
        odds = [(exp(s.log_odds + shift), s) for s in {folded(s.term): s for s in own}.values()]
        total = 1 + sum(one for one, _ in odds)
        yield sorted(((one / total, suspect) for one, suspect in odds), key=lambda pair: -pair[0])


def _apart(spans: list[Rivals]) -> list[Rivals]:
    """Return the likeliest of the spans that do not overlap, in order."""
    chosen, taken = [], set[int]()
    for rivals in sorted(spans, key=lambda rivals: -rivals[0][0]):
        if taken.isdisjoint(span := range(*rivals[0][1][:2])):
            taken.update(span)
            chosen.append(rivals)
    return sorted(chosen, key=lambda rivals: rivals[0][1].start)


def _made(text: str, mask: bytearray, edits: list[Edit]) -> Mended:
    texts, masks, done = list[str](), list[bytes](), 0
    for edit in edits:
        if edit.end < len(mask):
            mask[edit.end] &= NO_GAP
        texts += text[done : edit.start], edit.right
        masks += bytes(mask[done : edit.start]), bytes(len(edit.right))
        done = edit.end
    return Mended("".join([*texts, text[done:]]), b"".join([*masks, mask[done:]]), edits)
