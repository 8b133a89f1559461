"""Segmenter and segment."""

import threading
from collections.abc import Iterable
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

from zhlm._core.base.trie import Trie
from zhlm._core.segment.cutter import track
from zhlm.io.checks import MAX_EXPLAINED, MAX_NBEST, check_choice, check_count, check_many, check_text, check_word
from zhlm.io.container import pack_strings, unpack_strings
from zhlm.io.files import StrPath, name_of, read_lines
from zhlm.segmentation import model as models
from zhlm.segmentation.model import ADDED, BEAM, EXACT, FORWARD_MATCH, REMOVED, Model, ModelSource
from zhlm.text.characters import scanner
from zhlm.text.parallel import map_chunks

if TYPE_CHECKING:
    from zhlm.segmentation.explanation import Explanation
    from zhlm.segmentation.paths import Edge

METHODS = ("dp", "fmm")
_SAVED = {"user.added": ADDED, "user.removed": REMOVED}


class Segmentation(NamedTuple):
    """One way to cut a text."""

    tokens: list[str]
    probability: float  # its share among all the ways


class Segmenter:
    """Cuts text into words. Tokens always rejoin to the text, white space included.

    model: a saved segmenter, a language model of words (an NgramModel, or its file), or None for the bundled one.
    words: user words.
    method: "dp" finds the likeliest path through the lattice; "fmm" takes the longest word at each position.
    """

    def __init__(self, model: ModelSource = None, *, words: Iterable[str] = (), method: str = "dp") -> None:
        check_choice(method, "method", METHODS)
        check_many(words, "words")
        self._start(models.load(model), method)
        for word in words:
            self.add_word(word)

    @classmethod
    def train(cls, sentences: Iterable[Iterable[str]]) -> "Segmenter":
        """Return a segmenter that has learned from these lists of words and from nothing else."""
        from zhlm.segmentation.training import train

        return cls._of(Model(train(sentences)), "dp", {})

    def adapt(self, sentences: Iterable[Iterable[str]]) -> "Segmenter":
        """Return a new segmenter that has also learned a domain's words and habits from these lists of words."""
        from zhlm.segmentation.adaptation import adapt

        return self._of(Model(adapt(self._model, sentences)), self._method, self._snapshot())

    def __call__(self, text: str) -> list[str]:
        """Return the text's tokens."""
        check_text(text)
        return self._cutter.cut((text,), self._user, self._mode, False)[0]

    def spans(self, text: str) -> list[tuple[int, int]]:
        """Return each token's (start, end) in the text."""
        check_text(text)
        return self._cutter.cut((text,), self._user, self._mode, True)[0]

    def batch(self, texts: Iterable[str], threads: int | None = None) -> list[list[str]]:
        """Return each text's tokens, on `threads` threads (default: one for each core)."""
        check_many(texts, "texts")
        for text in (listed := list(texts)):
            check_text(text, "each text")
        cut = self._cutter.cut
        return track(map_chunks(lambda chunk: cut(tuple(chunk), self._user, self._mode, False, True), listed, threads))

    def search(self, text: str) -> list[str]:
        """Return the tokens, each after the known words of two characters or more that lie inside it."""
        return [text[start:end] for start, end in self.search_spans(text)]

    def search_spans(self, text: str) -> list[tuple[int, int]]:
        """Return the (start, end) of each result of `search`."""
        return self._with_subwords(text, self.spans(text))

    def nbest(self, text: str, n: int) -> list[Segmentation]:
        """Return the n likeliest segmentations as (tokens, probability), best first."""
        from zhlm.segmentation import paths

        check_count(n, "n", most=MAX_NBEST)
        edges = self._edges(text, "nbest", n)
        scale = 1 / (1 + self._model.container.settings["tag_weight"])  # two models each score the whole text
        total = paths.log_total(edges, scale)
        return [
            Segmentation(paths.tokens_of(text, edges, path), min(10 ** (scale * score - total), 1.0))
            for path, score in islice(paths.best_paths(edges), n)
        ]

    def explain(self, text: str) -> "Explanation":
        """Return the lattice, the f(i) table and why the winner won, to print or to show in a notebook."""
        from zhlm.segmentation.explanation import Explanation

        return Explanation(text, self._edges(text, "explain", 1))

    def add_word(self, word: str) -> None:
        """Keep the word whole wherever it fits."""
        check_word(word)
        self._set(word.strip(), ADDED)

    def remove_word(self, word: str) -> None:
        """Never give this word, built-in or added, unless it cannot be split."""
        check_word(word)
        self._set(word.strip(), REMOVED)

    def load_words(self, path: StrPath, encoding: str | None = None) -> None:
        """Add the words of a plain list or a jieba dictionary. If a line is bad, none is added."""
        from zhlm.segmentation.word_lists import parse

        for word, uses in parse(read_lines(path, encoding), name_of(path)):
            self._set(word, ADDED if uses else REMOVED)

    def save(self, path: StrPath) -> None:
        """Write the model and the user words atomically."""
        words = self._snapshot()
        lists = {name: pack_strings(w for w in words if words[w] == value) for name, value in _SAVED.items()}
        self._model.container.changed({}, lists).save(path)

    def __repr__(self) -> str:
        return f"<Segmenter {self._model.container.name} method={self._method!r} user words={len(self._words):,}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return self._of, (self._model, self._method, self._snapshot())

    @classmethod
    def _of(cls, model: Model, method: str, words: dict[str, int]) -> "Segmenter":
        segmenter = cls.__new__(cls)
        segmenter._start(model, method)
        for word, value in words.items():
            segmenter._set(word, value)
        return segmenter

    def _start(self, model: Model, method: str) -> None:
        self._model, self._method, self._cutter = model, method, model.cutter
        self._mode = FORWARD_MATCH if method == "fmm" else model.mode
        self._words: dict[str, int] = {}
        self._user, self._lock = Trie(), threading.Lock()
        with model.container.reading():
            for name in _SAVED.keys() & model.container.arrays:
                for word in unpack_strings(model.container.arrays[name]):
                    self._set(word, _SAVED[name])

    def _set(self, word: str, value: int) -> None:
        key = scanner().fold(word)
        with self._lock:
            self._user = self._user.with_key(key, value)
            self._words[key] = value

    def _snapshot(self) -> dict[str, int]:
        with self._lock:
            return dict(self._words)

    def _with_subwords(self, text: str, spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
        found = []
        for start, end in spans:
            if end - start > 2:
                inside = self._cutter.known_words(text[start:end], self._user)
                inside.sort(key=lambda span: span[1] - span[0])
                found += [(start + a, start + b) for a, b in inside if 1 < b - a < end - start]
            found.append((start, end))
        return found

    def _edges(self, text: str, action: str, paths_wanted: int) -> list["Edge"]:
        """Return the whole lattice, or the pruned one in the rare case that pruning changes the winner."""
        from zhlm.segmentation import paths

        check_text(text)
        if self._method == "fmm":
            raise ValueError(f"{action} needs method='dp': forward matching has no lattice.")
        if len(text) > MAX_EXPLAINED or len(text) * paths_wanted > 100 * MAX_EXPLAINED:
            raise ValueError(
                f"{action} takes up to {MAX_EXPLAINED:,} characters, and {100 * MAX_EXPLAINED:,} over all its results. "
                "Pass one paragraph at a time."
            )
        if self._mode == BEAM:
            edges = paths.edges_of(self._cutter, text, self._user, EXACT)
            if paths.tokens_of(text, edges, next(paths.best_paths(edges))[0]) == self(text):
                return edges
        return paths.edges_of(self._cutter, text, self._user, self._mode)


@cache
def _default() -> Segmenter:
    return Segmenter()


def segment(text: str) -> list[str]:
    """Return the text's tokens under the bundled model. They rejoin to the text, white space included."""
    return _default()(text)
