"""Terms: a user's own list of products, drugs, stations or names, which can be searched by sound."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from zhlm._core.lexicon.term_index import Anchors, Grams
from zhlm.io.checks import MAX_WORD, check_count, check_many, check_text, check_word
from zhlm.io.writing import StrPath
from zhlm.lexicon.folding import folded
from zhlm.lexicon.sounds import sounds, spoken
from zhlm.lexicon.word_lists import read_words
from zhlm.pickling import by_fields, reduced

_COMPARED = 100  # terms that are compared with a query in full
_PER_CHARACTER = 0.1  # taken off what a term shares with the query, so that of equals the shorter are compared
_LEAST_SHARED = 0.2  # of what the best term shares with it
_READ = 20_000  # entries of the index that are read for a query, those of its rarest keys first
_SIGNS = re.compile(r"[^\w\n\ue000-\uf8ff]+|_")  # what `spoken` gives for syllables is of private use
_LETTER = re.compile("[a-z]")


@by_fields
@dataclass(frozen=True, slots=True)
class Match:
    """A term that may have been meant."""

    text: str  # as the list has it
    score: float  # over 0.5, and 1 if only case, width or script differs; each slip takes off its share of the query


class Terms:
    """A list of terms to look up, and for a corrector to correct toward. Immutable.

    words: the terms, the most important first, or the path of a word list.
    """

    def __init__(self, words: "Iterable[str] | StrPath") -> None:
        if isinstance(words, str | os.PathLike):
            words = read_words(words)
        check_many(words, "words")
        for word in (listed := list(words)):
            check_word(word)
        self._words = tuple(dict.fromkeys(map(str.strip, listed)))
        lines = folded("".join(f"{word}\n" for word in self._words))
        self._folded, bare = lines.split("\n")[:-1], _SIGNS.sub("", lines)
        self._grams = Grams(sounds(), self._folded if bare == lines else bare.split("\n")[:-1])
        self._anchors = Anchors(self._grams, self._folded)
        self._lengths = np.fromiter(map(len, self._words), np.int16, len(self._words))

    def lookup(self, text: str, n: int = 5) -> list[Match]:
        """Return up to n terms that `text` may stand for, best first, or none if nothing is near.

        The text may have homophones, swaps and stray, missing or wrong characters. It may be pinyin or initials, in
        whole or in part, and a part of a term.
        """
        check_text(text)
        check_count(n, "n")
        if len(text := text.strip()) > MAX_WORD:
            raise ValueError(f"the query has {len(text):,} characters; the limit is {MAX_WORD:,}. Pass one term.")
        typed = folded(text)
        numbers = self._likely(typed, max(_COMPARED, 2 * n))
        whole = sounds().weight(typed)
        costs = sounds().distances(typed, [self._folded[i] for i in numbers], limit := whole // 2)
        near = [(cost, i) for cost, i in zip(costs, numbers, strict=True) if cost < limit]
        near.sort(key=lambda pair: (pair[0], self._words[pair[1]] != text, len(self._words[pair[1]]), pair[1]))
        return [Match(self._words[i], 1 - cost / whole) for cost, i in near[:n]]

    def _likely(self, typed: str, most: int) -> list[int]:
        """Return the numbers of the terms that share the most keys with the query, rare keys counting for more."""
        has_letters = bool(_LETTER.search(typed))
        spellings = {_SIGNS.sub("", way) for way in (typed, *(spoken(typed) if has_letters else ()))}
        postings, room = list[NDArray[np.int32]](), _READ
        for terms in sorted(self._grams.sharing(sorted(spellings), has_letters), key=len):
            if len(terms) <= room or not postings:
                postings.append(terms[:room])
                room -= len(postings[-1])
        if not postings:
            return []
        # An entry holds its key's rarity, in bits, below its term's number, so that one sort brings both together.
        entries = np.sort(
            np.concatenate([terms << 5 | (len(self) // len(terms) + 1).bit_length() for terms in postings])
        )
        firsts = np.flatnonzero(np.diff(entries >> 5, prepend=-1))
        numbers, shared = entries[firsts] >> 5, np.add.reduceat(entries & 31, firsts)
        kept = np.flatnonzero(shared >= _LEAST_SHARED * shared.max())
        if len(kept) > most:
            kept = kept[np.argpartition(_PER_CHARACTER * self._lengths[numbers[kept]] - shared[kept], most)[:most]]
        return list(numbers[kept].tolist())

    def __len__(self) -> int:
        return len(self._words)

    def __iter__(self) -> Iterator[str]:
        return iter(self._words)

    def __repr__(self) -> str:
        return f"<Terms words={len(self):,}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return reduced(Terms, self._words)

    def scan(self, text: str) -> list[tuple[int, int, str]]:
        """Return the (start, end, term) of each span of the text that is a term, or is a slip or two from one.

        These are mere look-alikes: a `Corrector` with the terms tells which of them are errors.
        """
        check_text(text)
        return [(start, end, self._words[number]) for start, end, number in self._anchors.scan(folded(text))]
