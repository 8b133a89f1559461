"""Correct English words, in the context of their neighbours."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from zhlm.correction import channels
from zhlm.correction.channels import Channel
from zhlm.correction.en.model import Model, open_model
from zhlm.correction.en.words import cased, checkable, phrases, plain, variants, words_of
from zhlm.correction.protection import NO_GAP
from zhlm.correction.results import Edit
from zhlm.io.container import Container
from zhlm.lm.marks import BOS_ID, EOS_ID, UNK_ID
from zhlm.text.parallel import map_chunks

_ALTERNATIVES = 5
_CONTEXT = 4  # the most words on each side
_THREE_SLIPS = 7  # letters in the shortest word that is allowed them
_NAME_ODDS = 1e5  # that an unknown word is meant, if it has a capital inside a sentence
_REPEAT_ODDS = 300  # that a word is meant, for each further use in the document
_SLOPPY_WORDS = 2  # a document is taken to start with this many unknown words, as likely wrong as a sentence's
_DOCUMENT_THRESHOLD = 0.5
_SAFE = 0.95
_NEGLIGIBLE = 0.01  # of the threshold: a candidate with a lesser share is not weighed
_ENDINGS = re.compile("(?:n't|'s|'d|'ll|'re|'ve|'m)$")
_BREAK = re.compile(r"[^A-Za-z'’\s]")


class Doubt(NamedTuple):
    """A word of the text, its weight p(w | w) p(w), and the candidates' p(w | c) p(c), best first."""

    start: int
    end: int
    known: bool
    own: float
    ranked: list[tuple[float, str]]

    def share(self) -> float:
        """Return the chance that the word is wrong."""
        return 1 - self.own / (self.own + sum(weight for weight, _ in self.ranked))

    def confidence(self) -> float:
        """Return the chance that the best candidate is meant."""
        return self.ranked[0][0] / (self.own + sum(weight for weight, _ in self.ranked))

    def edit(self, text: str) -> Edit:
        """Return the edit to the best candidate."""
        wrong = text[self.start : self.end]
        right, *others = (cased(word, wrong) for _, word in self.ranked[: _ALTERNATIVES + 1])
        return Edit(self.start, self.end, wrong, right, self.confidence(), "spelling", tuple(others))


class English:
    """Ranks by p(w | c) p(c). An edit's confidence is its share of that, among the candidates and the word itself.

    container: the bundled model or an overlay; in the recipe, a model opened.
    """

    def __init__(self, container: "Container | Model", channel: "str | Channel | None") -> None:
        self._model = model = container if isinstance(container, Model) else open_model(container)
        self.overlay, self.threshold = model.overlay_container, model.threshold
        self._function = channel if callable(channel) else None
        self._simple = channel == "simple" or (channel is None and model.overlay.share == 1)
        # Chance makes one word likelier than another by more, the more words a model has.
        self._margin = max(model.size / 10, 1) if self._simple else model.margin

    def edits(self, text: str, allowed: bytes | None, threshold: float) -> list[Edit]:
        """Return the edits in order."""
        return [doubt.edit(text) for doubt in self.doubts(text, allowed, threshold) if doubt.confidence() >= threshold]

    def many(
        self, texts: Sequence[str], masks: Sequence[bytes | None], threshold: float, threads: int | None
    ) -> list[list[Edit]]:
        """Return each text's edits."""
        pairs = list(zip(texts, masks, strict=True))
        return map_chunks(lambda chunk: [self.edits(*pair, threshold) for pair in chunk], pairs, threads)

    def is_safe(self, edit: Edit) -> bool:
        """Return whether such an edit of a document is nearly always right."""
        return edit.confidence >= _SAFE

    def document(self, text: str, allowed: bytes | None, threshold: float | None) -> list[Edit]:
        """Return the edits in order. A word that recurs is a term, and in a clean text an unknown word is meant."""
        threshold = _DOCUMENT_THRESHOLD if threshold is None else threshold
        uses, doubts = Counter(words_of(text)), []
        for doubt in self.doubts(text, allowed, min(threshold, self.threshold)):
            times, rival = uses[plain(text[doubt.start : doubt.end])], uses[doubt.ranked[0][1]]
            repeats = times - 1 if doubt.known or times > rival else 0
            doubts.append(doubt._replace(own=doubt.own * _REPEAT_ODDS ** min(repeats, 20)))
        unknown = {plain(text[doubt.start : doubt.end]): doubt.share() for doubt in doubts if not doubt.known}
        cleanness = _cleanness(list(unknown.values()), self._model.coinage.error_odds)
        judged = (doubt._replace(own=doubt.own * cleanness) for doubt in doubts)
        return [doubt.edit(text) for doubt in judged if doubt.confidence() >= threshold]

    def candidates(self, text: str, start: int, end: int) -> Iterator[tuple[str, float, float]]:
        """Yield (c, p(w | c), log10 p(c)) for the words within two edits of w = text[start:end]."""
        written, numbers = plain(text[start:end]), self._model.numbers
        before = words_of(_BREAK.split(text[max(start - 200, 0) : start])[-1])[-_CONTEXT:]
        after = words_of(_BREAK.split(text[end : end + 200])[0])[: min(self._model.reach, _CONTEXT)]
        context = [numbers.get(word, UNK_ID) for word in [*before, written, *after]]
        for word, _, channel, prior in self._near(written, context, len(before), 2, 0)[1]:
            yield cased(word, text[start:end]), channel, math.log10(prior + 1e-300)

    def adapted(self, texts: list[str], pairs: list[tuple[str, str]]) -> Container:
        """Return the overlay with what the texts and pairs teach."""
        return self._model.overlay.adapted(texts, pairs).container()

    def doubts(self, text: str, allowed: bytes | None, threshold: float) -> Iterator[Doubt]:
        """Yield the words that have candidates. Each is judged after the corrected words before it."""
        numbers, reach = self._model.numbers, min(self._model.reach, _CONTEXT)
        for spans in phrases(text):
            opens = text[max(spans[0][0] - 9, 0) : spans[0][0]].rstrip(" \"'“‘(")[-1:] in ".!?\n"
            closes = text[spans[-1][1] : spans[-1][1] + 1] in ".!?\n"
            words = [plain(text[start:end]) for start, end in spans]
            context = [BOS_ID] * opens + [numbers.get(word, UNK_ID) for word in words] + [EOS_ID] * closes
            for i, ((start, end), written) in enumerate(zip(spans, words, strict=True), opens):
                if not checkable(text, start, end) or (allowed and not all(f & NO_GAP for f in allowed[start:end])):
                    continue
                name = text[start].isupper() and not (opens and i == 1)
                known, stem = context[i] != UNK_ID, _ENDINGS.sub("", written) if "'" in written else written
                if (known and name) or (stem != written and (known or stem in numbers)):
                    continue
                place = min(i, reach)
                own, ranked = self._ranked(written, context[i - place : i + reach + 1], place, threshold)
                if ranked:
                    yield (doubt := Doubt(start, end, known, own * (_NAME_ODDS if name else 1), ranked))
                    if doubt.confidence() >= threshold:
                        context[i] = numbers[ranked[0][1]]

    def _ranked(
        self, written: str, context: list[int], place: int, threshold: float
    ) -> tuple[float, list[tuple[float, str]]]:
        """Return the weights of a `Doubt`. A known word has only the candidates one edit away."""
        known, learned = context[place] != UNK_ID, not (self._function or self._simple)
        unchanged = channels.unchanged(self._function, written) if self._function else self._margin
        least = unchanged * threshold * _NEGLIGIBLE if known and learned else 0
        prior, near = self._near(written, context, place, 1 if known else 2, least)
        if learned and not known and not near and len(written) >= _THREE_SLIPS:
            prior, near = self._near(written, context, place, 3, least)
        if known:
            near = [candidate for candidate in near if not variants(written, candidate[0])]
        elif near:
            prior *= self._model.coinage(written, all(edits > 1 for _, edits, _, _ in near))
        ranked = sorted(((channel * p, word) for word, _, channel, p in near if channel * p > 0), reverse=True)
        return unchanged * prior, ranked

    def _near(
        self, written: str, context: list[int], place: int, edits: int, least: float
    ) -> tuple[float, list[tuple[str, int, float, float]]]:
        """Return p(w), and (c, edits, p(w | c), p(c)) for each candidate."""
        prior, found = self._model.speller.weigh(written, context, place, edits, least)
        words, function = self._model.words, self._function
        if function:
            return prior, [(words[c], n, function(written, words[c]), p) for c, n, _, p in found]
        return prior, [(words[c], n, channels.SIMPLE[n] if self._simple else rate, p) for c, n, rate, p in found]


def _cleanness(shares: list[float], usual: float) -> float:
    """Return how many times lower than `usual` the odds are that a document's unknown word is wrong; at least 1.

    Each share is a word's chance of being wrong at the usual odds. This is the EM procedure of Saerens, Latinne and
    Decaestecker (2002).
    """
    factor = 1.0
    for _ in range(30):
        wrong = sum(share / (share + factor * (1 - share)) for share in shares)
        meant = len(shares) - wrong + _SLOPPY_WORDS / (1 + usual)
        factor = max(usual * meant / (wrong + _SLOPPY_WORDS * usual / (1 + usual)), 1)
    return factor
