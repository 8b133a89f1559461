"""Make errors in correct text, of the kinds that people make."""

import random
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache
from heapq import nlargest
from itertools import accumulate

import Levenshtein
import numpy as np

from zhlm._core.correct.features import Trait
from zhlm._core.correct.prior import COST_STEPS
from zhlm.correction.zh.model import Model
from zhlm.correction.zh.slips import differences, is_han
from zhlm.lm.model import NgramModel
from zhlm.lm.storage import PREFIX
from zhlm.segmentation.segmenter import Segmenter

KINDS = ("substitute", "word", "de", "double", "extra", "missing", "swap")
Error = tuple[int, int, str]  # what is written in place of text[start:end]
Span = tuple[int, int]
_SLIPS = "的了是在和有与对于为也都就着地"  # little words are the likeliest to be left over
_ECHOES, _TWINS = 0.3, 0.3  # of the stray characters sound like a neighbour, or mean what it does
_LITTLE, _AKIN = 600, 0.72  # the commonest characters; the least kinship of one with its twin
_FLATTEN = 0.8  # the power of its rate at which an error is made, so that rare ones are met too


def kind_of(text: str, start: int, end: int, right: str) -> str:
    """Return the kind of the error that `right` mends in text[start:end]."""
    wrong = text[start:end]
    if len(wrong) > len(right):
        return "double" if text.startswith(wrong, end) or text.endswith(wrong, 0, start) else "extra"
    if len(wrong) < len(right):
        return "missing"
    if len(wrong) > 1:
        return "swap" if wrong == right[::-1] else "word"
    return "de" if {wrong, right} < set("的地得") else "substitute"


def shares(pairs: Iterable[tuple[str, str]]) -> dict[str, float]:
    """Return each kind's share of the errors in real pairs."""
    counts = Counter(KINDS)
    counts.update(
        kind_of(source, *edit) for source, target in pairs for edit in differences(source, target, Levenshtein.opcodes)
    )
    return {kind: counts[kind] / counts.total() for kind in KINDS}


class Typist:
    """Makes seeded errors, by the model's channel."""

    def __init__(self, model: Model, seed: int) -> None:
        self.random, self.known, self.table = random.Random(seed), model.known, model.confusions
        self.tokens, self.index = self.known.characters.tokens, self.known.characters.index
        self._rates = 10 ** (_FLATTEN * self.table.channel.astype(float))
        self._risks = dict(
            zip(self.tokens, np.bincount(self.table.right, self._rates, len(self.tokens)).tolist(), strict=True)
        )
        self._spans, self._characters = Segmenter().spans, NgramModel(self.known.characters.container, PREFIX)
        self._written_for, self._followers = cache(self._confusions), cache(self._likeliest_after)
        self._sounding_like, self._akin_to = cache(self._same_sound), cache(self._kin)
        self._little = list(filter(is_han, self.tokens))[:_LITTLE]

    def error(self, text: str, kind: str) -> Error | None:
        """Return an error of that kind, if one can be made."""
        make: Callable[[str, list[Span]], Error | None] = getattr(self, f"_{kind}")
        words = [(a, b) for a, b in self._spans(text) if all(is_han(c) and c in self.index for c in text[a:b])]
        for _ in range(4 if len(words) > 1 else 0):
            if (made := make(text, words)) and made[2] != text[made[0] : made[1]]:
                return made
        return None

    def misspelling(self, word: str) -> str | None:
        """Return the word with one character miswritten, if it can be."""
        made = self._substitute(word, [(0, len(word))]) if all(c in self.index for c in word) else None
        return made and word[: made[0]] + made[2] + word[made[1] :]

    def _place(self, words: list[Span]) -> int:
        return self.random.choice([i for word in words for i in range(*word)])

    def _confusions(self, meant: str) -> tuple[list[str], list[float]]:
        entries = np.flatnonzero(self.table.right == self.index[meant])
        written = self.table.first.searchsorted(entries, "right") - 1
        return [self.tokens[i] for i in written], list(accumulate(self._rates[entries].tolist()))

    def _likeliest_after(self, character: str) -> str:
        return "".join(token for token, _ in self._characters.predict(character, 4) if is_han(token))

    def _same_sound(self, character: str) -> tuple[list[str], list[float]]:
        """Return the others of its syllable, and how common each is."""
        sounds, own = self.known.syllables[:, 0], self.index[character]
        ids = [i for i in np.flatnonzero(sounds == sounds[own]).tolist() if i != own and sounds[own]]
        return [self.tokens[i] for i in ids], (10 ** self.known.traits[ids, Trait.FREQUENCY]).tolist()

    def _kin(self, word: str) -> list[str]:
        """Return the few words of one character that best stand in its place."""
        kinships = zip(self.known.vectors.kinships(word, self._little), self._little, strict=True)
        return [other for kinship, other in nlargest(4, kinships) if kinship > _AKIN and other not in word]

    def _substitute(self, text: str, words: list[Span]) -> Error | None:
        """Take a character by its risk, or else any, first from an idiom: the real pairs hold few rare ones."""
        power = self.random.random() < 0.5
        idioms = [(a, b) for a, b in words if self.known.idioms.get(f"_{text[a + 1 : b]}") >= 0 and not power]
        places = [i for word in idioms or words for i in range(*word) if text[i] not in "地得" and self._risks[text[i]]]
        if not (risks := [self._risks[text[i]] ** power for i in places]):
            return None
        (i,) = self.random.choices(places, risks)
        options, weights = self._written_for(text[i])
        return i, i + 1, self.random.choices(options, cum_weights=weights)[0]

    def _word(self, text: str, words: list[Span]) -> Error | None:
        """Take another word of the same sound, as an input method offers them: the common ones first."""
        start, end = self.random.choice([(a, b) for a, b in words if b - a == 2] or words)
        if end - start != 2:
            return None
        options = [
            w for w in self.known.homophones(*map(self.index.__getitem__, text[start:end])) if w != text[start:end]
        ]
        costs = [self.known.ranker.arrays["lexicon.cost"][self.known.lexicon.get(word)] for word in options]
        weights = [10 ** (-_FLATTEN * cost / COST_STEPS) for cost in costs]
        return (start, end, self.random.choices(options, weights)[0]) if options else None

    def _de(self, text: str, words: list[Span]) -> Error | None:
        particles = [(a, b) for a, b in words if text[a:b] in ("地", "得")]
        return (*self.random.choice(particles), "的") if particles else None

    def _double(self, text: str, words: list[Span]) -> Error | None:
        """Repeat a word, or less often a character of one or two words in a row."""
        which, chance = self.random.randrange(len(words) - 1), self.random.random()
        start, end = words[which]
        if chance < 0.2:
            start, end = (i := self._place(words)), i + 1
        elif chance < 0.26 and words[which + 1][0] == end:
            end = words[which + 1][1]
        return (end, end, text[start:end]) if end - start <= 4 else None

    def _extra(self, text: str, words: list[Span]) -> Error | None:
        """Add what an input method or an edit leaves beside a word, or else a little word or a character nearby."""
        (start, end), i, chance = self.random.choice(words), self._place(words), self.random.random()
        if chance < _ECHOES:
            at, heard = (start, text[start]) if self.random.random() < 0.65 else (end, text[end - 1])
            options, weights = self._sounding_like(heard)
            extra = self.random.choices(options, weights)[0] if options else ""
        elif chance < _ECHOES + _TWINS:
            at, extra = self.random.choice((start, end)), self.random.choice(self._akin_to(text[start:end]) or [""])
        else:
            nearby = "".join(filter(is_han, text[max(i - 6, 0) : i + 6]))
            at, extra = (
                i + 1,
                self.random.choice(self.random.choice([_SLIPS, self._followers(text[i]), nearby]) or _SLIPS),
            )
        return None if extra in text[max(at - 1, 0) : at + 1] or at == len(text) else (at, at, extra)

    def _missing(self, text: str, words: list[Span]) -> Error | None:
        """Drop any character, or more often part of a word: a whole word that is gone often leaves no fault."""
        i = self._place([(a, b) for a, b in words if b - a > 1 or self.random.random() < 0.5] or words)
        return (i, i + 1, "") if i + 1 < len(text) else None

    def _swap(self, text: str, words: list[Span]) -> Error | None:
        i = self._place(words)
        return (i, i + 2, text[i + 1] + text[i]) if is_han(text[i + 1 : i + 2]) else None
