"""jieba's Tokenizer class."""

import io
import os
import re
import threading
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from math import log
from typing import IO, Any

from zhlm.compat.jieba._dictionary import Dictionary
from zhlm.compat.jieba._inputs import Lines, entries, existing, strdecode
from zhlm.io.checks import check_choice
from zhlm.io.writing import StrPath
from zhlm.migrations.states import migrated
from zhlm.pickling import by_attributes
from zhlm.segmentation.segmenter import GRAINS, Segmenter
from zhlm.segmentation.subwords import with_subwords
from zhlm.text.characters import scanner
from zhlm.text.parallel import map_chunks

_BLANK = re.compile(r"\r\n|\s")
_BLANKS = re.compile(r"\s\s")
_PARALLEL_FROM = 20_000  # characters


@migrated
@by_attributes
class Tokenizer:
    """Owns its words. The model loads on first use.

    grain: "coarse" keeps organisations, places and set compounds whole, as jieba does; "fine" is `zhlm.segment`'s.
    """

    def __init__(self, dictionary: "StrPath | None" = None, *, grain: str = "coarse") -> None:
        check_choice(grain, "grain", GRAINS)
        self.dictionary = None if dictionary is None else os.path.abspath(dictionary)
        self.user_word_tag_tab: dict[str, str] = {}
        self.lock = threading.RLock()  # for programs that take it; no method needs it
        self.tmp_dir = self.cache_file = None  # there is no cache
        self.threads = 1
        self._grain = grain

    def __repr__(self) -> str:
        return f"<Tokenizer dictionary={self.dictionary!r}>"

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "lock"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        Tokenizer.__init__(self)
        vars(self).update(state)

    @property
    def FREQ(self) -> Dictionary:
        """The words and their counts. Assigning a dict makes it the whole dictionary."""
        if (loaded := vars(self).get("_loaded")) is None:
            loaded = vars(self).setdefault("_loaded", self._load())  # if threads race, one wins and none waits
        return loaded

    @FREQ.setter
    def FREQ(self, counts: Mapping[str, int]) -> None:
        vars(self)["_loaded"] = Dictionary.of(dict(counts))

    @property
    def total(self) -> int:
        """The sum of the counts. Changing it does not change the cuts."""
        return self.FREQ.total

    @total.setter
    def total(self, total: int) -> None:
        self.FREQ.extra += total - self.total

    @property
    def initialized(self) -> bool:
        """Whether the model is loaded. Setting it to False forgets the added words."""
        return "_loaded" in vars(self)

    @initialized.setter
    def initialized(self, value: bool) -> None:
        if not value:
            vars(self).pop("_loaded", None)

    @property
    def grain(self) -> str:
        """Either "coarse" or "fine". Added words outlast a change."""
        return self._grain

    @grain.setter
    def grain(self, grain: str) -> None:
        check_choice(grain, "grain", GRAINS)
        self._grain = grain
        if self.initialized and self.dictionary is None and self.FREQ.counts is None:
            old, new = self.FREQ.segmenter.engine, Segmenter(grain=grain)
            for word, value in old.user.snapshot()[0].items():
                new.engine.set(word, value)
            self.FREQ.segmenter = new

    def initialize(self, dictionary: "StrPath | None" = None) -> None:
        """Load the model now."""
        if dictionary and os.path.abspath(dictionary) != self.dictionary:
            self.set_dictionary(dictionary)
        _ = self.FREQ

    def check_initialized(self) -> None:
        """Load the model, unless it is loaded."""
        self.initialize()

    def set_dictionary(self, dictionary_path: StrPath) -> None:
        """Segment by the word counts in this file alone. Added words are forgotten."""
        self.dictionary, self.initialized = existing(dictionary_path), False

    def get_dict_file(self) -> IO[bytes]:
        """Return the dictionary, open: the file that was set, or zhlm's words as lines of word, count and tag."""
        if self.dictionary is not None:
            return open(self.dictionary, "rb")
        own = Dictionary(Segmenter(grain=self.grain))
        tagger = own.segmenter.engine.model.tagger
        return io.BytesIO("".join(f"{w} {n} {tagger.tags([w], {})[0]}\n" for w, n in own.items()).encode())

    @staticmethod
    def gen_pfdict(f: Lines) -> tuple[dict[str, int], int]:
        """Return a dictionary's counts, with 0 for each prefix that is not a word, and their sum."""
        listed = entries(f, dictionary=True)
        prefixes = {entry.word[:end]: 0 for entry in listed for end in range(1, len(entry.word))}
        return prefixes | {entry.word: entry.uses for entry in listed}, sum(entry.uses for entry in listed)

    def cut(
        self, sentence: str | bytes, cut_all: bool = False, HMM: bool = True, use_paddle: bool = False
    ) -> Iterator[str]:
        """Yield the words; with `cut_all`, every word that the dictionary has. Without `HMM`, no new words."""
        text = strdecode(sentence)
        if cut_all:
            yield from (text[start:end] for start, end in self._all_spans(text))
        else:
            yield from self._words(text, HMM)

    def lcut(self, *args: Any, **kwargs: Any) -> list[str]:
        """Return `cut` as a list."""
        return list(self.cut(*args, **kwargs))

    def cut_for_search(self, sentence: str | bytes, HMM: bool = True) -> Iterator[str]:
        """Yield the words, each after the shorter words inside it."""
        yield from (word for word, _, _ in self.tokenize(strdecode(sentence), "search", HMM))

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
        for word in self._words(strdecode(unicode_sentence), HMM):
            spans.append((start, start := start + len(word)))
        if mode != "default":
            spans = with_subwords(self.FREQ.segmenter.engine, unicode_sentence, spans)
        yield from ((unicode_sentence[start:end], start, end) for start, end in spans)

    def get_DAG(self, sentence: str) -> dict[int, list[int]]:
        """Map each position to the last position of each known word that starts there, or else to itself."""
        ends: dict[int, list[int]] = {start: [] for start in range(len(sentence))}
        for start, end in self.FREQ.segmenter.engine.known_words(sentence):
            ends[start].append(end - 1)
        return {start: own or [start] for start, own in ends.items()}

    def calc(self, sentence: str, DAG: Mapping[int, list[int]], route: dict[int, tuple[float, int]]) -> None:
        """Fill `route` with (log probability of the rest, end of the first word) of the best path by counts alone."""
        counts, whole = self.FREQ, log(self.total)
        route[len(sentence)] = (0, 0)
        for start in reversed(range(len(sentence))):
            route[start] = max(
                (log(counts.get(sentence[start : last + 1]) or 1) - whole + route[last + 1][0], last)
                for last in DAG[start]
            )

    def add_word(self, word: str | bytes, freq: int | str | None = None, tag: str | None = None) -> None:
        """Add the word with its tag, or with `freq` 0 remove it. No other frequency changes the cuts."""
        if text := strdecode(word).strip():
            words = self.FREQ
            old, new = words.count(text), self.suggest_freq(text) if freq is None else int(freq)
            words[text] = new
            words.extra += new - old
            if tag:
                self.user_word_tag_tab[text] = self.user_word_tag_tab[scanner().fold(text)] = tag

    def del_word(self, word: str | bytes) -> None:
        """Remove the word."""
        self.add_word(word, 0)

    def suggest_freq(self, segment: str | Iterable[str | bytes], tune: bool = False) -> int:
        """Return a `freq` for add_word that keeps a str whole, or splits a tuple's word; with `tune`, apply it."""
        if isinstance(segment, str):
            word, freq = segment, max(self.FREQ.count(segment), 1)
        else:
            parts = list(map(strdecode, segment))
            word, freq = "".join(parts), 0
            for part in parts if tune else ():
                if len(part) > 1:
                    self.add_word(part)
        if tune:
            self.add_word(word, freq)
        return freq

    def load_userdict(self, f: Lines) -> None:
        """Add the words of a file, given by its path or open, or of a list of its lines."""
        for word, count, tag in entries(f):
            self.add_word(word, count, tag)

    def _load(self) -> Dictionary:
        if self.dictionary is None:
            return Dictionary(Segmenter(grain=self.grain))
        listed = entries(self.dictionary, dictionary=True)
        return Dictionary.of({e.word: e.uses for e in listed}, {e.word: e.tag for e in listed if e.tag})

    def _words(self, text: str, new_words: bool) -> list[str]:
        engine = self.FREQ.segmenter.engine
        if self.threads > 1 and len(text) >= _PARALLEL_FROM:
            lines = text.splitlines(keepends=True)
            cuts = map_chunks(lambda chunk: [engine.cut(line, new_words) for line in chunk], lines, self.threads)
            words = list(chain.from_iterable(cuts))
        else:
            words = engine.cut(text, new_words)
        if not _BLANKS.search(text):
            return words
        return [piece for word in words for piece in (_BLANK.findall(word) if word.isspace() else [word])]

    def _all_spans(self, text: str) -> list[tuple[int, int]]:
        """Return the known words of two units or more, and each unit or space that none of them covers."""
        engine = self.FREQ.segmenter.engine
        units = engine.model.scanner.spans(text)
        words = set(engine.known_words(text)).difference(units)
        covered = {i for start, end in words for i in range(start, end)}
        rest = [*units, *(blank.span() for blank in _BLANK.finditer(text))]
        return sorted(words.union(span for span in rest if span[0] not in covered))
