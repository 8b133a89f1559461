"""Corrector and correct."""

import copy
import os
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any

from zhlm.correction import loading
from zhlm.correction.channels import Channel
from zhlm.correction.protection import Rules
from zhlm.correction.results import KINDS, Correction, Edit, Suggestion, apply
from zhlm.correction.zh.terms import IN_DOCUMENT, SAFE, Mended
from zhlm.io.checks import MAX_SPAN, check_choice, check_count, check_many, check_text
from zhlm.io.container import Container, pack_strings, unpack_strings
from zhlm.io.once import once
from zhlm.io.pairs import read_replacements
from zhlm.io.writing import StrPath
from zhlm.lexicon.terms import Terms
from zhlm.lexicon.word_lists import read_words
from zhlm.pickling import reduced

if TYPE_CHECKING:
    from zhlm.lm.model import NgramModel

_SUGGESTIONS = 20


class Corrector:
    """Finds and fixes spelling errors. Immutable.

    model: a saved corrector, a language model (an NgramModel, or its file), or None for the bundled one.
    language: "zh" or "en".
    threshold: the least confidence of an edit; None is the model's own, for sentences and for documents.
    protect: words that are never changed.
    terms: words that are protected, and that Chinese text is corrected toward: a Terms, or what one is made from.
    replacements: fixed {wrong: right} replacements, or a file of two columns.
    channel: "learned", "ocr", "simple", or a function (written, meant) -> p(written | meant).
    second_opinion: the name or folder of a masked language model that finds and judges edits too. It is not saved.
    ignore: kinds of edit to leave out. They are not saved.
    cache: whether the second opinion keeps its results on disk, and reads only the lines that it has not met.
    """

    def __init__(
        self,
        model: "StrPath | NgramModel | None" = None,
        *,
        language: str = "zh",
        threshold: float | None = None,
        protect: Iterable[str] = (),
        terms: "Iterable[str] | StrPath" = (),
        replacements: "Mapping[str, str] | StrPath | None" = None,
        channel: "str | Channel | None" = None,
        second_opinion: "StrPath | None" = None,
        ignore: Iterable[str] = (),
        cache: bool = False,
    ) -> None:
        check_many(protect, "protect")
        check_many(ignore, "ignore")
        for kind in (ignored := tuple(ignore)):
            check_choice(kind, "each kind to ignore", KINDS)
        if threshold is not None and (isinstance(threshold, bool) or not isinstance(threshold, int | float)):
            raise TypeError(f"threshold must be a number, not {type(threshold).__name__}.")
        if threshold is not None and not 0 <= threshold <= 1:
            raise ValueError(f"threshold must be from 0 to 1, not {threshold}.")
        if isinstance(replacements, str | os.PathLike):
            replacements = read_replacements(replacements)
        container = loading.container_of(model, language)
        with container.reading():
            saved, lists = container.part("user.")
            names = "protect", "wrong", "right", "terms"
            words, wrong, right, own_terms = (unpack_strings(lists.get(name, b"")) for name in names)
            own = Rules(words, dict(zip(wrong, right, strict=True)))
            if threshold is None and saved.get("threshold") is not None:
                threshold = float(saved["threshold"])
        rules = Rules([*own.protect, *protect], {**own.replacements, **(replacements or {})})
        opinion = None if second_opinion is None else os.fspath(second_opinion)
        channel = saved.get("channel") if channel is None else channel
        self._start(container, channel, threshold, rules, opinion, ignored, cache, _terms_of(terms, own_terms))

    @property
    def threshold(self) -> float:
        """The least confidence of an edit."""
        return self._engine.threshold if self._threshold is None else self._threshold

    @property
    def language(self) -> str:
        """The language that it corrects, as in `language=`."""
        return loading.language_of(self._container)

    def __call__(self, text: str) -> Correction:
        """Return the text corrected, with its edits."""
        fixed, mended = self._begun(text)
        return self._result(text, fixed, mended, self._engine.edits(mended.text, mended.allowed, self.threshold))

    def document(self, text: str) -> Correction:
        """Return the text corrected as one document, with its edits.

        A spelling that the author uses again and again is taken for a term, and a doubtful edit counts for less in a
        clean document. Confidences hold at the document's own error rate, so the default threshold is another.
        """
        fixed, mended = self._begun(text, IN_DOCUMENT)
        return self._result(text, fixed, mended, self._engine.document(mended.text, mended.allowed, self._threshold))

    def _begun(self, text: str, shift: float = 0.0) -> tuple[list[Edit], Mended]:
        """Return the fixed replacements, and what the engine is to read: the text with the user's terms mended."""
        check_text(text)
        fixed, allowed = self._rules(text)
        return fixed, self._mender(text, allowed, self._threshold, shift) if self._mender else Mended(text, allowed, [])

    def _result(self, text: str, fixed: list[Edit], mended: Mended, found: list[Edit]) -> Correction:
        edits = mended.with_later(found)
        if fixed:
            edits = sorted(edits + fixed, key=lambda edit: (edit.start, edit.end))
        if self._ignore:
            edits = [edit for edit in edits if edit.kind not in self._ignore]
        return Correction(text, apply(text, edits) if edits else text, edits)

    def batch(self, texts: Iterable[str], threads: int | None = None) -> list[Correction]:
        """Return each text's correction, on `threads` threads (default: one for each core)."""
        check_many(texts, "texts")
        begun = [(text, *self._begun(text)) for text in texts]
        read, masks = [mended.text for *_, mended in begun], [mended.allowed for *_, mended in begun]
        edits = self._engine.many(read, masks, self.threshold, threads)
        return [self._result(*own, found) for own, found in zip(begun, edits, strict=True)]

    def is_safe(self, edit: Edit) -> bool:
        """Return whether an edit that `document` gave is nearly always right, so that it may be made unseen."""
        if edit.kind == "term":
            return edit.confidence >= SAFE
        return edit.kind == "replacement" or self._engine.is_safe(edit)

    def suggest(self, text: str, start: int, end: int) -> list[Suggestion]:
        """Return up to 20 replacements for text[start:end], by falling p(w | c) p(c)."""
        check_text(text)
        check_count(start, "start", least=0, most=len(text))
        check_count(end, "end", least=start, most=min(len(text), start + MAX_SPAN))
        found = [
            Suggestion(meant, channel, 10 ** min(logprob, 0))
            for meant, channel, logprob in self._engine.candidates(text, start, end)
            if channel > 0 and meant != text[start:end]
        ]
        return sorted(found, key=lambda s: (-s.channel * s.prior, s.text))[:_SUGGESTIONS]

    def adapt(self, texts: Iterable[str] = (), pairs: Iterable[tuple[str, str]] = ()) -> "Corrector":
        """Return a new corrector that also knows the language of `texts` and the habits in (wrong, right) `pairs`."""
        check_many(texts, "texts")
        check_many(pairs, "pairs")
        texts, listed = list(texts), []
        for pair in pairs:
            check_many(pair, "each pair")
            if len(both := tuple(pair)) != 2:
                raise ValueError(f"each pair must be (wrong, right), not {len(both)} items.")
            listed.append(pair := (both[0], both[1]))
        for text in [*texts, *(side for pair in listed for side in pair)]:
            check_text(text, "each text")
        return self._of(self._engine.adapted(texts, listed), *self._settings())

    def save(self, path: StrPath) -> None:
        """Write atomically what it has learned, its threshold, channel, protected words, terms and replacements."""
        if callable(self._channel):
            raise ValueError("a channel that is a function cannot be saved. Save without it, and pass it when loading.")
        fixed = self._rules.replacements
        lists: dict[str, Iterable[str]] = {
            "user.protect": self._rules.protect,
            "user.wrong": fixed,
            "user.right": fixed.values(),
        }
        lists["user.terms"] = self._terms or ()
        settings = {"user.threshold": self._threshold, "user.channel": self._channel}
        self._engine.overlay.changed(settings, {name: pack_strings(words) for name, words in lists.items()}).save(path)

    def __repr__(self) -> str:
        return f"<Corrector {self._container.name} threshold={self.threshold}>"

    def __reduce__(self) -> tuple[Any, ...]:
        container = self._container if self._container.is_bundled else self._engine.overlay
        return reduced(type(self), container, *self._settings())

    def _settings(self) -> tuple[Any, ...]:
        """Return the arguments of `_start` that follow the container."""
        return self._channel, self._threshold, self._rules, self._opinion, self._ignore, self._cache, self._terms

    @classmethod
    def _of(cls, *state: Any) -> "Corrector":
        corrector = cls.__new__(cls)
        corrector._start(*state)
        return corrector

    def _start(
        self,
        container: Container,
        channel: "str | Channel | None",
        threshold: float | None,
        rules: Rules,
        opinion: str | None,
        ignore: tuple[str, ...] = (),
        cache: bool = False,
        terms: Terms | None = None,
    ) -> None:
        self._ignore, self._cache, self._terms = ignore, cache, terms
        self._container, self._channel, self._threshold, self._rules = container, channel, threshold, rules
        self._opinion, self._engine = opinion, loading.engine_of(container, channel, opinion, cache)
        self._mender = loading.mender_of(terms, self._engine, ignore) if terms else None


def _terms_of(given: "Iterable[str] | StrPath", saved: list[str]) -> Terms | None:
    """Return the terms of a saved corrector with the caller's, or None if there are none."""
    if isinstance(given, str | os.PathLike):
        given = read_words(given)
    check_many(given, "terms")
    if isinstance(given, Terms) and not saved:
        return given
    return Terms(words) if (words := [*saved, *given]) else None


def for_editing(corrector: Corrector) -> Callable[[str], Correction]:
    """Return `corrector.document` for one document that is corrected again after each small change."""
    own = copy.copy(corrector)
    own._engine = loading.for_editing(corrector._engine)
    return own.document


@once
def _default() -> Corrector:
    return Corrector()


def correct(text: str) -> Correction:
    """Return the text corrected by the bundled Chinese model, with its edits."""
    return _default()(text)
