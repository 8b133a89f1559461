"""Correct English words, in the context of their neighbours. Logs are base 10."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import cache
from typing import Any

from zhlm._core.base.trie import Trie
from zhlm.correction import channels
from zhlm.correction.channels import Channel
from zhlm.correction.en import spelling
from zhlm.correction.protection import NO_GAP
from zhlm.correction.protocols import DOMAIN
from zhlm.correction.results import Edit
from zhlm.io.container import Container, pack_strings, unpack_strings
from zhlm.lm.marks import BOS, EOS, MARKS
from zhlm.lm.model import PREFIX, NgramModel
from zhlm.text.characters import scanner

KIND = "English corrector"
ALPHABET = "abcdefghijklmnopqrstuvwxyz'"
WORD = re.compile("[A-Za-z]+(?:['’][A-Za-z]+)?")
_ALTERNATIVES = 5
_NAME_ODDS = 1e5  # that an unknown word is meant, if it has a capital inside a sentence
_USER_WEIGHT = 5
_DOMAIN_SHARE = 0.3
_ENDINGS = re.compile("(?:n't|'s|'d|'ll|'re|'ve|'m)$")


class Lexicon:
    """A model's words, for finding the ones near a string."""

    def __init__(self, model: NgramModel) -> None:
        self.model = model
        self.tokens = [token.lower() if WORD.fullmatch(token) else "" for token in model._tokens]
        self.trie = Trie.from_packed(pack_strings(self.tokens))

    def spelt(self, word: str) -> str:
        """Return the model's own token for a lower-case word, which may have capitals."""
        found = self.trie.get(word)
        return word if found < 0 or word in self.model._index else self.model._tokens[found]

    def logprob(self, words: list[str], start: int) -> float:
        """Return log p(words[start:] | words[:start])."""
        tokens = list(map(self.spelt, words))
        return sum(min(0, max(self.model.logprob(tokens[i], tokens[:i]), -30)) for i in range(start, len(tokens)))


def _read(container: Container) -> tuple[Lexicon, Counter[str]]:
    with container.reading():
        slips = zip(unpack_strings(container.arrays["slips"]), container.arrays["slips.count"], strict=True)
        return Lexicon(NgramModel(container, PREFIX)), Counter(dict(slips))


_read_once = cache(_read)


def slip_arrays(counts: Counter[str]) -> dict[str, Any]:
    """Return the counts as the model file holds them."""
    from array import array

    return {"slips": pack_strings(sorted(counts)), "slips.count": array("I", [counts[key] for key in sorted(counts)])}


def words_of(text: str) -> list[str]:
    """Return the text's words in lower case."""
    return WORD.findall(text.lower().replace("’", "'"))


def _cased(word: str, like: str) -> str:
    word = word.replace("'", "’") if "’" in like else word
    return word.upper() if like.isupper() and len(like) > 1 else word.capitalize() if like[:1].isupper() else word


class English:
    """Ranks by p(w | c) p(c). An edit's confidence is its share of that, among the candidates and the word itself."""

    def __init__(self, container: Container, channel: "str | Channel | None") -> None:
        self.container, self.layer, settings = container, container, container.settings
        self.general, self.slips = (_read_once if container.is_bundled else _read)(container)
        self.domain = Lexicon(NgramModel(container, DOMAIN)) if DOMAIN + "order" in settings else None
        with container.reading():
            self.threshold, self.share = float(settings["threshold"]), float(settings.get("share", 0))
            self.unknown, margin = float(settings["unknown_logprob"]), float(settings["margin"])
        self.own_model = self.domain is not None and self.share == 1
        self.lexicons = [self.general] * (not self.own_model) + ([self.domain] if self.domain else [])
        if callable(channel):
            self.channel = channel
        elif channel == "simple" or (channel is None and self.own_model):
            # Chance makes one word likelier than another by more, the more words a model has.
            self.channel = channels.simple(max(len(self.lexicons[0].tokens) / 10, 1))
        else:
            learned = spelling.Slips(self.slips)
            self.channel = lambda written, meant: margin if written == meant else learned(written, meant)

    def document(self, text: str, allowed: bytes | None, threshold: float | None) -> list[Edit]:
        """Return the edits in order."""
        return self.edits(text, allowed, self.threshold if threshold is None else threshold)

    def edits(self, text: str, allowed: bytes | None, threshold: float) -> list[Edit]:
        """Return the edits in order. Each word is judged after the corrected words before it."""
        edits = []
        for spans in _phrases(text):
            words = [text[start:end].lower().replace("’", "'") for start, end in spans]
            for i, (start, end) in enumerate(spans):
                if not _checkable(text, start, end) or (
                    allowed and not all(flags & NO_GAP for flags in allowed[start:end])
                ):
                    continue
                before, after = self._context(text, spans, words, i)
                ranked = self._ranked(words[i], before, after, text[start].isupper() and before != [BOS])
                if ranked and ranked[0][0] >= threshold:
                    right, *others = (_cased(word, text[start:end]) for _, word in ranked[: _ALTERNATIVES + 1])
                    edits.append(Edit(start, end, text[start:end], right, ranked[0][0], "spelling", tuple(others)))
                    words[i] = ranked[0][1]
        return edits

    def candidates(self, text: str, start: int, end: int) -> Iterator[tuple[str, float, float]]:
        """Yield (c, p(w | c), log10 p(c)) for the words within two edits of w = text[start:end]."""
        written = text[start:end].lower().replace("’", "'")
        before = words_of(re.split(r"[^A-Za-z'’\s]", text[max(start - 200, 0) : start])[-1])[-4:]
        after = words_of(re.split(r"[^A-Za-z'’\s]", text[end : end + 200])[0])[:4]
        for word in self._near(written, 2):
            yield _cased(word, text[start:end]), self.channel(written, word), self._prior(before, word, after)

    def adapted(self, texts: list[str], pairs: list[tuple[str, str]]) -> Container:
        """Return the model's container with what the texts and pairs teach."""
        changed: list[tuple[str, str]] = []
        for wrong, right in ((words_of(a), words_of(b)) for a, b in pairs):
            for action, a, a_end, b, b_end in SequenceMatcher(None, wrong, right).get_opcodes():
                changed += zip(wrong[a:a_end], right[b:b_end], strict=False) if action == "replace" else []
        settings = self.container.settings
        arrays = self.container.arrays | slip_arrays(self.slips + spelling.count(changed * _USER_WEIGHT))
        lines = [line for text in [*texts, *(right for _, right in pairs)] for line in re.split(r"[.!?\n]", text)]
        if sentences := list(filter(None, map(words_of, lines))):
            domain = NgramModel.train(sentences, 2, token="word")
            if self.domain is not None:
                domain = NgramModel.mix([domain, self.domain.model], [1, 1])
            own_settings, own_arrays = domain._as_part(DOMAIN)
            settings = settings | own_settings | {"share": self.share or _DOMAIN_SHARE}
            arrays = {name: array for name, array in arrays.items() if not name.startswith(DOMAIN)} | own_arrays
        return Container.build(KIND, settings, arrays)

    @staticmethod
    def _context(text: str, spans: list[tuple[int, int]], words: list[str], i: int) -> tuple[list[str], list[str]]:
        opens = text[max(spans[0][0] - 9, 0) : spans[0][0]].rstrip(" \"'“‘(")[-1:] in ".!?\n" if i < 4 else False
        closes = text[spans[-1][1] : spans[-1][1] + 1] in ".!?\n" if i + 5 > len(words) else False
        return [BOS] * opens + words[max(i - 4, 0) : i], words[i + 1 : i + 5] + [EOS] * closes

    def _near(self, written: str, edits: int) -> list[str]:
        found = {lexicon.tokens[i] for lexicon in self.lexicons for i in lexicon.trie.near(written, ALPHABET, edits)}
        return sorted(found - {written, "", *MARKS})

    def _prior(self, before: list[str], word: str, after: list[str]) -> float:
        total = 0.0
        for lexicon in self.lexicons:
            share = self.share if lexicon is self.domain else 1 - self.share
            if lexicon.trie.get(word) >= 0 or lexicon is self.lexicons[0]:
                total += share * 10 ** lexicon.logprob([*before, word, *after[: lexicon.model.order - 1]], len(before))
        return math.log10(total + 1e-300)

    def _ranked(self, written: str, before: list[str], after: list[str], capital: bool) -> list[tuple[float, str]]:
        """Return (confidence, word), best first. A real word has only the candidates one edit away."""
        stem = _ENDINGS.sub("", written)
        real = any(lexicon.trie.get(w) >= 0 for lexicon in [self.general, *self.lexicons] for w in (written, stem))
        if real and (capital or stem != written):
            return []
        weights = {
            word: self.channel(written, word) * 10 ** self._prior(before, word, after)
            for word in self._near(written, 1 if real else 2)
        }
        own = self.channel(written, written) * 10 ** self._prior(before, written, after)
        if not real:  # one of the many words that <unk> stands for
            own *= 10 ** (self.unknown - 0.3 * len(written)) * (_NAME_ODDS if capital else 1)
        total = own + sum(weights.values())
        return sorted(((weight / total, word) for word, weight in weights.items() if weight > 0), reverse=True)


def _phrases(text: str) -> Iterator[list[tuple[int, int]]]:
    """Yield the offsets of each run of words with nothing but spaces between them."""
    spans: list[tuple[int, int]] = []
    for start, end in scanner().spans(text):
        is_word = WORD.fullmatch(text, start, end)
        if spans and (not is_word or text[spans[-1][1] : start].strip(" \t")):
            yield spans
            spans = []
        if is_word:
            spans.append((start, end))
    if spans:
        yield spans


def _checkable(text: str, start: int, end: int) -> bool:
    """Leave single letters, short acronyms, mixed case, and parts of paths and file names."""
    word, left, right = text[start:end], text[max(start - 1, 0) : start], text[end : end + 1]
    shouted = word.isupper() and (len(word) > 4 or text[max(start - 12, 0) : end + 12].isupper())
    return 1 < len(word) < 40 and (word[1:].islower() or shouted) and not {left, right} & set("/\\@#$_=<>`")
