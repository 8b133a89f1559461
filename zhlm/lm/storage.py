"""What a language model is made of, for the parts of zhlm that are built on one."""

import math
from collections.abc import Callable, Iterable
from itertools import chain, islice
from operator import methodcaller
from typing import TYPE_CHECKING, Any

from zhlm._core.lm.store import Encoder, Store
from zhlm.io.checks import check_choice, check_many
from zhlm.io.container import Container, prefixed, unpack_strings
from zhlm.io.once import once_property
from zhlm.lm.marks import MARKS, UNK_ID
from zhlm.text.characters import scanner
from zhlm.text.radicals import as_characters
from zhlm.text.tokens import TOKEN_KINDS, splitter

if TYPE_CHECKING:
    from zhlm.lm.tables import Level

KIND = "language model"
PREFIX = "lm."  # of the language model inside a segmenter or corrector
_RADICALS = range(0x2E80, 0x2FE0), range(0xF900, 0xFB00), range(0x2F800, 0x2FA20)  # and compatibility ideographs


class Storage:
    """The settings, arrays, store and vocabulary of one model. An NgramModel keeps its own in `storage`."""

    def __init__(self, container: Container, prefix: str = "") -> None:
        self.container, self.prefix = container, prefix
        self.settings, self.arrays = container.part(prefix)
        with container.reading():
            floor = float(self.settings["floor"]) if "floor" in self.settings else None
            self.store = Store(self.arrays, self.settings["order"], floor, not container.trusted)
            check_choice(self.settings["token"], "token", TOKEN_KINDS)
            if bytes(self.arrays["vocabulary"]).count(b"\xff") != self.store.size:
                raise ValueError("the vocabulary has the wrong size")
            if "counts" in self.arrays and len(self.arrays["counts"]) != self.store.size:
                raise ValueError("the counts have the wrong size")

    @once_property
    def tokens(self) -> list[str]:
        """The token of each id."""
        with self.container.reading():
            tokens = unpack_strings(self.arrays["vocabulary"])
            if tuple(tokens[: len(MARKS)]) != MARKS:
                raise ValueError("the vocabulary lacks the sentence marks")
        return tokens

    @once_property
    def index(self) -> dict[str, int]:
        """The id of each token. In a model of folded text, one that is spelt with radicals has its characters' id."""
        index = {token: i for i, token in enumerate(self.tokens)}
        if self.settings.get("folded"):
            index |= {old: index[new] for old in index if (new := as_characters(old)) != old and new in index}
        return index

    @once_property
    def radicals(self) -> dict[int, int]:
        """The character that each radical is read as, unless the model has learned the radical itself."""
        written = "".join(map(chr, chain(*_RADICALS)))
        learned = set(bytes(self.arrays["vocabulary"]).decode("utf-8", "ignore"))
        pairs = zip(written, as_characters(written), strict=True)
        return {ord(old): ord(new) for old, new in pairs if old != new and old not in learned}

    @once_property
    def split(self) -> Callable[[Any], list[str]]:
        """What turns a sentence, a str or tokens, into tokens."""
        return splitter(self.settings["token"], known=self.index)

    @once_property
    def missing(self) -> Callable[[str], int]:
        """What gives the id of a token outside the index, once its radicals are read or it is folded."""
        index, folded = self.index, self.settings.get("folded")
        read = scanner().symbols if folded else methodcaller("translate", self.radicals)
        return lambda token: index.get(read(token), UNK_ID)

    def id(self, token: str) -> int:
        """Return the token's id, or that of <unk>."""
        if not isinstance(token, str):
            raise TypeError(f"tokens must be str, not {type(token).__name__}.")
        return self.index[token] if token in self.index else self.missing(token)

    def encoder(self) -> Encoder:
        """Return an empty buffer of sentences as this model's ids."""
        return Encoder(self.index, self.split, self.missing)

    def evaluate(self, sentences: Iterable[Iterable[str]]) -> tuple[float, float]:
        """Return the perplexity, and the share of tokens that are unknown."""
        check_many(sentences, "sentences")
        total, events, words, unknown = 0.0, 0, 0, 0
        encoder, remaining = self.encoder(), iter(sentences)
        while count := len([encoder.add(sentence) for sentence in islice(remaining, 1000)]):
            total += math.fsum(encoder.sentence_scores(self.store))
            events, words = events + encoder.size - count, words + encoder.size - 2 * count
            unknown += memoryview(encoder.take()).cast("i").tolist().count(UNK_ID)
        if not events:
            raise ValueError("there are no sentences to measure.")
        return 10 ** (-total / events) if total / events > -300 else math.inf, unknown / max(words, 1)

    def require_backoff(self, action: str) -> None:
        """Raise unless the model backs off, without which it cannot be `action`."""
        if "floor" in self.settings and self.store.order > 1:
            raise ValueError(
                f"a model with {self.settings.get('smoothing')} smoothing never backs off to shorter n-grams, "
                f"so it cannot be {action}. Train with smoothing='kneser-ney'."
            )

    def levels(self, action: str) -> list["Level"]:
        """Return the n-grams of each order, so that the model can be `action`."""
        from zhlm.lm import tables

        self.require_backoff(action)
        return tables.unpack(self.arrays, self.store.order)

    def rebuilt(self, levels: list["Level"], *, quantize: bool = False) -> Container:
        """Return the container of a model with this vocabulary and these n-grams."""
        from zhlm.lm import tables

        kept: dict[str, Any] = {name: self.arrays[name] for name in ("vocabulary", "counts") if name in self.arrays}
        return Container.build(KIND, self.settings, {**tables.pack(levels, quantize=quantize), **kept})

    def as_part(self, prefix: str = PREFIX) -> tuple[dict[str, Any], dict[str, Any]]:
        """Return the settings and arrays that put this model inside another container."""
        return prefixed(prefix, self.settings), prefixed(prefix, self.arrays)
