"""jieba's Tokenizer class."""

import io
import os
import re
import threading
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import IO, Any

from zhlm.io.checks import check_text
from zhlm.io.files import StrPath, decode, name_of, read_lines
from zhlm.segmentation.model import from_counts
from zhlm.segmentation.segmenter import Segmenter, parts_of
from zhlm.segmentation.word_lists import Entry, parse
from zhlm.text.characters import scanner
from zhlm.text.parallel import map_chunks, thread_count

_BLANK = re.compile(r"\r\n|\s")
_PARALLEL_FROM = 20_000  # characters


def _text(sentence: str | bytes) -> str:
    text = decode(sentence, "the text", among=("utf-8", "gb18030"))[0] if isinstance(sentence, bytes) else sentence
    check_text(text, "sentence")
    return text


def _entries(source: "StrPath | IO[Any]") -> list[Entry]:
    if isinstance(source, str | os.PathLike):
        return parse(read_lines(source), name_of(source))
    content = source.read()
    return parse(content.splitlines() if isinstance(content, str) else read_lines(io.BytesIO(content)), name_of(source))


class Tokenizer:
    """Owns its words. The model loads on first use."""

    def __init__(self, dictionary: "StrPath | None" = None) -> None:
        self.dictionary = None if dictionary is None else os.path.abspath(dictionary)
        self._segmenter: Segmenter | None = None
        self._threads = 1

    _lock = threading.Lock()  # held only while a model loads

    def __repr__(self) -> str:
        return f"<Tokenizer dictionary={self.dictionary!r}>"

    @property
    def initialized(self) -> bool:
        """Whether the model is loaded."""
        return self._segmenter is not None

    def initialize(self, dictionary: "StrPath | None" = None) -> None:
        """Load the model now."""
        if dictionary and os.path.abspath(dictionary) != self.dictionary:
            self.set_dictionary(dictionary)
        self._loaded()

    def set_dictionary(self, dictionary_path: StrPath) -> None:
        """Segment by the word counts in this file alone. Added words are forgotten."""
        if not os.path.isfile(dictionary_path):
            raise FileNotFoundError(f"jieba: file does not exist: {os.path.abspath(dictionary_path)}")
        with self._lock:
            self.dictionary, self._segmenter = os.path.abspath(dictionary_path), None

    def cut(
        self, sentence: str | bytes, cut_all: bool = False, HMM: bool = True, use_paddle: bool = False
    ) -> Iterator[str]:
        """Yield the words; with `cut_all`, every word that the dictionary has. Without `HMM`, no new words."""
        text = _text(sentence)
        if cut_all:
            yield from (text[start:end] for start, end in self._all_spans(text))
        else:
            yield from self._words(text, HMM)

    def lcut(self, *args: Any, **kwargs: Any) -> list[str]:
        """Return `cut` as a list."""
        return list(self.cut(*args, **kwargs))

    def cut_for_search(self, sentence: str | bytes, HMM: bool = True) -> Iterator[str]:
        """Yield the words, each after the shorter words inside it."""
        yield from (word for word, _, _ in self.tokenize(_text(sentence), "search", HMM))

    def lcut_for_search(self, *args: Any, **kwargs: Any) -> list[str]:
        """Return `cut_for_search` as a list."""
        return list(self.cut_for_search(*args, **kwargs))

    def tokenize(
        self, unicode_sentence: str, mode: str = "default", HMM: bool = True
    ) -> Iterator[tuple[str, int, int]]:
        """Yield (word, start, end). Any mode but "default" adds the words inside words."""
        if not isinstance(unicode_sentence, str):
            raise ValueError("jieba: the input parameter should be unicode.")
        spans, start = [], 0
        for word in self._words(_text(unicode_sentence), HMM):
            spans.append((start, start := start + len(word)))
        if mode != "default":
            spans = parts_of(self._loaded()).with_subwords(unicode_sentence, spans)
        yield from ((unicode_sentence[start:end], start, end) for start, end in spans)

    def add_word(self, word: str | bytes, freq: int | str | None = None, tag: str | None = None) -> None:
        """Add the word, or with `freq` 0 remove it. No other frequency or tag matters."""
        if text := _text(word).strip():
            (self._loaded().add_word if freq is None or int(freq) else self._loaded().remove_word)(text)

    def del_word(self, word: str | bytes) -> None:
        """Remove the word."""
        self.add_word(word, 0)

    def suggest_freq(self, segment: str | Iterable[str | bytes], tune: bool = False) -> int:
        """Return a `freq` for add_word that keeps a str whole, or splits a tuple's word; with `tune`, apply it."""
        if isinstance(segment, str):
            word, model = segment, parts_of(self._loaded()).model
            known = model.lexicon.get(scanner().symbols(word))
            freq = max(int(model.container.arrays["lm.counts"][known]), 1) if known >= 0 else 1
        else:
            parts = list(map(_text, segment))
            word, freq = "".join(parts), 0
            for part in parts if tune else ():
                if len(part) > 1:
                    self.add_word(part)
        if tune:
            self.add_word(word, freq)
        return freq

    def load_userdict(self, f: "StrPath | IO[Any]") -> None:
        """Add the words of a file, given by its path or open."""
        for word, count, _ in _entries(f):
            self.add_word(word, count)

    def _use_threads(self, threads: int | None) -> None:
        self._threads = thread_count(threads)

    def _loaded(self) -> Segmenter:
        if (segmenter := self._segmenter) is None:
            with self._lock:
                if self._segmenter is None:
                    self._segmenter = Segmenter(
                        from_counts({e.word: e.uses for e in _entries(self.dictionary)}) if self.dictionary else None
                    )
                segmenter = self._segmenter
        return segmenter

    def _words(self, text: str, new_words: bool) -> list[str]:
        segmenter = self._loaded()

        def cut(texts: list[str]) -> list[list[str]]:
            return [parts_of(segmenter).cut(line, new_words) for line in texts]

        if self._threads > 1 and len(text) >= _PARALLEL_FROM:
            words = list(chain.from_iterable(map_chunks(cut, text.splitlines(keepends=True), self._threads)))
        else:
            words = cut([text])[0]
        if not _BLANK.search(text):
            return words
        return [piece for word in words for piece in (_BLANK.findall(word) if word.isspace() else [word])]

    def _all_spans(self, text: str) -> list[tuple[int, int]]:
        """Return the known words of two units or more, and each unit or space that none of them covers."""
        segmenter, units = self._loaded(), scanner().spans(text)
        words = set(parts_of(segmenter).known_words(text)).difference(units)
        covered = {i for start, end in words for i in range(start, end)}
        rest = [*units, *(blank.span() for blank in _BLANK.finditer(text))]
        return sorted(words.union(span for span in rest if span[0] not in covered))
