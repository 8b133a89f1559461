"""Read a run of letters as syllables, as a foreign word, or as some of each. Logs are base 10."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple
from unicodedata import normalize

from zhlm.pinyin.model import Model
from zhlm.pinyin.spellings import RHOTIC, Spellings, spellings, with_slips

Edge = tuple[int, int, int, int, float]  # start, end, syllable, tone (0 for any) and log p, as the decoder takes them
Foreign = tuple[int, int, str, float]  # start, end, text and log p of letters that may pass through

_LONGEST = len("zhuang")
_NO_APOSTROPHE = -0.3  # before a syllable that starts with a vowel, as in tiananmen: half of them are left out
_FOREIGN_LETTER = -1.0  # of what passes through, in a run that is only partly pinyin
_WORD = re.compile("[A-Z]?[a-z]{1,12}|(?:[A-Z][a-z]*)+")  # such a run, if it looks like one word, costs half that
_UNLISTED_LETTER = -1.5  # of an unknown word that is also pinyin with a slip
_PARTLY = 4  # letters of pinyin that count at the start or end of such a run
_CAPITALIZED = re.compile("[A-Z][a-z]{2,}|[A-Z]{2,}|[A-Z](?![a-z])")
_ENGLISH = 2.5  # for an English word that spells no Chinese word; held-out pinyin then stays pinyin
_CAPITAL = 0.5  # more if it has one, among pinyin that has none
_PHRASE = 0.3  # how much likelier than alone a word must be after another, for the two to be an English phrase
_MARKS = {"\u0304": 1, "\u0301": 2, "\u030c": 3, "\u0306": 3, "\u0300": 4}


class Run(NamedTuple):
    """Letters typed together. Places count its letters, from 0."""

    length: int
    edges: tuple[Edge, ...]
    foreign: tuple[Foreign, ...]
    fewest: int  # syllables in it, or 0 if it is not all pinyin


def _letters(run: str) -> tuple[str, list[int], list[int]]:
    """Return the run in a to z, the tone marked on each letter, and where each starts and the last ends."""
    letters, tones, offsets = list[str](), list[int](), []
    for offset, character in enumerate(run):
        for part in normalize("NFKD", character).lower():
            if letters and part in _MARKS:
                tones[-1] = _MARKS[part]
            elif letters[-1:] == ["u"] and part in "\u0308:":
                letters[-1] = "v"
            else:
                letters.append({"ɑ": "a", "ɡ": "g"}.get(part, part))
                tones.append(0)
                offsets.append(offset)
    return "".join(letters), tones, [*offsets, len(run)]


def _edges(letters: str, tones: list[int], known: Spellings) -> list[Edge]:
    """Return every syllable that some of the letters spell, in order."""
    edges = list[Edge]()
    for start in range(len(letters)):
        joined = _NO_APOSTROPHE if start and letters[start] in "aoe" else 0.0
        for end in range(start + 1, min(start + _LONGEST, len(letters)) + 1):
            if (meant := known.get(letters[start:end])) and len(marks := [*filter(None, tones[start:end])]) < 2:
                edges += ((start, end, s, sum(marks), p + joined) for s, p in meant.items())
    return [edge for edge in edges if edge[2] != RHOTIC or edge[0] > 1 or letters == "r"]


def _reach(steps: Sequence[Edge | Foreign], size: int) -> tuple[dict[int, int], set[int]]:
    """Return the fewest steps to each place that they reach, and the places from which they lead to the end."""
    reached, leading = {0: 0}, {size}
    for step in steps:
        if step[0] in reached:
            reached[step[1]] = min(reached[step[0]] + 1, reached.get(step[1], size))
    for step in reversed(steps):
        if step[1] in leading:
            leading.add(step[0])
    return reached, leading


def _rests(edges: Sequence[Edge], size: int) -> Iterable[tuple[int, int]]:
    """Return the spans that may be left when pinyin is taken off both ends of a run."""
    reached, leading = _reach(edges, size)
    starts = {0, *(place for place in sorted(reached)[-3:] if place >= _PARTLY)}
    ends = {size, *(place for place in sorted(leading)[:3] if place <= size - _PARTLY)}
    return [(start, end) for start in starts for end in ends if start < end]


class Reader:
    """Immutable."""

    def __init__(self, model: Model, fuzzy: bool) -> None:
        self._right = spellings(model.readings.syllables, fuzzy)
        self._slipped, self._english, self._homographs = with_slips(self._right), model.english, model.homographs

    def __call__(self, run: str, cased: bool) -> Run:
        """Return the run's readings. Slips are tried where it is not pinyin as it stands.

        cased: whether the pinyin around it is in lower case, so that capitals mark a foreign word.
        """
        letters, tones, offsets = _letters(run)
        size, edges = len(letters), _edges(letters, tones, self._right)
        fewest, spans = _reach(edges, size)[0].get(size, 0), dict[tuple[int, int], float]()
        if not fewest:
            rests, edges = _rests(edges, size), _edges(letters, tones, self._slipped)
            fewest = _reach(edges, size)[0].get(size, 0)
            fewest -= fewest > 1 and any(edge[1:3] == (size, RHOTIC) for edge in edges)  # an r is no syllable
            letter = _UNLISTED_LETTER if fewest else _FOREIGN_LETTER
            spans = {
                (a, b): letter * (b - a) for a, b in (*rests, *_rests(edges, size)) if not fewest or (a, b) in rests
            }
            spans[0, size] /= 2 if not fewest and _WORD.fullmatch(run) else 1
        for start, end, logprob in self._words(run, cased) if run.isascii() and len(run) == size else ():
            spans[start, end] = max(logprob, spans.get((start, end), logprob))
        foreign = [(a, b, run[offsets[a] : offsets[b]], logprob) for (a, b), logprob in spans.items()]
        reached, leading = _reach(sorted([*edges, *foreign], key=lambda step: step[0]), size)
        return Run(
            size,
            tuple(edge for edge in edges if edge[0] in reached and edge[1] in leading),
            tuple(span for span in foreign if span[0] in reached and span[1] in leading),
            fewest,
        )

    def _words(self, run: str, cased: bool) -> Iterator[tuple[int, int, float]]:
        """Yield the span and log p of the run if it is an English word, and of those that capitals mark in it."""
        marked = [match.span() for match in _CAPITALIZED.finditer(run)] if cased else []
        for start, end in [(0, len(run)), *marked]:
            word, capital = run[start:end], (start, end) in marked
            if capital and word.isupper():
                yield start, end, 0.0
            elif (word := word.lower()) in self._english.storage.index:
                bonus = 0.0 if word in self._homographs else _ENGLISH + _CAPITAL * capital
                yield start, end, self._english.logprob(word) + bonus

    def phrase(self, first: str, second: str) -> bool:
        """Return whether English often has the one word after the other."""
        english, first, second = self._english, first.lower(), second.lower()
        known = first in english.storage.index and second in english.storage.index
        return known and english.logprob(second, [first]) > english.logprob(second) + _PHRASE
