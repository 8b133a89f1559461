"""The bundled readings of characters and words. A reading is a string with a character for each syllable."""

import math
from collections.abc import Iterator
from itertools import islice, product

from zhlm.io.container import Container, bundled, unpack_strings
from zhlm.io.once import once

KIND = "readings"
FIRST_SYLLABLE = 0x100  # the code point that stands for the first syllable
STEPS = 20  # of a stored cost, in each unit of log10
_GUESSES = 64  # readings of a word that no list has


class Readings:
    """Syllables are without tones, and write ü as v. Logs are base 10."""

    def __init__(self, container: Container) -> None:
        container.require(KIND)
        arrays, self.settings = container.arrays, container.settings
        with container.reading():
            self.syllables = {name: i for i, name in enumerate(unpack_strings(arrays["syllables"]), FIRST_SYLLABLE)}
            self.tones = arrays["tones"]  # by code point: a bit for each usual tone, and above those for each rare one
            # Each character's readings as a word alone, with their log p. The first is its usual one in longer words.
            self.characters: dict[str, dict[str, float]] = {}
            for code, syllable, cost in zip(
                *(arrays[f"characters.{n}"] for n in ("code", "syllable", "cost")), strict=True
            ):
                self.characters.setdefault(chr(code), {})[chr(syllable)] = -cost / STEPS
            self.usual = {ord(character): next(iter(own)) for character, own in self.characters.items()}
            # The words that are not just read as their characters usually are.
            self.words: dict[str, list[str]] = {}
            for word, reading in zip(
                unpack_strings(arrays["words"]), unpack_strings(arrays["words.reading"]), strict=True
            ):
                self.words.setdefault(word, []).append(reading)
            # Words of the dictionaries that the word model may lack, and the cost of each.
            self.more, self.costs = unpack_strings(arrays["more"]), arrays["more.cost"]
            if len(self.more) != len(self.costs):
                raise ValueError("the costs have the wrong size")
            # Words that people type more often than the corpus has them, and what each gains.
            self.typed, self.gains = arrays["typed"], arrays["typed.gain"]

    def possible(self, word: str) -> Iterator[tuple[str, float]]:
        """Yield the readings that a word might have, such as a name, each with its log p."""
        yield from ((reading, 0.0) for reading in self.words.get(word, ()))
        for choice in islice(product(*(self.characters.get(c, {}).items() for c in word)), _GUESSES):
            yield "".join(syllable for syllable, _ in choice), math.fsum(logprob for _, logprob in choice)


@once
def readings() -> Readings:
    """Return the bundled readings."""
    return Readings(bundled(KIND))
