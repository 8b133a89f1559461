"""jieba.posseg: words with their parts of speech."""

from collections import ChainMap
from collections.abc import Iterator, Mapping, MutableMapping
from typing import Any, cast

from zhlm._core.tagging.pos import Records
from zhlm.compat import jieba
from zhlm.compat.jieba._inputs import Lines, entries
from zhlm.io.writing import StrPath
from zhlm.tagging import tagger

__all__ = ["POSTokenizer", "cut", "dt", "initialize", "lcut", "pair"]


class pair:
    """A word and its tag. It unpacks as (word, flag)."""

    __slots__ = ("flag", "word")

    def __init__(self, word: str, flag: str) -> None:
        self.word, self.flag = word, flag

    def __repr__(self) -> str:
        return f"pair({self.word!r}, {self.flag!r})"

    def __str__(self) -> str:
        return f"{self.word}/{self.flag}"

    __unicode__ = __str__

    def __iter__(self) -> Iterator[str]:
        return iter((self.word, self.flag))

    def __lt__(self, other: "pair") -> bool:
        return self.word < other.word

    def __eq__(self, other: object) -> bool:
        return isinstance(other, pair) and (self.word, self.flag) == (other.word, other.flag)

    def __hash__(self) -> int:
        return hash(self.word)

    def __getstate__(self) -> dict[str, str]:
        return {"word": self.word, "flag": self.flag}

    def __setstate__(self, state: dict[str, str]) -> None:
        self.word, self.flag = state["word"], state["flag"]

    __dict__ = cast(Any, property(__getstate__))  # jieba's has no slots, so programs call vars() on it

    def encode(self, arg: str) -> bytes:
        """Return word/flag in that encoding."""
        return str(self).encode(arg)


_pairs = Records(pair, "word", "flag")


class _UsualTags(Mapping[str, str]):
    """The tag that each of these words gets when it stands alone."""

    def __init__(self, words: Mapping[str, int]) -> None:
        self._words = words

    def __getitem__(self, word: str) -> str:
        if word not in self._words:
            raise KeyError(word)
        return tagger.default().tags([word], {})[0]

    def __iter__(self) -> Iterator[str]:
        return iter(self._words)

    def __len__(self) -> int:
        return len(self._words)


class POSTokenizer:
    """Tags the words of a Tokenizer, and passes its other methods on to it."""

    def __init__(self, tokenizer: jieba.Tokenizer | None = None) -> None:
        self.tokenizer = tokenizer or jieba.Tokenizer()

    def __repr__(self) -> str:
        return f"<POSTokenizer tokenizer={self.tokenizer!r}>"

    def __getattr__(self, name: str) -> Any:
        if name in ("cut_for_search", "lcut_for_search", "tokenize"):
            raise NotImplementedError(f"a POSTokenizer has no {name}; call it on its tokenizer.")
        if name == "tokenizer" or name.startswith("__"):  # pickle and copy ask before there is one
            raise AttributeError(name)
        return getattr(self.tokenizer, name)

    @property
    def word_tag_tab(self) -> MutableMapping[str, str]:
        """Each known word's tag. A tag that is set here holds in every context."""
        words = self.tokenizer.FREQ
        return ChainMap(self.tokenizer.user_word_tag_tab, words.tags, cast(Any, _UsualTags(words)))

    def initialize(self, dictionary: "StrPath | None" = None) -> None:
        """Load the models now."""
        self.tokenizer.initialize(dictionary)
        tagger.default()

    def load_word_tag(self, f: Lines) -> None:
        """Take the tags of a dictionary's words, in place of those of the dictionary before."""
        self.tokenizer.FREQ.tags = {entry.word: entry.tag for entry in entries(f, dictionary=True) if entry.tag}

    def makesure_userdict_loaded(self) -> None:
        """Load the tokenizer's words. Their tags are read from it on every call."""
        self.tokenizer.check_initialized()

    def cut(self, sentence: str | bytes, HMM: bool = True) -> Iterator[pair]:
        """Yield the tokenizer's words, each with its tag."""
        words, own = self.tokenizer.lcut(sentence, HMM=HMM), self.tokenizer.user_word_tag_tab
        tags = tagger.default().tags(words, own)
        if listed := self.tokenizer.FREQ.tags:
            tags = [tag if word in own else listed.get(word, tag) for word, tag in zip(words, tags, strict=True)]
        yield from _pairs(words, tags)

    def lcut(self, *args: Any, **kwargs: Any) -> list[pair]:
        """Return `cut` as a list."""
        return list(self.cut(*args, **kwargs))


dt = POSTokenizer(jieba.dt)
initialize = dt.initialize


def cut(sentence: str | bytes, HMM: bool = True, use_paddle: bool = False) -> Iterator[pair]:
    """Return a generator of the words of `jieba.cut`, each with its tag."""
    return dt.cut(sentence, HMM)


def lcut(sentence: str | bytes, HMM: bool = True, use_paddle: bool = False) -> list[pair]:
    """Return `cut` as a list."""
    return list(dt.cut(sentence, HMM))
