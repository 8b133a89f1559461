"""Which characters are written for which: by sound, by shape, and by the training pairs. Logs are natural."""

import lzma
from collections.abc import Mapping
from typing import Any

import numpy as np

from zhlm.correction.zh.confusions import LOOK_ALIKE, ONE_LETTER, POLYPHONE, TWO_LETTERS
from zhlm.io.container import unpack_strings

SHAPES = 16  # a pair's likeness is one byte: its class of sound times this, plus its likeness of shape
_TRUST = 0.5  # errors that the rate of a pair's likeness is worth


def unpack_likeness(arrays: Mapping[str, Any]) -> tuple[str, Any]:
    """Return the characters, and the likeness of each pair of them."""
    characters = "".join(unpack_strings(arrays["characters"]))
    return characters, np.frombuffer(lzma.decompress(arrays["likeness"]), np.uint8).reshape(len(characters), -1)


class Confusions:
    """Characters are known by their columns in a reader's tables, and pairs are indexed [written, meant]."""

    def __init__(self, characters: str, likeness: Any, counts: Mapping[str, Any]) -> None:
        self.characters, self.likeness = characters, likeness
        self.columns = {character: i for i, character in enumerate(characters)}
        self.exposure = np.asarray(counts["exposure"])  # how often each character was meant
        self._rates = np.asarray(counts["rates"])  # p(written | meant) for each likeness
        self.frequency = np.log((self.exposure + 1) / self.exposure.sum())
        self._errors = np.zeros(likeness.shape, np.uint8)
        written, meant, times = np.asarray(counts["errors"]).reshape(-1, 3).T
        self._errors[written, meant] = np.minimum(times, 255)
        self.error_rate = np.log((np.bincount(written, times, len(characters)) + 0.1) / (self.exposure + 20))

    def channel(self, written: Any, meant: Any = slice(None)) -> Any:
        """Return log p(written | meant): the pair's own rate, drawn towards that of its likeness."""
        chances = self.exposure[meant] + _TRUST / self._rates[self.likeness[written, meant]]
        return np.log((self._errors[written, meant] + np.float32(_TRUST)) / chances)

    def times(self, written: Any, meant: Any) -> Any:
        """Return how often each was written for the other in the training pairs."""
        return self._errors[written, meant]

    def kind(self, written: int, meant: int) -> str:
        """Return the kind of edit."""
        sound, shape = divmod(int(self.likeness[written, meant]), SHAPES)
        if {self.characters[written], self.characters[meant]} <= set("的地得"):
            return "de"
        if sound <= POLYPHONE:
            return "homophone"
        if sound <= ONE_LETTER and shape < int(LOOK_ALIKE * SHAPES):
            return "near-sound"
        return "shape" if shape else "near-sound" if sound == TWO_LETTERS else "other"
