"""Read pinyin as people type it, into a lattice of syllables and of what passes through. Logs are base 10."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

Edge = tuple[int, int, int, int, float]  # start, end, syllable, tone (0 for any) and log p, as the decoder takes them

_LONGEST = len("zhuang")
_FUZZY = [
    ("^([zcs])h", r"\1"),
    ("^([zcs])(?!h)", r"\1h"),
    ("^l", "n"),
    ("^n", "l"),
    ("(?<=[aei]n)g$", ""),
    ("(?<=[aei]n)$", "g"),
]
_FUZZY_SOUND = -1.0
_NO_APOSTROPHE = -1.5  # before a syllable that starts with a vowel, as in tiananmen
_FOREIGN_LETTER = -1.0  # of what passes through, in a run that is only partly pinyin
_WORD = re.compile("[A-Z]?[a-z]{1,12}|(?:[A-Z][a-z]*)+")  # such a run, if it looks like one word, costs half that
_PARTLY = 4  # letters of pinyin that count at the start or end of such a run
_MARKS = {"\u0304": 1, "\u0301": 2, "\u030c": 3, "\u0306": 3, "\u0300": 4}
_LETTER = "A-Za-zÀ-ÖØ-öø-\u0261\u0300-\u036fＡ-Ｚａ-ｚ"
_RUN = rf"[{_LETTER}]+(?:(?<=[lLnN][uU]):[{_LETTER}]*)?"
_ADDRESS = r"[A-Za-z][A-Za-z+]{0,15}://[!-~]+|www\.[!-~]+|[A-Za-z0-9._-]{1,64}@[A-Za-z0-9-]+\.[A-Za-z0-9.-]*[A-Za-z]"
_TOKEN = re.compile(rf"(?:{_ADDRESS})|(?P<run>{_RUN})(?P<digit>[0-5](?![0-9]|[.:][0-9]))?")
_SEPARATORS = re.compile(r"[ \t\u3000\xa0]*|['’‘`-]")
_BLANKS = " \t\u3000\xa0"


class Run(NamedTuple):
    """Letters typed together. Places count its letters, from 0."""

    length: int
    edges: tuple[Edge, ...]
    foreign: tuple[tuple[int, int, str, float], ...]  # (start, end, text, log p) of the parts that may pass through
    fewest: int  # syllables in it, or 0 if it is not all pinyin


class Lattice(NamedTuple):
    """An edge with the syllable -1 - i stands for passing[i]."""

    edges: list[Edge]
    passing: list[str]


def _spellings(syllables: Mapping[str, int], fuzzy: bool) -> dict[str, dict[int, float]]:
    """Return the syllables that each spelling may mean, with their log p."""
    found: dict[str, dict[int, float]] = {}
    for name, syllable in syllables.items():
        forms = {name: 0.0}
        for pattern, replacement in _FUZZY if fuzzy else ():
            forms = {re.sub(pattern, replacement, form): p + _FUZZY_SOUND for form, p in forms.items()} | forms
        for form, logprob in forms.items():
            for spelling in {form, re.sub("^([jqxy])u", r"\1v", form), re.sub("^([ln])ve", r"\1ue", form)}:
                found.setdefault(spelling, {})[syllable] = logprob
    return found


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


class Parser:
    """Immutable, apart from its memory of short runs."""

    def __init__(self, syllables: Mapping[str, int], fuzzy: bool) -> None:
        self._spellings = _spellings(syllables, fuzzy)
        self._remembered = lru_cache(maxsize=4096)(self._run)

    def __call__(self, text: str, kept: frozenset[str]) -> Lattice:
        """Return the text's lattice. Runs of letters that are in `kept`, in lower case, pass through."""
        found = [(match, match["run"]) for match in _TOKEN.finditer(text)]
        typed = [(match, letters) for match, letters in found if letters and letters.lower() not in kept]
        runs = [(match, (self._run if len(t) > 20 else self._remembered)(t)) for match, t in typed]
        runs = [(match, run) for match, run in runs if run.edges]
        count = sum(run.fewest for _, run in runs)
        # Digits are tones if half the syllables have one. Where each syllable stands alone, xian is never xi'an.
        toned = 2 * sum(bool(match["digit"] and run.fewest) for match, run in runs) >= count
        spaced = len(runs) > 1 and all(run.fewest <= 1 for _, run in runs)
        lattice, place, done, after_pinyin = Lattice([], []), 0, 0, False
        for match, run in runs:
            between = text[done : match.start()]
            if between and not (after_pinyin and run.fewest and _SEPARATORS.fullmatch(between)):
                place = _pass(lattice, place, between, after_pinyin, bool(run.fewest))
            digit = match["digit"] if toned and run.fewest else None
            _extend(lattice, place, run, int(digit or 0) % 5, spaced and run.fewest == 1)
            place, done, after_pinyin = place + run.length, match.end("digit" if digit else "run"), bool(run.fewest)
        _pass(lattice, place, text[done:], after_pinyin, False)
        return lattice

    def _run(self, run: str) -> Run:
        letters, tones, offsets = _letters(run)
        size, edges = len(letters), list[Edge]()
        for start in range(size):
            joined = _NO_APOSTROPHE if start and letters[start] in "aoe" else 0.0
            for end in range(start + 1, min(start + _LONGEST, size) + 1):
                if (meant := self._spellings.get(letters[start:end])) and len(
                    marks := [*filter(None, tones[start:end])]
                ) < 2:
                    edges += ((start, end, s, sum(marks), logprob + joined) for s, logprob in meant.items())
        reached, leading = (
            {0: 0},
            {size},
        )  # the fewest syllables up to a place; the places from which the rest is pinyin
        for start, end, *_ in edges:
            if start in reached:
                reached[end] = min(reached[start] + 1, reached.get(end, size))
        for start, end, *_ in reversed(edges):
            if end in leading:
                leading.add(start)
        if size in reached:
            return Run(size, tuple(e for e in edges if e[0] in reached and e[1] in leading), (), reached[size])
        starts = {0, *(place for place in sorted(reached)[-3:] if place >= _PARTLY)}
        ends = {size, *(place for place in sorted(leading)[:3] if place <= size - _PARTLY)}
        foreign = tuple(
            (
                a,
                b,
                run[offsets[a] : offsets[b]],
                _FOREIGN_LETTER * (b - a) / (2 if b - a == size and _WORD.fullmatch(run) else 1),
            )
            for a in sorted(starts)
            for b in sorted(ends)
            if a < b
        )
        useful = (
            e for e in edges if (e[0] in reached and e[1] <= max(starts)) or (e[1] in leading and e[0] >= min(ends))
        )
        return Run(size, tuple(useful), foreign, 0)


def _extend(lattice: Lattice, place: int, run: Run, tone: int, whole: bool) -> None:
    """Add the run's edges. `tone` is that of its last syllable; with `whole`, it is one syllable."""
    edges = [
        (place + start, place + end, syllable, tone if tone and end == run.length else own, logprob)
        for start, end, syllable, own, logprob in run.edges
        if not whole or end - start == run.length
    ]
    for start, end, text, logprob in run.foreign:
        lattice.passing.append(text)
        edges.append((place + start, place + end, -len(lattice.passing), 0, logprob))
    lattice.edges.extend(sorted(edges) if run.foreign else edges)


def _pass(lattice: Lattice, place: int, text: str, after_pinyin: bool, before_pinyin: bool) -> int:
    """Add text that passes through, less the spaces that only set it off from a syllable. Return the place after."""
    text = text.lstrip(_BLANKS) if after_pinyin else text
    if text := text.rstrip(_BLANKS) if before_pinyin else text:
        lattice.passing.append(text)
        lattice.edges.append((place, place + 1, -len(lattice.passing), 0, 0.0))
    return place + bool(text)
