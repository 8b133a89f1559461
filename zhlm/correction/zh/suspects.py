"""How likely it is that a span which looks like a user's term is that term, misspelt."""

import re
from collections.abc import Iterator
from math import log10
from typing import NamedTuple

from zhlm._core.segment.user_words import UserWords
from zhlm.correction.zh.model import Model
from zhlm.lexicon.folding import folded
from zhlm.lexicon.sounds import sounds

_CONTEXT = 8  # characters on each side that the models read
_LONGEST = 40  # a longer term is protected, but too long for the language model to score
_HAN = re.compile("[\u3400-\u9fff]*")
# One of these more, less or for another makes a different name, however well it reads: 上海南站, 第十一中学.
_TELLING = frozenset("〇零一二两三四五六七八九十百千万甲乙丙丁东南西北中上下左右前后内外大小高低新老男女正副不非无未")
_UNLISTED = {2: -5.0, 1: -6.0}  # log10 p(written | meant) of a homophone and a near sound, if the table has no more
_NO_WORDS = UserWords()
_FEWEST = 1000  # a shorter list is taken to be this long, so that no term is expected in every sentence
_SHARE = -2.0  # log10 of the chance that some term starts at a character


class Evidence(NamedTuple):
    """What is known of a span that may be a misspelt term. Logs are base 10."""

    one: float
    gain: float  # how much likelier the character model finds the text with the term, within ±6
    listed_gain: float  # the same if the model also expects the listed terms, within ±12
    short_gain: float  # `listed_gain` for a term of two characters
    channel: float  # log p(written | meant) of the replaced characters
    replaced: float  # how many they are
    near: float  # how many of them are no homophones
    unlike: float  # how many do not sound alike at all
    stray: float
    doubled: float
    missing: float
    swapped: float
    two: float  # the term has two characters
    three: float
    kept: float  # the log of 1 + the characters that are written right
    is_word: float  # the log of 1 + the count of the span as a word
    in_word: float  # that of the rarest word that an edited character is part of
    torn: float  # ends of the span that lie inside a known word
    torn_after: float  # the same with the term in its place


# A logistic regression, fitted on real and made slips by corpora/terms/fit.py.
WEIGHTS = Evidence(one=0.7, gain=0.61, listed_gain=0.53, short_gain=0.26, channel=0.77, replaced=0.41, near=-1.98, unlike=0.2, stray=-8.45, doubled=-4.43, missing=-4.52, swapped=-1.97, two=-0.94, three=0.11, kept=0.83, is_word=-0.92, in_word=0.03, torn=-1.84, torn_after=-0.18)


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
        """The natural log of the odds that the term was meant, if about half of all sentences are faulty."""
        return sum(weight * value for weight, value in zip(WEIGHTS, self.evidence, strict=True))


def suspects(model: Model, text: str, spans: list[tuple[int, int, str]], listed: int) -> Iterator[Suspect]:
    """Yield those of `Terms.scan`'s spans that a slip could explain. `listed` is how many terms there are."""
    plain, expected = folded(text), _SHARE - log10(max(listed, _FEWEST))
    for start, end, term in spans:
        written, meant = plain[start:end], folded(term)
        if meant in written or len(term) > _LONGEST:
            continue
        front, back = _common_ends(written, meant)
        wrong, right = written[front : len(written) - back], meant[front : len(meant) - back]
        if not (slips := _slips(model, written, front, wrong, right)):
            continue
        before, after = plain[max(start - _CONTEXT, 0) : start], plain[end : end + _CONTEXT]
        before, after = before.rpartition("\n")[2], after.partition("\n")[0]
        as_written = model.prior.logprob(before, written, after)
        gain = model.prior.logprob(before, meant, after) - as_written
        listed_gain = max(gain, expected + model.prior.logprob(before + meant, "", after) - as_written)
        if listed_gain <= 0:
            continue
        words = _words(model, before, written, after)
        edited = [len(before) + front + i for i in range(len(wrong)) if wrong[i] != right[i : i + 1]]
        evidence = Evidence(
            one=1,
            gain=min(max(gain, -6), 6),
            listed_gain=min(listed_gain, 12),
            short_gain=min(listed_gain, 12) * (len(term) == 2),
            **slips,
            two=len(term) == 2,
            three=len(term) == 3,
            kept=log10(1 + len(written) - len(edited)),
            is_word=log10(1 + model.segmenter.count(written)),
            in_word=log10(1 + min((_count_at(words, i) for i in edited), default=0)),
            torn=_torn(words, len(before), len(written)),
            torn_after=_torn(_words(model, before, meant, after), len(before), len(meant)),
        )
        yield Suspect(start, end, term, start + front, end - back, term[front : len(term) - back], evidence)


def _common_ends(a: str, b: str) -> tuple[int, int]:
    """Return how many characters the two share at the front, and how many more at the back."""
    shorter = min(len(a), len(b))
    front = next((i for i in range(shorter) if a[i] != b[i]), shorter)
    return front, next((i for i in range(shorter - front) if a[-1 - i] != b[-1 - i]), shorter - front)


def _slips(model: Model, written: str, at: int, wrong: str, right: str) -> dict[str, float] | None:
    """Return the evidence of what turned `right` into `wrong`, at that place of the span, or None if it is no slip."""
    found = dict.fromkeys(("channel", "replaced", "near", "unlike", "stray", "doubled", "missing", "swapped"), 0.0)
    if not (wrong and right):
        kind = "missing" if right else "doubled" if written[at - 1] == wrong else "stray"
        is_slip = _HAN.fullmatch(wrong + right) and (kind == "doubled" or wrong + right not in _TELLING)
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
        found["unlike"] += not alike
    return found


def _channel(model: Model, written: str, meant: str) -> float | None:
    """Return log10 p(written | meant), if the table of confusions has the pair."""
    index = model.known.characters.index
    return dict(model.confusions.of(index[written])).get(index.get(meant, -1)) if written in index else None


def _words(model: Model, before: str, middle: str, after: str) -> list[tuple[int, int, float]]:
    """Return the (start, end, count) of the known words of several characters that the text is cut into."""
    text, segmenter = before + middle + after, model.segmenter
    spans = segmenter.cutter.cut(text, _NO_WORDS, segmenter.mode, True)
    return [(a, b, count) for a, b in spans if b - a > 1 and (count := segmenter.count(text[a:b]))]


def _count_at(words: list[tuple[int, int, float]], at: int) -> float:
    return next((count for start, end, count in words if start <= at < end), 0)


def _torn(words: list[tuple[int, int, float]], start: int, length: int) -> int:
    return sum(a < edge < b for a, b, _ in words for edge in (start, start + length))
