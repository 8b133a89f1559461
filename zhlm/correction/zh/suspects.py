"""How likely it is that a span which looks like a user's term is that term, misspelt."""

import re
from collections.abc import Iterator
from itertools import groupby
from math import log10
from operator import itemgetter
from typing import NamedTuple

from zhlm._core.segment.user_words import UserWords
from zhlm.correction.zh.model import Model
from zhlm.lexicon.folding import folded
from zhlm.lexicon.sounds import sounds

_CONTEXT = 8  # characters on each side that the models read
_LONGEST = 40  # a longer term is protected, but too long for the language model to score
_HAN = re.compile("[\u3400-\u9fff]*")
# One of these more, less or for another makes a different name, however well it reads: 上海南站, 第十一中学.
_TELLING = frozenset(
    "〇零一二两三四五六七八九十百千万甲乙丙丁东南西北中上下左右前后内外大小高低新老男女正副不非无未他她它"
)
_JOINING = frozenset("的之与和及或")  # inside a term they make a phrase of it: 北京的大学
_UNLISTED = {2: -5.0, 1: -6.0}  # log10 p(written | meant) of a homophone and a near sound, if the table has no more
_NO_WORDS = UserWords()
_FEWEST = 1000  # a shorter list is taken to be this long, so that no term is expected in every sentence
_SHARE = -2.0  # log10 of the chance that some term starts at a character


class Evidence(NamedTuple):
    """What is known of a span that may be a misspelt term. Logs are base 10."""

    one: float
    gain: float  # how much likelier the character model finds the text with the term, from 0 to 6
    loss: float  # how much less likely, from 0 to 6
    listed_gain: float  # the gain if the model also expects the listed terms, up to 12
    first_gain: float  # the same up to 3
    short_gain: float  # `listed_gain` for a term of two characters
    channel: float  # log p(written | meant) of the replaced characters
    replaced: float  # how many they are
    near: float  # how many of them are no homophones
    stray: float
    doubled: float
    missing: float
    swapped: float
    two: float  # the term has two characters
    three: float
    kept: float  # the log of 1 + the characters that are written right
    is_word: float  # the log of 1 + the count of the span as a word
    in_word: float  # that of the rarest word that an edited character is part of
    short_in_word: float  # `in_word` for a term of two characters
    torn: float  # ends of the span that lie inside a known word


# A logistic regression, fitted on real and made slips by corpora/terms/fit.py.
WEIGHTS = Evidence(
    one=-1.53,
    gain=0.4,
    loss=0.34,
    listed_gain=0.52,
    first_gain=0.83,
    short_gain=0.12,
    channel=0.78,
    replaced=1.09,
    near=-2.11,
    stray=-7.72,
    doubled=-0.78,
    missing=-5.43,
    swapped=-1.83,
    two=-0.81,
    three=0.22,
    kept=0.74,
    is_word=-1.05,
    in_word=-0.16,
    short_in_word=0.62,
    torn=-1.87,
)


class Suspect(NamedTuple):
    """text[start:end] looks like `term`, and would be it with text[low:high] replaced by `right`."""

    start: int
    end: int
    term: str
    low: int
    high: int
    right: str
    evidence: Evidence

    @property
    def log_odds(self) -> float:
        """The natural log of the odds that the term was meant, in a sentence that stands alone."""
        return sum(weight * value for weight, value in zip(WEIGHTS, self.evidence, strict=True))


def suspects(model: Model, text: str, spans: list[tuple[int, int, str]], listed: int) -> Iterator[Suspect]:
    """Yield those of `Terms.scan`'s spans that a slip could explain. `listed` is how many terms there are."""
    plain = folded(text)
    for start, end, term, gain, listed_gain in _likelier(model, plain, spans, listed):
        written, meant = plain[start:end], folded(term)
        front, back = _common_ends(written, meant)
        wrong, right = written[front : len(written) - back], meant[front : len(meant) - back]
        if not (slips := _slips(model, written, front, wrong, right)):
            continue
        before, after = _around(plain, start, end)
        words = _words(model, before + written + after)
        edited = [len(before) + front + i for i in range(len(wrong)) if wrong[i] != right[i : i + 1]]
        in_word = log10(1 + min((_count_at(words, i) for i in edited), default=0))
        evidence = Evidence(
            one=1,
            gain=min(max(gain, 0), 6),
            loss=min(max(-gain, 0), 6),
            listed_gain=min(listed_gain, 12),
            first_gain=min(listed_gain, 3),
            short_gain=min(listed_gain, 12) * (len(term) == 2),
            **slips,
            two=len(term) == 2,
            three=len(term) == 3,
            kept=log10(1 + len(written) - len(edited)),
            is_word=log10(1 + model.segmenter.count(written)),
            in_word=in_word,
            short_in_word=in_word * (len(term) == 2),
            torn=sum(a < edge < b for a, b, _ in words for edge in (len(before), len(before + written))),
        )
        yield Suspect(start, end, term, start + front, end - back, term[front : len(term) - back], evidence)


def _likelier(
    model: Model, plain: str, spans: list[tuple[int, int, str]], listed: int
) -> Iterator[tuple[int, int, str, float, float]]:
    """Yield the spans that read better as their terms, each with its `gain` and `listed_gain`."""
    logprob, expected = model.prior.logprob, _SHARE - log10(max(listed, _FEWEST))
    for (start, end), own in groupby((span for span in spans if len(span[2]) <= _LONGEST), itemgetter(0, 1)):
        written, (before, after) = plain[start:end], _around(plain, start, end)
        as_written = logprob(before, written, after)
        for _, _, term in own:
            if (meant := folded(term)) not in written:
                gain = logprob(before, meant, after) - as_written
                if (listed_gain := max(gain, expected + logprob(before + meant, "", after) - as_written)) > 0:
                    yield start, end, term, gain, listed_gain


def _around(text: str, start: int, end: int) -> tuple[str, str]:
    """Return the context on each side, within the line."""
    return text[max(start - _CONTEXT, 0) : start].rpartition("\n")[2], text[end : end + _CONTEXT].partition("\n")[0]


def _common_ends(a: str, b: str) -> tuple[int, int]:
    """Return how many characters the two share at the front, and how many more at the back."""
    shorter = min(len(a), len(b))
    front = next((i for i in range(shorter) if a[i] != b[i]), shorter)
    return front, next((i for i in range(shorter - front) if a[-1 - i] != b[-1 - i]), shorter - front)


def _slips(model: Model, written: str, at: int, wrong: str, right: str) -> dict[str, float] | None:
    """Return the evidence of what turned `right` into `wrong`, at that place of the span, or None if it is no slip."""
    found = dict.fromkeys(("channel", "replaced", "near", "stray", "doubled", "missing", "swapped"), 0.0)
    if not (wrong and right):
        kind = "missing" if right else "doubled" if written[at - 1] == wrong else "stray"
        is_slip = _HAN.fullmatch(wrong + right) and (
            kind == "doubled" or not (wrong + right in _TELLING or wrong in _JOINING)
        )
        return found | {kind: 1} if is_slip else None
    if len(wrong) == 2 and wrong == right[::-1]:
        return found | {"swapped": 1} if _HAN.fullmatch(wrong) and not _TELLING.issuperset(wrong) else None
    for a, b in zip(wrong, right, strict=True):
        if a == b:
            continue
        alike, channel = sounds().alike(a, b), _channel(model, a, b)
        if not _HAN.fullmatch(a + b) or _TELLING.issuperset(a + b) or not (alike or channel):
            return None
        found["channel"] += max(channel or -9, _UNLISTED.get(alike, -9))
        found["replaced"] += 1
        found["near"] += alike < 2
    return found


def _channel(model: Model, written: str, meant: str) -> float | None:
    """Return log10 p(written | meant), if the table of confusions has the pair."""
    index = model.known.characters.index
    return dict(model.confusions.of(index[written])).get(index.get(meant, -1)) if written in index else None


def _words(model: Model, text: str) -> list[tuple[int, int, float]]:
    """Return the (start, end, count) of the known words of several characters that the text is cut into."""
    segmenter = model.segmenter
    spans = segmenter.cutter.cut(text, _NO_WORDS, segmenter.mode, True)
    return [(a, b, count) for a, b in spans if b - a > 1 and (count := segmenter.count(text[a:b]))]


def _count_at(words: list[tuple[int, int, float]], at: int) -> float:
    return next((count for start, end, count in words if start <= at < end), 0)
