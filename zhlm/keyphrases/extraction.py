"""A text's keywords: words and whole phrases."""

import os
from array import array
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from statistics import median_high

from zhlm._core.base.trie import Trie
from zhlm._core.keyphrases.phrase_ranking import best
from zhlm._core.keyphrases.phrases import IDF_STEPS, Document, Lists, Role
from zhlm.io.checks import MAX_TEXT, check_choice, check_count, check_many, check_text
from zhlm.io.container import Container, pack_strings
from zhlm.io.once import once
from zhlm.io.writing import StrPath
from zhlm.keyphrases import lists as keyword_lists
from zhlm.keyphrases.lists import MAX_IDF, STORED_STEPS, key_of
from zhlm.pickling import by_fields
from zhlm.segmentation.segmenter import Segmenter
from zhlm.tagging import tagger

METHODS = ("tfidf", "textrank")
GRAIN = "coarse"  # a candidate is then never a part of a compound name

_TAGS = {  # a word with any other tag is a function word
    Role.NUMBER: "m mq t tg",
    Role.ADVERB: "d h",
    Role.SUFFIX: "f k",
    Role.MEASURE: "q",
    Role.ADJECTIVE: "a ad ag b z",
    Role.VERB: "i v vd vg",
    Role.VERBAL_NOUN: "an l vn",
    Role.NOUN: "j n ng s",
    Role.NAME: " ".join(tagger.NAMES),
    Role.FOREIGN: "eng",
}
_ROLES = {tag: role for role, tags in _TAGS.items() for tag in tags.split()}


@by_fields
@dataclass(frozen=True, slots=True)
class Keyword:
    """A word or phrase as the text first writes it."""

    text: str
    weight: float  # above 0, and 1 for the text's best keyword


def _trie(keys: Iterable[str], values: Iterable[int] | None = None) -> Trie:
    return Trie.from_packed(pack_strings(map(key_of, keys)), None if values is None else array("i", values))


@once
def _tables(model: Container) -> tuple[Trie, Trie]:
    """Return the model's IDFs and terms."""
    with model.reading():
        steps = array("i", [step * (IDF_STEPS // STORED_STEPS) for step in model.arrays["idf"]])
        return Trie.from_packed(model.arrays["words"], steps), Trie.from_packed(model.arrays["terms"])


def _own_table(idf: Mapping[str, float]) -> tuple[Trie, float]:
    """Return the user's IDFs, and as jieba does their median for the words that they lack."""
    if not isinstance(idf, Mapping):
        raise TypeError(f"idf must be a file's path or a dict of words and numbers, not {type(idf).__name__}.")
    if not idf:
        raise ValueError("idf has no words. Pass None for the bundled table.")
    for word, value in idf.items():
        check_text(word, "each word of idf")
        if not -MAX_IDF <= value <= MAX_IDF:
            raise ValueError(f"the IDF of {word!r} is {value}; it must be a number up to {MAX_IDF:,}.")
    return _trie(idf, (round(max(value, 0) * IDF_STEPS) for value in idf.values())), median_high(idf.values())


class Extractor:
    """Holds the tables, made ready once for many texts."""

    def __init__(
        self, idf: Mapping[str, float] | None = None, stop_words: Iterable[str] = (), model: Container | None = None
    ) -> None:
        self.model = model or keyword_lists.model()
        idfs, terms = _tables(self.model)
        idfs, usual = (idfs, self.model.settings["usual"]) if idf is None else _own_table(idf)
        for word in (stop_words := list(stop_words)):
            check_text(word, "each stop word")
        stops = Trie.from_packed(bytes(self.model.arrays["stop_words"]) + pack_strings(map(key_of, stop_words)))
        roles = bytes(_ROLES.get(tag, Role.FUNCTION) for tag in tagger.default().names)
        self._lists = Lists(tagger.default(), roles, stops, terms, idfs, usual)

    def document(self, text: str, method: str, segmenter: Segmenter | None = None) -> Document:
        """Return the text's candidates."""
        segmenter = segmenter or _segmenter()
        return Document(segmenter(text), segmenter.engine.user.tags, self._lists, method == "textrank")

    def __call__(self, text: str, n: int, method: str, segmenter: Segmenter | None = None) -> list[Keyword]:
        """Return the n best keywords."""
        found = best(self.document(text, method, segmenter), self.model.arrays[method], min(n, MAX_TEXT))
        return [Keyword(word, weight / found[0][1]) for word, weight in found]


@once
def _segmenter() -> Segmenter:
    return Segmenter(grain=GRAIN)


@dataclass(frozen=True)
class _File:
    """A file as it now stands, so that a change to it is a miss in the cache."""

    path: str
    stamp: tuple[int, ...]

    @classmethod
    def at(cls, path: StrPath) -> "_File":
        status = os.stat(path)
        return cls(os.fspath(path), (status.st_ino, status.st_mtime_ns, status.st_size))


def _stop_words(given: _File | frozenset[str]) -> Iterable[str]:
    return keyword_lists.read_stop_words(given.path) if isinstance(given, _File) else given


@lru_cache(8)
def _extractor(idf: _File | None, stop_words: _File | frozenset[str]) -> Extractor:
    return Extractor(keyword_lists.read_idf(idf.path) if idf else None, _stop_words(stop_words))


def keywords(
    text: str,
    n: int = 10,
    *,
    method: str = "tfidf",
    idf: "StrPath | Mapping[str, float] | None" = None,
    stop_words: "StrPath | Iterable[str]" = (),
    segmenter: Segmenter | None = None,
) -> list[Keyword]:
    """Return the text's n best keywords, words and whole phrases, best first.

    method: "tfidf" favours what is frequent here and rare elsewhere; "textrank", what is near many other words.
    idf: a table in place of the bundled one: a file of "word IDF" lines, which is read once, or a dict.
    stop_words: words to leave out besides the bundled ones: a file with one on each line, or a collection.
    segmenter: one with your words or model.
    """
    check_count(n, "n", least=0)
    check_choice(method, "method", METHODS)
    if not isinstance(segmenter, Segmenter | None):
        raise TypeError(f"segmenter must be a zhlm.Segmenter, not {type(segmenter).__name__}.")
    stops: _File | frozenset[str]
    if isinstance(stop_words, str | os.PathLike):
        stops = _File.at(stop_words)
    else:
        check_many(stop_words, "stop_words")
        stops = frozenset(stop_words)
    if idf is None or isinstance(idf, str | os.PathLike):
        extractor = _extractor(None if idf is None else _File.at(idf), stops)
    else:
        extractor = Extractor(idf, _stop_words(stops))
    return extractor(text, n, method, segmenter)
