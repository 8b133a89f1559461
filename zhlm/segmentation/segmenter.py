"""Segmenter and segment."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from zhlm._core.segment.cutter import track
from zhlm._core.segment.lattice import ADDED, REMOVED
from zhlm.io.checks import MAX_NBEST, MAX_TEXT, check_choice, check_count, check_many, check_text, check_word
from zhlm.io.once import once
from zhlm.io.writing import StrPath
from zhlm.pickling import by_fields, reduced
from zhlm.segmentation import model as models
from zhlm.segmentation.engine import Engine
from zhlm.segmentation.model import Model, ModelSource
from zhlm.segmentation.subwords import with_subwords
from zhlm.text.parallel import map_chunks

if TYPE_CHECKING:
    from zhlm.segmentation.explanation import Explanation
    from zhlm.tagging.tagger import Token

METHODS = ("dp", "fmm")
GRAINS = ("fine", "coarse")


@by_fields
class Segmentation(NamedTuple):
    """One way to cut a text."""

    tokens: list[str]
    probability: float  # its share among all the ways


class Segmenter:
    """Cuts text into words. Tokens always rejoin to the text, white space included.

    model: a saved segmenter, a language model of words (an NgramModel, or its file), or None for the bundled one.
    words: user words.
    method: "dp" finds the likeliest path through the lattice; "fmm" takes the longest word at each position.
    grain: "fine", or "coarse" to keep organisations, places and set compounds whole. If not given it is "fine",
        or the grain that `model` was saved with.
    """

    def __init__(
        self, model: ModelSource = None, *, words: Iterable[str] = (), method: str = "dp", grain: str | None = None
    ) -> None:
        check_choice(method, "method", METHODS)
        check_many(words, "words")
        loaded = models.load(model)
        grain = loaded.container.settings.get("grain", "fine") if grain is None else grain
        check_choice(grain, "grain", GRAINS)
        self.engine = Engine(loaded, method, grain)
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

        return self._of(*self._state(Model(adapt(self.engine.model, sentences))))

    def train_tagger(self, sentences: Iterable[Iterable[tuple[str, str]]]) -> "Segmenter":
        """Return a segmenter that cuts as this one does, and tags as these lists of (word, tag) teach."""
        from zhlm.tagging.training import train

        return self._of(*self._state(Model(self.engine.model.container.changed(*train(sentences)))))

    def __call__(self, text: str) -> list[str]:
        """Return the text's tokens."""
        if type(text) is not str or len(text) > MAX_TEXT:
            check_text(text)
        engine = self.engine
        return engine.cutter.cut(text, engine.user, engine.mode)

    def spans(self, text: str) -> list[tuple[int, int]]:
        """Return each token's (start, end) in the text."""
        check_text(text)
        engine = self.engine
        return engine.cutter.cut(text, engine.user, engine.mode, True)

    def batch(self, texts: Iterable[str], threads: int | None = None) -> list[list[str]]:
        """Return each text's tokens, on `threads` threads (default: one for each core)."""
        check_many(texts, "texts")
        for text in (listed := list(texts)):
            check_text(text, "each text")
        cutter, user, mode = self.engine.cutter, self.engine.user, self.engine.mode
        return track(map_chunks(lambda chunk: cutter.cut_many(tuple(chunk), user, mode), listed, threads))

    def tag(self, text: str) -> list["Token"]:
        """Return the text's tokens with their parts of speech and offsets."""
        words, engine = self(text), self.engine
        return _token_maker()(words, engine.model.tagger.tags(words, engine.user.tags))

    def search(self, text: str) -> list[str]:
        """Return the tokens, each after its parts of two characters or more: words, given names, pieces of codes."""
        return [text[start:end] for start, end in self.search_spans(text)]

    def search_spans(self, text: str) -> list[tuple[int, int]]:
        """Return the (start, end) of each result of `search`."""
        return with_subwords(self.engine, text, self.spans(text))

    def nbest(self, text: str, n: int) -> list[Segmentation]:
        """Return the n likeliest segmentations as (tokens, probability), best first."""
        check_count(n, "n", most=MAX_NBEST)
        graph, shared = self.engine.graph(text, "nbest", n), dict[int, str]()
        return [
            Segmentation(graph.tokens(path, shared), min(10 ** (self.engine.scale * score - graph.log_total), 1.0))
            for path, score in graph.best_paths(n)
        ]

    def explain(self, text: str) -> "Explanation":
        """Return the lattice, the f(i) table and why the winner won, to print or to show in a notebook."""
        from zhlm.segmentation.explanation import Explanation

        return Explanation(text, self.engine.graph(text, "explain", 1))

    def add_word(self, word: str, tag: str | None = None) -> None:
        """Keep the word whole wherever it fits, and give it this part of speech."""
        check_word(word)
        if tag is not None and not isinstance(tag, str):
            raise TypeError(f"tag must be a str such as 'nz', not {type(tag).__name__}.")
        self.engine.set(word.strip(), ADDED, tag)

    def remove_word(self, word: str) -> None:
        """Never give this word, built-in or added, unless it cannot be split."""
        check_word(word)
        self.engine.set(word.strip(), REMOVED)

    def load_words(self, path: StrPath, encoding: str | None = None) -> None:
        """Add the words of a plain list or a jieba dictionary. If a line is bad, none is added."""
        from zhlm.lexicon.word_lists import read_entries

        for word, uses, tag in read_entries(path, encoding):
            self.engine.set(word, ADDED if uses else REMOVED, tag)

    def save(self, path: StrPath) -> None:
        """Write the model, the grain and the user words atomically."""
        self.engine.packed().save(path)

    def __repr__(self) -> str:
        engine = self.engine
        return (
            f"<Segmenter {engine.model.container.name} method={engine.method!r} grain={engine.grain!r} "
            f"user words={len(engine.user):,}>"
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return reduced(type(self), *self._state(self.engine.model))

    def _state(self, model: Model) -> tuple[Model, str, dict[str, int], dict[str, str], str]:
        """Return the arguments of `_of` for this segmenter's settings and words over that model."""
        return model, self.engine.method, *self.engine.user.snapshot(), self.engine.grain

    @classmethod
    def _of(
        cls, model: Model, method: str, words: dict[str, int], tags: dict[str, str] | None = None, grain: str = "fine"
    ) -> "Segmenter":
        segmenter = cls.__new__(cls)
        segmenter.engine = Engine(model, method, grain)
        for word, value in words.items():
            segmenter.engine.set(word, value, tags.get(word) if tags else None)
        return segmenter


@cache
def _token_maker() -> Callable[[list[str], list[str]], list["Token"]]:
    """Return what pairs words with tags, from a module that segmenting alone never loads."""
    from zhlm.tagging.tagger import tokens

    return tokens


@once
def _default() -> Engine:
    return Engine(models.default(), "dp", "fine")


def segment(text: str) -> list[str]:
    """Return the text's tokens under the bundled model. They rejoin to the text, white space included."""
    if type(text) is not str or len(text) > MAX_TEXT:
        check_text(text)
    engine = _default()
    return engine.cutter.cut(text, engine.user, engine.mode)


@once
def _tagging() -> Segmenter:
    return Segmenter()


def tag(text: str) -> list["Token"]:
    """Return the tokens of `segment`, each with its offsets and its part of speech in jieba's tag set."""
    return _tagging().tag(text)
