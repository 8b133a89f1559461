"""sentences: a text's sentences, with the long ones cut at their best weaker breaks."""

from bisect import bisect_right
from collections.abc import Iterator
from enum import IntEnum
from itertools import accumulate, pairwise

from zhlm.io.checks import check_count, check_text
from zhlm.segmentation.segmenter import segment
from zhlm.text.characters import scanner
from zhlm.text.sentences import CLOSERS, OPENERS, PAUSES, STOPS, paired, sentence_ends


class Break(IntEnum):
    """How good a place is to cut a sentence at, from worst to best."""

    IN_UNIT = 0  # of a number, a Latin word, an address or an emoji
    AT_MARK = 1  # parts a mark from the words that it belongs to
    IN_WORD = 2
    WORD = 3
    SPACE = 4
    ENCLOSED = 5  # any of the next three, inside quotation marks or brackets
    LIST = 6
    COMMA = 7
    SEMICOLON = 8
    SENTENCE = 9  # of a quotation


_AFTER = {
    mark: strength
    for marks, strength in [
        ("、", Break.LIST),
        ("，,：:—…⋯", Break.COMMA),
        ("；;", Break.SEMICOLON),
        ("。｡！？!?", Break.SENTENCE),
    ]
    for mark in marks
}
_CLINGING = frozenset(CLOSERS + STOPS + PAUSES + "—")


def sentences(text: str, *, max_length: int | None = None) -> list[str]:
    """Return the text's sentences. They rejoin to it exactly: each keeps the white space that follows it.

    Quotations, closing marks, numbers and addresses stay whole, and a line break ends a sentence.
    max_length: a sentence of more characters is cut at its best weaker breaks, such as commas, until all fit.
    """
    check_text(text)
    whole = [text[start:end] for start, end in pairwise([0, *sentence_ends(text)])]
    if max_length is None:
        return whole
    check_count(max_length, "max_length")
    return [piece for sentence in whole for piece in _shortened(sentence, max_length)]


def _shortened(sentence: str, most: int) -> Iterator[str]:
    """Yield pieces of at most that length, each ending at the last of the best breaks within its reach."""
    start, breaks = 0, _breaks(sentence) if len(sentence) > most else bytearray()
    while len(sentence) - start > most:
        reach = breaks[start + 1 : start + most + 1]
        end = start + 1 + reach.rindex(max(reach))
        yield sentence[start:end]
        start = end
    yield sentence[start:]


def _breaks(sentence: str) -> bytearray:
    """Return the Break before each character."""
    breaks, word_ends = bytearray(len(sentence)), set(accumulate(map(len, segment(sentence))))
    edges = [edge for start, end in paired(sentence) for edge in (start + 1, end)]
    last, spaced = Break.WORD, False
    for start, end in scanner().spans(sentence):
        first = sentence[start]
        if first.isspace():
            breaks[start:end], spaced = bytes([Break.AT_MARK]) * (end - start), True
            continue
        is_enclosed = bisect_right(edges, start) % 2 == 1
        clings = first in _CLINGING or (first == '"' and is_enclosed)
        strength = Break.AT_MARK if clings else last if start in word_ends else Break.IN_WORD
        if strength == Break.WORD and (spaced or first in OPENERS):
            strength = Break.SPACE
        breaks[start] = Break.ENCLOSED if is_enclosed and Break.LIST <= strength < Break.SENTENCE else strength
        if first in OPENERS or (first == '"' and not is_enclosed):
            last = Break.AT_MARK
        else:
            last = _AFTER.get(first, min(last, Break.COMMA) if clings else Break.WORD)
        spaced = False
    return breaks
