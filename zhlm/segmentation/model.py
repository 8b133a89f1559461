"""A segmenter's model file, opened: the word bigram, the lexicon and the tag table."""

from array import array
from collections.abc import Mapping
from math import log10
from typing import TYPE_CHECKING, Any, TypeAlias

from zhlm._core.base.trie import Trie
from zhlm._core.base.units import READ_RADICALS
from zhlm._core.segment.cutter import Cutter
from zhlm._core.segment.tags import empty_table
from zhlm.io.container import Container, ModelError, bundled, pack_strings, unpack_strings
from zhlm.io.once import once, once_property
from zhlm.io.writing import StrPath
from zhlm.lm.marks import MARKS
from zhlm.lm.model import NgramModel, open_model
from zhlm.lm.storage import KIND as LM_KIND
from zhlm.lm.storage import PREFIX
from zhlm.text import cutting
from zhlm.text.characters import scanner
from zhlm.text.cutting import KIND, Cutting

if TYPE_CHECKING:
    from zhlm._core.tagging.pos import PosModel

# Log10 values, chosen on held-out training text: docs/architecture.md.
WEIGHTS: dict[str, Any] = {
    "units": READ_RADICALS,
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
        own = cutting.default() if container.is_bundled else Cutting(container)
        self.container, self.scanner, self.lexicon, self.counts = container, own.scanner, own.lexicon, own.counts
        self.tags, self.names, self.mode, self.cutter = own.tags, own.names, own.mode, own.cutter
        self.lattice, self.lattice_with = own.lattice, own.lattice_with

    @once_property
    def words(self) -> NgramModel:
        """The word bigram, as a language model."""
        return NgramModel(self.container, PREFIX)

    @property
    def compounds(self) -> memoryview:
        """What the coarse grain keeps whole, packed, the commonest first: this model's list, or the bundled one."""
        own = self.container.arrays.get("compounds")
        return bundled(KIND).arrays.get("compounds", memoryview(b"")) if own is None else own

    @once_property
    def coarse_cutter(self) -> Cutter:
        """The cutter of the coarse grain."""
        return Cutter(self.lattice, Trie.from_packed(self.compounds))

    @once_property
    def tagger(self) -> "PosModel":
        """The model of parts of speech in this file, or the bundled one."""
        from zhlm.tagging import tagger

        return tagger.load(self.container)

    @once_property
    def people(self) -> frozenset[str]:
        """The words of the lexicon that are Chinese people's names."""
        with self.container.reading():
            return frozenset(unpack_strings(self.container.arrays.get("names.known", b"")))

    @once_property
    def total(self) -> float:
        """The sum of the words' counts."""
        return sum(self.counts[len(MARKS) :])

    def count(self, word: str) -> float:
        """Return how often the word stood in the training text, or 0 if it is not in the lexicon."""
        known = self.lexicon.get(self.scanner.symbols(word))
        return self.counts[known] if known >= len(MARKS) else 0

    def knows(self, word: str) -> bool:
        """Return whether the word is in the lexicon."""
        return self.lexicon.get(self.scanner.symbols(word)) >= len(MARKS)

    def __reduce__(self) -> tuple[Any, ...]:
        return (default, ()) if self.container.is_bundled else (Model, (self.container,))


@once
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
    arrays = words.storage.arrays
    if "counts" in arrays:
        return array("f", arrays["counts"])
    return array("f", [10 ** (6 + logprob) for logprob in arrays["1.logprob"]])


def _around(words: NgramModel) -> Container:
    """Return a segmenter that goes by this language model alone."""
    storage = words.storage
    if words.token == "char":
        raise ModelError(f"{storage.container.name}: wrong kind of model: a segmenter needs words, not characters.")
    counts, tokens = word_counts(words), storage.tokens
    if not storage.settings.get("folded"):
        tokens = list(map(scanner().symbols, tokens))
    commonest = {tokens[i]: i for i in sorted(range(len(MARKS), len(tokens)), key=counts.__getitem__)}
    lexicon = pack_strings(token if commonest.get(token) == i else "" for i, token in enumerate(tokens))
    settings, arrays = storage.as_part()
    no_tags = {"tag_weight": 0, "unknown_weight": 0, "unknown_bonus": 0, "longest_unknown": 1}
    arrays |= {PREFIX + "counts": counts, "lexicon": lexicon, "tags": empty_table()}
    return Container.build(KIND, settings | WEIGHTS | no_tags, arrays)
