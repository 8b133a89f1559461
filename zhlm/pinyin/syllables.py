"""Read pinyin as people type it, into a lattice of syllables and of what passes through. Logs are base 10."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from zhlm.pinyin.runs import Edge, Reader, Run
from zhlm.pinyin.spellings import RHOTIC

_LETTER = "A-Za-zÀ-ÖØ-öø-\u0261\u0300-\u036fＡ-Ｚａ-ｚ"
_RUN = rf"[{_LETTER}]+(?:(?<=[lLnN][uU]):[{_LETTER}]*)?"
_ADDRESS = r"[A-Za-z][A-Za-z+]{0,15}://[!-~]+|www\.[!-~]+|[A-Za-z0-9._-]{1,64}@[A-Za-z0-9-]+\.[A-Za-z0-9.-]*[A-Za-z]"
_TOKEN = re.compile(rf"(?:{_ADDRESS})|(?P<run>{_RUN})(?P<digit>[0-5](?![0-9]|[.:][0-9]))?")
_JOINERS = frozenset("'’‘`-")
_BLANKS = " \u3000\xa0"
_LOWER_CASE = re.compile("(?<![A-Za-z])[a-z]")
_REMEMBERED = 20  # letters in the longest run whose reading is kept
_IN_PHRASE = 1.0  # for a word of an English phrase; the Chinese models seldom saw two foreign words in a row
_NO_TONE = -2.0  # of a foreign word with a digit that looks like a tone


class Lattice(NamedTuple):
    """An edge with the syllable -1 - i stands for passing[i]."""

    edges: list[Edge]
    passing: list[str]


class Piece(NamedTuple):
    """A run of letters, or other text, after the blanks that set it off."""

    blanks: str
    run: Run


def _passing(text: str) -> Iterator[Piece]:
    if core := text.strip(_BLANKS):
        yield Piece(text[: len(text) - len(text.lstrip(_BLANKS))], Run(1, (), ((0, 1, core, 0.0),), 0))


def _trailing(text: str) -> str:
    return text[len(text.rstrip(_BLANKS)) :]


def _toned(run: Run, digit: str) -> Run:
    """Return the run with the digit as the tone of its last syllable, which may have an r after it."""
    last = min((start for start, end, s, *_ in run.edges if s == RHOTIC and end == run.length), default=run.length)
    edges = ((a, b, s, int(digit) % 5 if b >= last and s != RHOTIC else tone, p) for a, b, s, tone, p in run.edges)
    foreign = ((a, b, t + digit, p + _NO_TONE) if b == run.length else (a, b, t, p) for a, b, t, p in run.foreign)
    return run._replace(edges=tuple(edges), foreign=tuple(foreign))


def _single(run: Run) -> Run:
    """Return the run as one syllable, unless it has an r too."""
    if len(run.edges) == 1 or not (edges := tuple(e for e in run.edges if e[1] - e[0] == run.length)):
        return run
    whole = tuple(span for span in run.foreign if span[1] - span[0] == run.length)
    return run if any(edge[2] == RHOTIC for edge in run.edges) else Run(run.length, edges, whole, 1)


def _lattice(pieces: list[Piece], trailing: str) -> Lattice:
    """Join the pieces. Blanks stay only between texts that pass through.

    So two places lie between pieces: `passed` for the paths that end in such text, and `spelt` for the others.
    """
    lattice, place, passed, spelt = Lattice([], []), 0, [0], list[int]()
    for number, (blanks, run) in enumerate(pieces, 1):
        last = number == len(pieces)
        end = place + run.length
        foreign_end = end if last or not run.edges else end + 1
        for a, b, syllable, tone, logprob in run.edges:
            for start in [place + a] if a else passed + spelt:
                lattice.edges.append((start, place + b, syllable, tone, logprob))
        for a, b, text, logprob in run.foreign:
            for start in [place + a] if a else passed + spelt:
                lattice.passing.append(blanks * (start in passed) + text + trailing * (last and b == run.length))
                lattice.edges.append(
                    (start, foreign_end if b == run.length else place + b, -len(lattice.passing), 0, logprob)
                )
        spelt = [end] * any(edge[1] == run.length for edge in run.edges)
        passed = [foreign_end] * any(span[1] == run.length for span in run.foreign)
        place = max(passed + spelt)
    lattice.edges.sort()
    return lattice


class Parser:
    """Immutable, apart from its memory of short runs."""

    def __init__(self, reader: Reader) -> None:
        self._read, self._remembered = reader, lru_cache(maxsize=4096)(reader)

    def __call__(self, text: str, kept: frozenset[str]) -> Lattice:
        """Return the text's lattice. Runs of letters that are in `kept`, in lower case, pass through."""
        if not (runs := list(self._runs(text, kept))):
            return Lattice([(0, 1, -1, 0, 0.0)], [text]) if text else Lattice([], [])
        # Digits are tones if half the syllables have one. Where each syllable stands alone, xian is never xi'an.
        counted = [(match, run) for match, run in runs if not run.foreign or run.fewest == 1 or match["digit"]]
        toned = 2 * sum(bool(m["digit"] and run.fewest) for m, run in counted) >= sum(r.fewest for _, r in counted)
        spaced = len(runs) > 1 and all(run.fewest <= 1 for _, run in counted)
        pieces, done = list[Piece](), 0
        for match, run in runs:
            between, done = text[done : match.start()], match.end("run")
            if between in _JOINERS and run.fewest and pieces and pieces[-1].run.fewest:
                between, run = "", run._replace(foreign=())
                pieces[-1] = Piece(pieces[-1].blanks, pieces[-1].run._replace(foreign=()))
            alone = run.fewest == 1 and spaced
            if match["digit"] and run.fewest and (toned or (alone and not text[done + 1 : done + 2].isalpha())):
                run, done = _toned(run, match["digit"]), done + 1
            pieces += [*_passing(between), Piece(_trailing(between), _single(run) if alone else run)]
        return _lattice([*pieces, *_passing(text[done:])], _trailing(text[done:]))

    def _runs(self, text: str, kept: frozenset[str]) -> list[tuple[re.Match[str], Run]]:
        """Return the runs that may hold pinyin, each as its foreign neighbours make it seem.

        The e of e-mail is no pinyin, and the you of "thank you" is unlikely to be.
        """
        cased = bool(_LOWER_CASE.search(text))
        found = [match for match in _TOKEN.finditer(text) if match["run"]]
        runs = [(self._read if len(m["run"]) > _REMEMBERED else self._remembered)(m["run"], cased) for m in found]
        foreign = [not run.fewest for run in runs]
        onward = list(pairwise(range(len(runs)))) if any(foreign) else []
        for known, i in [*onward, *((b, a) for a, b in reversed(onward))]:
            if foreign[known] and not foreign[i] and runs[i].foreign:
                first, second = found[min(known, i)], found[max(known, i)]
                between = text[first.end("run") : second.start()]
                if between in _JOINERS:
                    foreign[i], runs[i] = True, runs[i]._replace(edges=())
                elif between == " " and self._read.phrase(first["run"], second["run"]):
                    whole = (0, runs[i].length, found[i]["run"], _IN_PHRASE)
                    foreign[i], runs[i] = True, runs[i]._replace(foreign=(whole,))
        return [(m, run) for m, run in zip(found, runs, strict=True) if run.edges and m["run"].lower() not in kept]
