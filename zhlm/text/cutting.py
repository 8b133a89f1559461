"""What cuts text into words, opened from a segmenter's file. Language models of words split text with it."""

from math import log10
from typing import Any

from zhlm._core.base.trie import Trie
from zhlm._core.base.units import PLAIN_WORDS, READ_RADICALS
from zhlm._core.lm.store import Store
from zhlm._core.segment.cutter import Cutter
from zhlm._core.segment.lattice import BEAM, KNOWN_ONLY, Lattice
from zhlm._core.segment.names import NameModel
from zhlm._core.segment.tags import TagModel
from zhlm._core.segment.user_words import UserWords
from zhlm.io.container import Container, bundled
from zhlm.io.once import once
from zhlm.text.characters import scanner

KIND = "segmenter"
NAME = "<name>"  # the class of people's names in the word model
STEP = 0.05  # log10 for each unit of cost in the tag table

# The settings of a new segmenter. Log10 values, chosen on held-out training text: docs/architecture.md.
WEIGHTS: dict[str, Any] = {
    "units": READ_RADICALS,
    "tag_weight": 1.0,
    "unknown_weight": 0.75,
    "unknown_bonus": 0.25,
    "longest_unknown": 8,
    "beam": 2.5,
    "user_logprob": -3.0,  # a user word counts as one word in a thousand
}

_NO_WORDS = UserWords()


class Cutting:
    """The word bigram, the lexicon, the tag table and the model of names, and the lattice over them. Immutable."""

    def __init__(self, container: Container) -> None:
        container.require(KIND)
        self._settings, arrays = container.settings, container.arrays
        settings, words = container.part("lm.")
        with container.reading():
            floor = float(settings["floor"]) if "floor" in settings else None
            self._store = Store(words, settings["order"], floor, not container.trusted)
            self.scanner = scanner(self._settings.get("units", PLAIN_WORDS))
            self.lexicon = Trie.from_packed(arrays.get("lexicon", words["vocabulary"]))
            self.counts = words["counts"]
            self.tags = TagModel(arrays["tags"], arrays.get("tags.pilots"))
            self.names = self._name_model(arrays["names"]) if "names" in arrays else NameModel()
            self.mode = BEAM if self._settings["tag_weight"] else KNOWN_ONLY
            self.lattice = self.lattice_with(self.tags)
        self.cutter = Cutter(self.lattice)

    def lattice_with(self, tags: TagModel) -> Lattice:
        """Return this model's lattice, over the given tag table."""
        settings = self._settings
        return Lattice(
            self.scanner,
            self._store,
            self.counts,
            self.lexicon,
            tags,
            self.names,
            tag_weight=settings["tag_weight"] * STEP,
            unknown_weight=settings["unknown_weight"] * STEP,
            unknown_bonus=settings["unknown_bonus"],
            user_logprob=settings["user_logprob"],
            beam=round(settings["beam"] / STEP),
            longest_unknown=settings["longest_unknown"],
        )

    def words(self, text: str) -> list[str]:
        """Return the text's tokens without its white space."""
        return [token for token in self.cutter.cut(text, _NO_WORDS, self.mode) if not token.isspace()]

    def _name_model(self, costs: memoryview) -> NameModel:
        settings, token = self._settings, self.lexicon.get(NAME)
        return NameModel(
            costs,
            token,
            weight=settings["name_weight"] * STEP,
            bonus=settings["name_bonus"],
            odds=log10(self.counts[token] / self.counts[0]),  # <unk> is the first word
            listed=round(settings.get("listed_name", 0) / STEP),
        )


@once
def default() -> Cutting:
    """Return that of the bundled segmenter."""
    return Cutting(bundled(KIND))
