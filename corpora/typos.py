"""Make errors in correct text, of the kinds that the real pairs have few of or none."""

import random
from collections.abc import Callable
from functools import cache

from corpora.likeness import is_han
from zhlm.correction.zh.model import Model
from zhlm.segmentation.segmenter import Segmenter

Maker = Callable[[str, int], str]  # the text, with an error made at that index
_SLIPS = "的了是在和有与对于为也都就着地"  # little words are the likeliest to be left over or left out


class Typist:
    """Makes seeded errors."""

    def __init__(self, model: Model, seed: int) -> None:
        self.random, self.model = random.Random(seed), model
        self.tokens, self.index = model.characters._tokens, model.characters._index
        self.segmenter = Segmenter()
        self._written_for = cache(self._confusions)

    def spoil(self, text: str, kind: str) -> tuple[str, int] | None:
        """Return the text with one error of that kind and its index, if one could be made."""
        make: Maker = getattr(self, f"_{kind}")
        for _ in range(8):
            i = self.random.randrange(len(text))
            if all(is_han(c) and c in self.index for c in text[i : i + 2].ljust(2)) and (made := make(text, i)) != text:
                return made, next(j for j, (a, b) in enumerate(zip(made + " ", text + "\n", strict=False)) if a != b)
        return None

    def _confusions(self, meant: int) -> tuple[list[str], list[float]]:
        table = self.model.confusions
        entries = (table.right == meant).nonzero()[0]
        wrong = table.first.searchsorted(entries, "right") - 1
        return [self.tokens[i] for i in wrong], (10 ** (0.8 * table.entries[entries, 2])).tolist()

    def _substitute(self, text: str, i: int) -> str:
        options, weights = self._written_for(self.index[text[i]])
        return text[:i] + self.random.choices(options, weights)[0] + text[i + 1 :] if options else text

    def _word(self, text: str, i: int) -> str:
        options = self.model.homophones(self.index[text[i]], self.index[text[i + 1]])
        return text[:i] + self.random.choice(options) + text[i + 2 :] if text[i : i + 2] in options else text

    def _extra(self, text: str, i: int) -> str:
        """Add a double, a little word, a character that often follows, or one from elsewhere in the text."""
        kind = self.random.randrange(4)
        if kind == 2:
            options = "".join(token for token, _ in self.model.characters.predict(text[i], 4) if is_han(token))
        else:
            options = text[i] if kind == 0 else _SLIPS if kind == 1 else "".join(filter(is_han, text))
        return text[: i + 1] + self.random.choice(options or _SLIPS) + text[i + 1 :]

    def _missing(self, text: str, i: int) -> str:
        return text[:i] + text[i + 1 :]

    def _swap(self, text: str, i: int) -> str:
        return text[:i] + text[i + 1] + text[i] + text[i + 2 :]

    def _de(self, text: str, i: int) -> str:
        particles = [start for start, end in self.segmenter.spans(text) if text[start:end] in ("地", "得")]
        j = particles[i % len(particles)] if particles else -1
        return text[:j] + "的" + text[j + 1 :] if particles else text
