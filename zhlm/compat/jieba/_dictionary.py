"""A segmenter seen as jieba's dictionary."""

from collections.abc import Iterator, Mapping, MutableMapping

from zhlm._core.segment.lattice import ADDED, REMOVED
from zhlm.io.checks import check_word
from zhlm.io.container import unpack_strings
from zhlm.io.once import once
from zhlm.lm.marks import MARKS
from zhlm.pickling import by_attributes
from zhlm.segmentation.model import Model
from zhlm.segmentation.segmenter import Segmenter
from zhlm.segmentation.word_models import from_counts
from zhlm.text.characters import scanner


@once
def _words(model: Model, grain: str) -> dict[str, int]:
    """Return the count of each word of a bundled model. A compound, which has none, counts once."""
    tokens, symbols, fold = model.words.storage.tokens, scanner().symbols, scanner().fold
    listed = dict.fromkeys(unpack_strings(model.compounds) if grain == "coarse" else (), 1)
    counted = {token: max(int(count), 1) for token, count in zip(tokens, model.counts, strict=True)}
    # Marks and the symbols for whole classes, such as numbers, are not what their own text comes to.
    return {w: n for w, n in (listed | counted).items() if w not in MARKS and symbols(fold(w)) == w == fold(w)}


@by_attributes
class Dictionary(MutableMapping[str, int]):
    """Words and their counts, as in a Tokenizer's FREQ. Setting a count adds the word, or with 0 removes it."""

    def __init__(
        self, segmenter: Segmenter, counts: Mapping[str, int] | None = None, tags: dict[str, str] | None = None
    ) -> None:
        """`counts` and `tags` are those of the file that the segmenter was made from, if any."""
        self.segmenter, self.counts, self.tags = segmenter, counts, tags or {}
        self.changed: dict[str, int | None] = {  # None for a word that is deleted
            word: int(value == ADDED) for word, value in segmenter.engine.user.snapshot()[0].items()
        }
        self.extra = 0  # what has been added to the total

    @classmethod
    def of(cls, counts: Mapping[str, int], tags: dict[str, str] | None = None) -> "Dictionary":
        """Return a dictionary that segments by these counts alone."""
        return cls(Segmenter(from_counts(counts), grain="fine"), counts, tags)

    @property
    def total(self) -> int:
        """The sum of the counts."""
        return int(self.segmenter.engine.model.total) + self.extra

    def _base(self) -> Mapping[str, int]:
        engine = self.segmenter.engine
        return _words(engine.model, engine.grain) if self.counts is None else self.counts

    def __getitem__(self, word: str) -> int:
        if word in self.changed:
            count = self.changed[word]
        else:
            count = self._base().get(scanner().fold(word) if self.counts is None and isinstance(word, str) else word)
        if count is None:
            raise KeyError(word)
        return count

    def __setitem__(self, word: str, count: int) -> None:
        check_word(word)
        self.segmenter.engine.set(word, ADDED if count else REMOVED)
        self.changed[word] = count

    def __delitem__(self, word: str) -> None:
        if word not in self:
            raise KeyError(word)
        self[word] = 0
        self.changed[word] = None

    def __iter__(self) -> Iterator[str]:
        changed = self.changed.copy()
        yield from (word for word in self._base() if word not in changed)
        yield from (word for word, count in changed.items() if count is not None)

    def __len__(self) -> int:
        base = self._base()
        return len(base) + sum((count is not None) - (word in base) for word, count in self.changed.copy().items())

    def count(self, word: str) -> int:
        """Return the word's count or 0, without listing the model's words."""
        if word in self.changed:
            return self.changed[word] or 0
        return int(self.segmenter.engine.model.count(word))
