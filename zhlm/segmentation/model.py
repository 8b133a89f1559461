"""A segmenter's model file, opened: the word bigram, the lexicon and the tag table."""

from typing import TYPE_CHECKING, Any, TypeAlias

from zhlm._core.base.trie import Trie
from zhlm._core.segment.cutter import Cutter
from zhlm.io.container import Container, bundled, unpack_strings
from zhlm.io.once import once, once_property
from zhlm.io.writing import StrPath
from zhlm.lm.marks import MARKS
from zhlm.pickling import reduced
from zhlm.text import cutting
from zhlm.text.cutting import KIND, Cutting

if TYPE_CHECKING:
    from zhlm._core.tagging.pos import PosModel
    from zhlm.lm.model import NgramModel

ModelSource: TypeAlias = "StrPath | NgramModel | None"


class Model:
    """Immutable, so segmenters and correctors may share one."""

    def __init__(self, container: Container) -> None:
        own = cutting.default() if container.is_bundled else Cutting(container)
        self.container, self.scanner, self.lexicon, self.counts = container, own.scanner, own.lexicon, own.counts
        self.tags, self.names, self.mode, self.cutter = own.tags, own.names, own.mode, own.cutter
        self.lattice, self.lattice_with = own.lattice, own.lattice_with

    @once_property
    def words(self) -> "NgramModel":
        """The word bigram, as a language model."""
        from zhlm.lm.model import NgramModel
        from zhlm.lm.storage import PREFIX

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
        return reduced(default) if self.container.is_bundled else reduced(Model, self.container)


@once
def default() -> Model:
    """Return the bundled model."""
    return Model(bundled(KIND))


def load(source: ModelSource) -> Model:
    """Return the model of a saved segmenter, or one made from a language model of words."""
    if source is None:
        return default()
    from zhlm.segmentation.word_models import container_of

    return Model(container_of(source))
