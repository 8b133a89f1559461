"""What a user has added to the bundled English model: a language model of their text, and counts of their slips."""

import re
from array import array
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from zhlm.correction.en import spelling
from zhlm.correction.en.words import words_of
from zhlm.correction.protocols import DOMAIN
from zhlm.io.container import Container, pack_strings, unpack_strings
from zhlm.lm.model import NgramModel

KIND = "English corrector"
_USER_WEIGHT = 5  # one of the user's slips counts as this many of the bundled ones
_DOMAIN_SHARE = 0.3


def read_slips(container: Container) -> Counter[str]:
    """Return the counts that `slip_arrays` stored."""
    return Counter(dict(zip(unpack_strings(container.arrays["slips"]), container.arrays["slips.count"], strict=True)))


def slip_arrays(counts: Counter[str]) -> dict[str, Any]:
    """Return the counts as a model file holds them."""
    return {"slips": pack_strings(sorted(counts)), "slips.count": array("I", [counts[key] for key in sorted(counts)])}


class Overlay(NamedTuple):
    """Nothing in it depends on the bundled model."""

    domain: NgramModel | None
    share: float  # the weight of `domain`; at 1 it takes the place of the bundled language model
    slips: Counter[str]
    inclusive: bool  # whether `slips` has some bundled model's counts in it already

    @classmethod
    def read(cls, container: Container) -> "Overlay":
        """Return the overlay in a container. The bundled model has an empty one."""
        if container.is_bundled:
            return cls(None, 0.0, Counter(), False)
        settings = container.settings
        domain = NgramModel(container, DOMAIN) if DOMAIN + "order" in settings else None
        with container.reading():
            share = float(settings["share"]) if domain else 0.0
            if not 0 <= share <= 1:
                raise ValueError("the share is out of range")
            return cls(domain, share, read_slips(container), bool(settings["slips.inclusive"]))

    def container(self) -> Container:
        """Return what `read` reads."""
        settings, arrays = self.domain.storage.as_part(DOMAIN) if self.domain else ({}, {})
        settings |= {"share": self.share, "slips.inclusive": self.inclusive}
        return Container.build(KIND, settings, arrays | slip_arrays(self.slips))

    def over(self, bundled: Counter[str]) -> Counter[str]:
        """Return the user's counts of slips together with the bundled ones."""
        return bundled | self.slips if self.inclusive else bundled + self.slips

    def adapted(self, texts: list[str], pairs: list[tuple[str, str]]) -> "Overlay":
        """Return the overlay with what the texts and pairs teach."""
        slips = self.slips + spelling.count([*_changed_words(pairs)] * _USER_WEIGHT)
        lines = [line for text in [*texts, *(right for _, right in pairs)] for line in re.split(r"[.!?\n]", text)]
        if not (sentences := list(filter(None, map(words_of, lines)))):
            return self._replace(slips=slips)
        domain = NgramModel.train(sentences, 2, token="word")
        if self.domain is not None:
            domain = NgramModel.mix([domain, self.domain], [1, 1])
        return Overlay(domain, self.share or _DOMAIN_SHARE, slips, self.inclusive)


def _changed_words(pairs: list[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    for wrong, right in ((words_of(a), words_of(b)) for a, b in pairs):
        for action, a, a_end, b, b_end in SequenceMatcher(None, wrong, right).get_opcodes():
            if action == "replace":
                yield from zip(wrong[a:a_end], right[b:b_end], strict=False)


def of_language_model(model: NgramModel) -> Container:
    """Return the overlay that puts a user's language model in place of the bundled one."""
    if model.token == "char":
        raise ValueError("an English corrector needs a model of words, not of characters. Train with token='word'.")
    return Overlay(model, 1.0, Counter(), False).container()
