"""A segmenter's model file, opened: the word bigram, the lexicon and the tag table."""

from array import array
from collections.abc import Mapping
from functools import cache
from math import log10
from typing import Any, TypeAlias

from zhlm._core.base.trie import Trie
from zhlm._core.segment.cutter import Cutter
from zhlm._core.segment.lattice import Lattice
from zhlm._core.segment.tags import TagModel
from zhlm.io.container import Container, ModelError, bundled, pack_strings
from zhlm.io.files import StrPath
from zhlm.lm.marks import MARKS
from zhlm.lm.model import KIND as LM_KIND
from zhlm.lm.model import PREFIX, NgramModel, open_model
from zhlm.text.characters import scanner

KIND = "segmenter"
BEAM, EXACT, KNOWN_ONLY, FORWARD_MATCH = range(4)  # the modes of _core/lattice.pxd
REMOVED, ADDED = range(2)  # values in the trie of user words
STEP = 0.05  # log10 for each unit of cost in the tag table

# Log10 values, chosen on held-out training text: docs/architecture.md.
WEIGHTS: dict[str, Any] = {
    "tag_weight": 1.0,
    "unknown_weight": 0.75,
    "unknown_bonus": 0.25,
    "longest_unknown": 8,
    "beam": 2.5,
    "user_logprob": -3.0,  # a user word counts as one word in a thousand
}

ModelSource: TypeAlias = "StrPath | NgramModel | None"


class Model:
    """Immutable, so segmenters and correctors may share one."""

    def __init__(self, container: Container) -> None:
        container.require(KIND)
        self.container = container
        self.words = NgramModel(container, PREFIX)
        arrays, settings = container.arrays, container.settings
        with container.reading():
            self.lexicon = Trie.from_packed(arrays.get("lexicon", arrays[PREFIX + "vocabulary"]))
            self.tags = TagModel(arrays["tags"])
            self.mode = BEAM if settings["tag_weight"] else KNOWN_ONLY
            self.lattice = self.lattice_with(self.tags)
        self.cutter = Cutter(self.lattice)

    def lattice_with(self, tags: TagModel) -> Lattice:
        """Return this model's lattice, over the given tag table."""
        settings = self.container.settings
        return Lattice(
            scanner(),
            self.words._store,
            self.container.arrays[PREFIX + "counts"],
            self.lexicon,
            tags,
            tag_weight=settings["tag_weight"] * STEP,
            unknown_weight=settings["unknown_weight"] * STEP,
            unknown_bonus=settings["unknown_bonus"],
            user_logprob=settings["user_logprob"],
            beam=round(settings["beam"] / STEP),
            longest_unknown=settings["longest_unknown"],
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return (default, ()) if self.container.is_bundled else (Model, (self.container,))


@cache
def default() -> Model:
    """Return the bundled model."""
    return Model(bundled(KIND))


def load(source: ModelSource) -> Model:
    """Return the model of a saved segmenter, or one made from a language model of words."""
    if source is None:
        return default()
    if isinstance(source, NgramModel):
        return Model(_around(source))
    container = open_model(source)
    return Model(_around(NgramModel(container)) if container.kind == LM_KIND else container)


def from_counts(counts: Mapping[str, int]) -> NgramModel:
    """Return the unigram model of a dictionary. An unknown word counts as seen once."""
    words = {word: count for word, count in counts.items() if count and word not in MARKS}
    seen = array("f", [1, 1, 1, *words.values()])
    total = sum(seen)
    arrays = {"counts": seen, "1.logprob": array("f", [log10(count / total) for count in seen])}
    settings = {"order": 1, "smoothing": "mle", "token": "word"}
    return NgramModel(Container.build(LM_KIND, settings, {**arrays, "vocabulary": pack_strings([*MARKS, *words])}))


def word_counts(words: NgramModel) -> "array[float]":
    """Return how often each token occurs; for a model without counts, in a million tokens."""
    if "counts" in words._arrays:
        return array("f", words._arrays["counts"])
    return array("f", [10 ** (6 + logprob) for logprob in words._arrays["1.logprob"]])


def _around(words: NgramModel) -> Container:
    """Return a segmenter that goes by this language model alone."""
    if words.token == "char":
        raise ModelError(f"{words._container.name}: wrong kind of model: a segmenter needs words, not characters.")
    counts, tokens = word_counts(words), words._tokens
    if not words._settings.get("folded"):
        tokens = list(map(scanner().symbols, tokens))
    commonest = {tokens[i]: i for i in sorted(range(len(MARKS), len(tokens)), key=counts.__getitem__)}
    lexicon = pack_strings(token if commonest.get(token) == i else "" for i, token in enumerate(tokens))
    settings, arrays = words._as_part()
    no_tags = {"tag_weight": 0, "unknown_weight": 0, "unknown_bonus": 0, "longest_unknown": 1}
    arrays |= {PREFIX + "counts": counts, "lexicon": lexicon, "tags": array("I", [0] * 3)}
    return Container.build(KIND, settings | WEIGHTS | no_tags, arrays)
