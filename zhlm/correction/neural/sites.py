"""The places where a character may be missing, left over or out of order."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from zhlm.correction.neural.options import NUMERALS, Sentence, moves_characters
from zhlm.correction.protection import GAP_ONLY, NO_GAP
from zhlm.correction.protocols import Candidate
from zhlm.correction.zh.slips import is_han


class Site(NamedTuple):
    """`right` in place of the passage's text[start:end]. An empty span is a gap, which is yet to be filled."""

    row: int  # the number of its sentence in the batch
    token: int  # in the sentence's ids: the first that is replaced, or the one after the gap
    start: int
    end: int
    right: str
    candidates: tuple[Candidate, ...]  # the n-gram model's

    @property
    def after(self) -> int:
        """The token after it."""
        return self.token + self.end - self.start

    @property
    def confidence(self) -> float:
        """That of the n-gram model's best candidate here, or 0."""
        return max((candidate.confidence for candidate in self.candidates), default=0)


def _is_number(character: str) -> bool:
    return character in NUMERALS or character.isdigit()


def _gaps(row: int, sentence: Sentence) -> Iterator[Site]:
    """Yield the gaps beside a Han character, but none inside a number, nor at a space between two clauses."""
    text, allowed, _ = sentence.passage
    for token, (left, right) in enumerate(pairwise(sentence.piece.offsets), 2):
        han, gap = (is_han(text[left]), is_han(text[right])), left + 1 if is_han(text[left]) else right
        joined = right == left + 1 if all(han) else any(han)
        if (
            joined
            and (allowed is None or allowed[gap] & GAP_ONLY)
            and not all(map(_is_number, text[left] + text[right]))
        ):
            yield Site(row, token, gap, gap, "", tuple(c for c in sentence.candidates if c.start == c.end == gap))


def sites(row: int, sentence: Sentence) -> Iterator[Site]:
    """Yield every gap, the n-gram model's deletions and swaps, and the deletion of any other lone Han character."""
    yield from _gaps(row, sentence)
    text, allowed, _ = sentence.passage
    tokens = {offset: token for token, offset in enumerate(sentence.piece.offsets, 1)}
    given = [c for c in sentence.candidates if moves_characters(c) and c.start < c.end and c.end - 1 in tokens]
    within = (c for c in given if c.start in tokens and c.end - c.start < len(tokens))
    yield from (Site(row, tokens[c.start], c.start, c.end, c.right, (c,)) for c in within)
    dropped = {c.start for c in given if c.end - c.start == 1}
    for offset in sentence.piece.offsets[:-1]:
        character, beside = text[offset], text[max(offset - 1, 0) : offset] + text[offset + 1]
        if not is_han(character) or character in beside or offset in dropped or _is_number(character):
            continue
        if (allowed is None or allowed[offset] & NO_GAP) and not all(map(_is_number, beside)):
            yield Site(row, tokens[offset], offset, offset + 1, "", ())
