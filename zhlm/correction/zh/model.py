"""The Chinese corrector's models, opened: the four bundled files, with the user's overlay over them."""

import warnings
from math import isqrt
from typing import Any, NamedTuple

import numpy as np

from zhlm._core.base.trie import Trie
from zhlm._core.correct import features
from zhlm._core.correct.candidates import Operation, Proposer
from zhlm._core.correct.checker import Checker
from zhlm._core.correct.features import CharacterGroup, Features, Trait
from zhlm._core.correct.network import Network
from zhlm._core.correct.particles import Particles
from zhlm._core.correct.prior import Prior
from zhlm.correction.forests import forest, perceptron
from zhlm.correction.protocols import DOMAIN
from zhlm.correction.zh import confusions, slips
from zhlm.correction.zh.overlay import KIND
from zhlm.correction.zh.prior import prior_of
from zhlm.io.container import Container, bundled, unpack_strings
from zhlm.io.once import once, once_property
from zhlm.lexicon.associations import ASSOCIATIONS, open_associations
from zhlm.lm.storage import PREFIX, Storage
from zhlm.segmentation import model as segmenters
from zhlm.text.characters import scanner

NETWORK, RANKER = "network", "ranker"
TABLES = ("learned", "ocr")
STAGES = ("quick", "lexical", "slow")  # of the features, by their cost; each has a forest


class Language(NamedTuple):
    """The files that are learned from running text."""

    characters: Container  # the character model
    network: Container
    associations: Container  # word vectors and collocations


class Knowledge:
    """What is known of the language. Immutable, so all models share it. ranker: word tables, channels and forests."""

    def __init__(self, language: Language, ranker: Container) -> None:
        self.ranker, self.characters = ranker, Storage(language.characters, PREFIX)
        with language.network.reading():
            self.network = Network(language.network.arrays, self.characters.store.size)
        with ranker.reading():
            arrays = ranker.arrays
            self.syllables = np.asarray(arrays["syllables"]).reshape(-1, 2)
            self.words = np.asarray(arrays["homophones"]).reshape(-1, 3)
            self.traits = np.asarray(arrays["traits"]).reshape(-1, len(Trait))
            self.lexicon = Trie.from_packed(arrays["lexicon"])
            self.idioms = Trie.from_packed(arrays["idioms"], np.asarray(arrays["idioms.missing"]).astype(np.int32))
            weights = np.asarray(arrays["particles"]).view(np.int8).reshape(-1, 2)
            self.particles = Particles(scanner(), self.lexicon, arrays["lexicon.class"], weights)
        self.vectors, self.collocations = open_associations(language.associations)

    @once_property
    def prior(self) -> Prior:
        """p(c) by the general model alone."""
        return prior_of(self.characters)

    @once_property
    def regional(self) -> frozenset[tuple[str, str]]:
        """The words that Traditional text rightly has, each with one that it must not be changed to."""
        return frozenset((both[:2], both[2:]) for both in unpack_strings(self.ranker.arrays.get("regional", b"")))

    @once_property
    def habitual(self) -> tuple[Trie, list[str]]:
        """The written forms that are never right, each with its index among the words that were meant."""
        written, meant = (self.ranker.arrays.get(f"habitual.{side}", b"") for side in ("written", "meant"))
        return Trie.from_packed(written), unpack_strings(meant)

    def homophones(self, first: int, second: int) -> list[str]:
        """Return the words of two characters that sound like these two ids."""
        starts, tokens = self.ranker.arrays["homophones.first"], self.characters.tokens
        keys = [
            a * isqrt(len(starts)) + b for a in self.syllables[first].tolist() for b in self.syllables[second].tolist()
        ]
        return [tokens[a] + tokens[b] for key in keys for a, b, _ in self.words[starts[key] : starts[key + 1]].tolist()]


class Model:
    """Immutable. `table` names the channel's confusions and forests, which come from `ranker` if it is given."""

    def __init__(self, known: Knowledge, table: str, overlay: Container, ranker: Container | None = None) -> None:
        self.known, self.table, self.overlay, self.ranker = known, table, overlay, ranker or known.ranker
        self.settings, own = self.ranker.part(f"{table}.")
        index, arrays = known.characters.index, known.ranker.arrays
        with overlay.reading():
            self.domain = Storage(overlay, DOMAIN) if DOMAIN + "order" in overlay.settings else None
            self.prior = (
                prior_of(known.characters, self.domain, overlay.settings["share"]) if self.domain else known.prior
            )
            self.habits = slips.stored(overlay.arrays)
            self.segmenter = _segmenter(overlay)
        with self.ranker.reading():
            self.confusions = confusions.Confusions(own, self.habits, index, known.syllables)
            traits = known.traits.copy()
            traits[:, Trait.ERROR_RATE] = self.confusions.error_rates
            self.proposer = self._proposer()
            self.features = Features(
                self.prior,
                self.segmenter.lattice,
                known.vectors,
                known.collocations,
                known.network,
                lexicon=known.lexicon,
                word_costs=arrays["lexicon.cost"],
                word_classes=arrays["lexicon.class"],
                memory=confusions.memory(self.confusions.slips, index),
                habits=confusions.memory(self.habits.slips, index) if self.habits.slips else None,
                traits=traits,
                entries=self.confusions.entries,
            )
            parts = [self.ranker.part(f"{table}.{stage}.") for stage in STAGES]
            forests = [forest(*part, features.names()) for part in parts if part[0]]
            last = perceptron(*self.ranker.part(f"{table}.perceptron."), features.names()) if forests else None
            self.ranking = Checker(self.proposer, self.features, forests, self.settings["floors"], last)
            self.unscreened = Checker(self.proposer, self.features)

    def _proposer(self) -> Proposer:
        known, settings = self.known, self.settings
        rates: Any = [settings["channel"][operation.name.lower()] for operation in Operation]
        return Proposer(
            self.prior,
            self.confusions.first,
            self.confusions.right,
            self.confusions.channel,
            syllables=known.syllables,
            word_first=known.ranker.arrays["homophones.first"],
            words=known.words,
            numeral=(known.traits[:, Trait.GROUP] == CharacterGroup.NUMERAL).astype(np.uint8),
            frequency=known.traits[:, Trait.FREQUENCY].copy(),
            idioms=known.idioms,
            particles=known.particles,
            operation_channel=np.array(rates, np.float32),
            loose=settings["loose"],
            tight=settings["tight"],
        )


def _segmenter(overlay: Container) -> segmenters.Model:
    if "segmenter" not in overlay.arrays:
        return segmenters.default()
    return segmenters.Model(Container(bytes(overlay.arrays["segmenter"]), overlay.name))


def blank() -> Container:
    """Return an overlay that adds nothing."""
    return Container.build(KIND, {}, {})


def fitted_with() -> dict[str, str]:
    """Return the checksums of the bundled models that a ranker depends on, which it keeps among its settings."""
    return {name: bundled(name).fingerprint for name in (KIND, NETWORK, ASSOCIATIONS)}


@once
def knowledge() -> Knowledge:
    """Return the bundled models."""
    ranker = bundled(RANKER)
    for name, checksum in fitted_with().items():
        if ranker.settings.get(name) != checksum:
            message = f"{ranker.name} was trained with another {name}.zhlm, so its confidences may be off. Rebuild it."
            warnings.warn(message, stacklevel=1)
    return Knowledge(Language(*map(bundled, (KIND, NETWORK, ASSOCIATIONS))), ranker)


@once
def default(table: str) -> Model:
    """Return the bundled model, with no overlay."""
    return Model(knowledge(), table, blank())
