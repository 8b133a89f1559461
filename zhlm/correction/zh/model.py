"""A Chinese corrector's model file, opened. docs/model-format.md lists its arrays."""

from collections.abc import Mapping
from functools import cache
from math import isqrt
from typing import Any

import numpy as np

from zhlm._core.base.trees import Forest
from zhlm._core.base.trie import Trie
from zhlm._core.correct import vectors
from zhlm._core.correct.candidates import Proposer
from zhlm._core.correct.checker import Checker
from zhlm._core.correct.features import Features
from zhlm._core.correct.particles import Particles
from zhlm._core.correct.prior import Prior
from zhlm.correction.protocols import DOMAIN
from zhlm.correction.zh.confusions import STEPS, Confusions
from zhlm.io.container import Container, bundled
from zhlm.lm import tables
from zhlm.lm.marks import MARKS, UNK_ID
from zhlm.lm.model import PREFIX, NgramModel, parts_of
from zhlm.segmentation import model as segmenters
from zhlm.text.characters import scanner

KIND = "corrector"
TABLES = ("learned", "ocr")
OPERATIONS = ("substitute", "word", "idiom", "delete", "insert", "swap")  # as in _core/candidates.pxd
FREQUENCY, SURNAME, GIVEN_NAME, FOREIGN_NAME, ERROR_RATE, GROUP = range(6)  # as in _core/features.pyx
DE, PRONOUN, NUMERAL, NOT_HAN = 1, 4, 5, 6  # groups; 的, 地 and 得 are DE, DE + 1 and DE + 2
_COMMON = 4096  # characters in the square bigram tables, which take 32 MB


class Model:
    """Immutable, so correctors may share one. `table` names the channel's confusions and their ranker."""

    def __init__(self, container: Container, table: str) -> None:
        self.container, self.table = container, table
        self.characters = NgramModel(container, PREFIX)
        self.domain = NgramModel(container, DOMAIN) if DOMAIN + "order" in container.settings else None
        arrays = container.arrays
        with container.reading():
            self.settings, own = container.part(f"{table}.")
            self.prior = self._prior()
            self.syllables = np.asarray(arrays["syllables"]).reshape(-1, 2)
            self.words = np.asarray(arrays["homophones"]).reshape(-1, 2)
            self.confusions = Confusions(own, self.syllables)
            traits = np.array(arrays["traits"]).reshape(-1, GROUP + 1)
            traits[:, ERROR_RATE] = self.confusions.error_rates
            self.frequency = traits[:, FREQUENCY]
            lexicon = Trie.from_packed(arrays["lexicon"])
            self.proposer = self._proposer(traits, lexicon)
            self.features = Features(
                self.prior,
                self._segmenter().lattice,
                self._vectors(),
                lexicon,
                self.confusions.memory(),
                arrays["lexicon.cost"],
                arrays["lexicon.class"],
                traits,
                self.confusions.entries,
            )
            screen, ranker = (forest(*container.part(f"{table}.{name}.")) for name in ("screen", "ranker"))
            self.rank = Checker(self.proposer, self.features, screen, ranker, self.settings["screen_floor"])
            self.propose = Checker(self.proposer, self.features, None, None, 0)
            self.threshold = float(self.settings["threshold"])
            self.margin = float(self.settings["margin"])

    def homophones(self, first: int, second: int) -> list[str]:
        """Return the words of two characters that sound like these two ids."""
        starts, tokens = self.container.arrays["homophones.first"], parts_of(self.characters).tokens
        keys = [
            a * isqrt(len(starts)) + b for a in self.syllables[first].tolist() for b in self.syllables[second].tolist()
        ]
        return [tokens[a] + tokens[b] for key in keys for a, b in self.words[starts[key] : starts[key + 1]].tolist()]

    def _segmenter(self) -> segmenters.Model:
        if "segmenter" not in self.container.arrays:
            return segmenters.default()
        return segmenters.Model(Container(bytes(self.container.arrays["segmenter"]), self.container.name))

    def _vectors(self) -> vectors.Vectors:
        packed = np.asarray(self.container.arrays["vectors"])
        values = np.column_stack([packed >> 4, packed & 15]).view(np.int8) - np.int8(8)
        words = Trie.from_packed(self.container.arrays["vectors.words"])
        return vectors.Vectors(words, values.reshape(-1, vectors.TOPIC + 2 * vectors.SIDE))

    def _prior(self) -> Prior:
        tokens = parts_of(self.characters).tokens
        symbols = np.array([0] * len(MARKS) + list(map(ord, tokens[len(MARKS) :])), np.uint32)
        ids = np.zeros(int(symbols.max()) + 1, np.uint16)
        ids[symbols[len(MARKS) :]] = np.arange(len(MARKS), len(symbols))
        common = min(_COMMON, len(symbols))
        unigrams, bigrams = tables.unpack(parts_of(self.characters).arrays, 2)
        backoff, alone = _costs(unigrams.backoff[:common], 80), _costs(unigrams.logprob[:common], 175)
        after, before = np.add.outer(backoff, alone), np.add.outer(alone, backoff)
        seen = [(bigrams.parent, bigrams.token, bigrams.logprob)]

        own_ids, share = np.zeros(len(tokens), np.int32), 0.0
        if self.domain is not None:
            index = {
                scanner().symbols(token): i for i, token in reversed(list(enumerate(parts_of(self.domain).tokens)))
            }
            index |= parts_of(self.domain).index
            own_ids, share = (
                np.array([index.get(t, UNK_ID) for t in tokens], np.int32),
                self.container.settings["share"],
            )
            if self.domain.order > 1:
                general_ids = np.full(parts_of(self.domain).store.size, common)
                general_ids[own_ids[1:]], general_ids[UNK_ID] = np.arange(1, len(tokens)), common
                own = tables.unpack(parts_of(self.domain).arrays, 2)[1]
                seen.append((general_ids[own.parent], general_ids[own.token], own.logprob + np.log10(share)))
        for number, (left, right, logprob) in enumerate(seen):
            inside = (left < common) & (right < common)
            left, right, costs = left[inside], right[inside], _costs(logprob[inside], 255)
            after[left, right] = before[right, left] = np.minimum(after[left, right], costs) if number else costs
        domain = None if self.domain is None else parts_of(self.domain).store
        return Prior(scanner(), parts_of(self.characters).store, symbols, ids, after, before, domain, own_ids, share)

    def _proposer(self, traits: Any, lexicon: Trie) -> Proposer:
        arrays, settings = self.container.arrays, self.settings
        weights = np.asarray(arrays["particles"]).view(np.int8).reshape(-1, 2)
        return Proposer(
            self.prior,
            self.confusions.first,
            self.confusions.right,
            self.confusions.channel,
            syllables=self.syllables,
            word_first=arrays["homophones.first"],
            words=self.words,
            numeral=(traits[:, GROUP] == NUMERAL).astype(np.uint8),
            frequency=traits[:, FREQUENCY].copy(),
            idioms=Trie.from_packed(arrays["idioms"], np.asarray(arrays["idioms.missing"]).astype(np.int32)),
            particles=Particles(scanner(), lexicon, arrays["lexicon.class"], weights),
            operation_channel=[settings["channel"][name] for name in OPERATIONS],
            doubled_channel=settings["channel"]["double"],
            loose=settings["loose"],
            tight=settings["tight"],
        )


def _costs(logprobs: Any, most: int) -> Any:
    return np.clip(np.rint(np.nan_to_num(logprobs) * -STEPS), 0, most).astype(np.uint8)


def forest(settings: Mapping[str, Any], arrays: Mapping[str, Any]) -> Forest:
    """Return the trees that a container's part holds."""
    return Forest(arrays["roots"], arrays["feature"], arrays["value"], arrays["child"], settings["depth"])


@cache
def _default(table: str) -> Model:
    return Model(bundled(KIND), table)


def open_model(container: Container, table: str) -> Model:
    """Return the container's model; the bundled one is opened once in a process."""
    return _default(table) if container.is_bundled else Model(container, table)
