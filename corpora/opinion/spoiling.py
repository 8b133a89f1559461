"""Sentences with several made errors each, and where those lie: what the detector learns from."""

import random
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from corpora.corrector.typos import Error, Typist, kind_of
from zhlm.correction.neural.features import gain_of
from zhlm.lm.model import NgramModel

SHARES = {"substitute": 36, "word": 11, "de": 3, "double": 2, "extra": 20, "missing": 24, "swap": 4}
SPACING = 19  # characters for each error
CLEAN = 0.12  # of the sentences have none
_TRIES = 3
_APART = 5  # characters between two errors


class Spoilt(NamedTuple):
    """A sentence, and its errors as spans with what was meant."""

    text: str
    errors: list[tuple[int, int, str]]

    def faults(self) -> Iterator[tuple[int, str]]:
        """Yield the offset of each character that is at fault, with the detector's name for that."""
        for start, end, right in self.errors:
            kind = kind_of(self.text, start, end, right)
            if kind in ("missing", "swap"):
                yield start, kind
            elif kind in ("extra", "double"):
                yield from ((offset, "stray") for offset in range(start, end))
            else:
                yield from ((i, "wrong") for i, meant in enumerate(right, start) if meant != self.text[i])


def _error(meant: str, kind: str, typist: Typist, prior: NgramModel) -> Error | None:
    """Of several substitutions take the one that reads best, since an input method offers plausible ones."""
    tries = _TRIES if kind in ("substitute", "word") else 1
    errors = filter(None, [typist.error(meant, kind) for _ in range(tries)])
    return max(errors, key=lambda error: gain_of(meant, error[0], error[1], error[2], prior), default=None)


def spoilt(sentences: Iterable[str], typist: Typist, prior: NgramModel) -> Iterator[Spoilt]:
    """Yield each sentence with errors made in it."""
    chance = random.Random(0)
    for meant in sentences:
        count = 0 if chance.random() < CLEAN else int(len(meant) / SPACING + chance.random()) or 1
        made: list[Error] = []
        for kind in chance.choices(list(SHARES), list(SHARES.values()), k=4 * count):
            error = _error(meant, kind, typist, prior) if len(made) < count else None
            if error and all(error[0] >= end + _APART or start >= error[1] + _APART for start, end, _ in made):
                made.append(error)
        text, errors, done = "", [], 0
        for start, end, written in sorted(made):
            text += meant[done:start]
            errors.append((len(text), len(text) + len(written), meant[start:end]))
            text, done = text + written, end
        yield Spoilt(text + meant[done:], errors)
