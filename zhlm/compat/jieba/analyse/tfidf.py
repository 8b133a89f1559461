"""jieba.analyse.tfidf"""

from collections import Counter
from collections.abc import Collection, Mapping
from functools import cached_property
from statistics import median_high
from typing import Any, ClassVar

from zhlm.compat import jieba
from zhlm.compat.jieba import posseg
from zhlm.compat.jieba._inputs import existing
from zhlm.io.files import read_lines
from zhlm.io.once import once
from zhlm.io.writing import StrPath
from zhlm.keyphrases import lists as keyword_lists
from zhlm.pickling import by_attributes

DEFAULT_IDF = None  # the bundled table is not a text file


def ranked(weights: Mapping[Any, float], topK: int | None, withWeight: bool) -> list[Any]:
    """Return the heaviest keys, perhaps with their weights: all of them if `topK` is None or 0."""
    keys = sorted(weights, key=weights.__getitem__, reverse=True)[: topK or None]
    return [(key, weights[key]) for key in keys] if withWeight else keys


@by_attributes
class _BundledTable(dict[str, float]):
    """The bundled IDFs. `get` finds a word in any script or case, and gives 0 for what has no letter."""

    def get(self, word: str, default: Any = None) -> Any:
        if word in self:
            return self[word]
        return super().get(keyword_lists.key_of(word), default) if any(map(str.isalpha, word)) else 0.0


@once
def _bundled() -> dict[str, float]:
    return keyword_lists.bundled_idf() | dict.fromkeys(keyword_lists.bundled_stop_words(), 0.0)


class KeywordExtractor:
    """What TFIDF and TextRank share: stop words."""

    STOP_WORDS: ClassVar[set[str]] = {
        "all", "an", "and", "are", "as", "at", "be", "by", "can", "for", "from", "has", "have", "if", "in", "is", "it",
        "not", "of", "on", "one", "or", "that", "the", "then", "this", "to", "we", "which", "with", "you",
    }  # fmt: skip
    stop_words: set[str]

    def set_stop_words(self, stop_words_path: StrPath) -> None:
        """Add the words of a file that has one on each line."""
        path = existing(stop_words_path)
        self.stop_words.update(map(str.lower, [*read_lines(path), *keyword_lists.read_stop_words(path)]))

    def extract_tags(self, *args: Any, **kwargs: Any) -> list[Any]:
        """Return a text's keywords."""
        raise NotImplementedError("use TFIDF or TextRank.")


class IDFLoader:
    """A table of IDFs from a file, and its median."""

    def __init__(self, idf_path: "StrPath | None" = None) -> None:
        self.path: StrPath = ""
        self.idf_freq: dict[str, float] = {}
        self.median_idf = 0.0
        if idf_path:
            self.set_new_path(idf_path)

    def set_new_path(self, new_idf_path: StrPath) -> None:
        """Read the file."""
        self.idf_freq = keyword_lists.read_idf(new_idf_path)
        self.path, self.median_idf = new_idf_path, median_high(self.idf_freq.values())

    def get_idf(self) -> tuple[dict[str, float], float]:
        """Return the table, and the IDF of a word that it lacks."""
        return self.idf_freq, self.median_idf


class TFIDF(KeywordExtractor):
    """Weighs a word by its share of the text times its IDF. The bundled table loads on first use."""

    def __init__(self, idf_path: "StrPath | None" = None) -> None:
        self.tokenizer, self.postokenizer = jieba.dt, posseg.dt
        self.stop_words = self.STOP_WORDS.copy()
        if idf_path:
            self.set_idf_path(idf_path)

    @cached_property
    def idf_loader(self) -> IDFLoader:
        """What holds the table."""
        loader = IDFLoader()
        loader.idf_freq, loader.median_idf = _BundledTable(_bundled()), keyword_lists.model().settings["usual"]
        return loader

    @cached_property
    def idf_freq(self) -> dict[str, float]:
        """Each word's IDF."""
        return self.idf_loader.idf_freq

    @cached_property
    def median_idf(self) -> float:
        """The IDF of a word that the table lacks."""
        return self.idf_loader.median_idf

    def set_idf_path(self, idf_path: StrPath) -> None:
        """Use the table in this file."""
        self.idf_loader = IDFLoader(existing(idf_path))
        self.idf_freq, self.median_idf = self.idf_loader.get_idf()

    def extract_tags(
        self,
        sentence: str | bytes,
        topK: int | None = 20,
        withWeight: bool = False,
        allowPOS: Collection[str] = (),
        withFlag: bool = False,
    ) -> list[Any]:
        """Return the best words. `allowPOS` keeps only those tags, and then `withFlag` gives pairs for words."""
        counts: Counter[Any]
        if allowed := frozenset(allowPOS or ()):
            counts = Counter(p if withFlag else p.word for p in self.postokenizer.cut(sentence) if p.flag in allowed)
        else:
            counts = Counter(self.tokenizer.cut(sentence))
        words = {key: key.word for key in counts} if allowed and withFlag else dict(zip(counts, counts, strict=True))
        stop_words, idf, usual = self.stop_words, self.idf_freq.get, self.median_idf
        kept = [key for key, word in words.items() if len(word.strip()) > 1 and word.lower() not in stop_words]
        total = sum(map(counts.__getitem__, kept))
        return ranked({key: counts[key] * (idf(words[key], usual) / total) for key in kept}, topK, withWeight)
