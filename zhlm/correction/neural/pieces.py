"""Cut a line into the sentences that a masked model reads, as its tokens."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple
from unicodedata import normalize

LONGEST = 126  # tokens between the two marks

# A run of alphabetic words, numbers and code is one token: its parts cost time, and say little about the Chinese.
_FOREIGN = "0-9A-Za-z\u00c0-\u052f０-９Ａ-Ｚａ-ｚ"
_TOKEN = re.compile(rf"[{_FOREIGN}](?:[ -~{_FOREIGN}]{{0,200}}[{_FOREIGN}%])?(?:\(\))?|(\S)(?:(?<![^\W_])\1+)?")
_ENDS, _PAUSES, _CLOSERS = "。！？!?", "，；：,;", "”’」』）)"
_STAND_INS = {"“": "「", "”": "」", "‘": "『", "’": "』", "—": "-", "–": "-", "…": "⋯"}  # for vocabularies without them


class Vocabulary(NamedTuple):
    """A masked model's tokens."""

    ids: Mapping[str, int]
    first: int
    last: int
    unknown: int
    mask: int

    @classmethod
    def checked(cls, ids: Mapping[str, int], *marks: int | None) -> "Vocabulary":
        """Return the vocabulary, if it has the four marks and Chinese characters."""
        known = [mark for mark in marks if mark is not None]
        if len(known) < len(marks) or "学" not in ids:
            raise ValueError("a second opinion needs a masked model with a token for each Chinese character.")
        return cls(ids, *known)

    def id(self, token: str) -> int:
        """Return the id of the token, or of the nearest that the model has."""
        if token in self.ids:
            return self.ids[token]
        plain = normalize("NFKC", token).lower()
        for form in (plain, _STAND_INS.get(token[0], plain), "10" if plain[:1].isdigit() else plain):
            if form in self.ids:
                return self.ids[form]
        return self.unknown if token[0].isalnum() else self.ids.get(token[0], self.unknown)


class Piece(NamedTuple):
    """text[start:end] as ids between the two marks. ids[i + 1] stands for what starts at offsets[i]."""

    start: int
    end: int
    ids: tuple[int, ...]
    offsets: tuple[int, ...]


def pieces(text: str, vocabulary: Vocabulary) -> Iterator[Piece]:
    """Yield the text's sentences in order. One that is too long is cut, at a pause if it has one."""
    tokens: list[re.Match[str]] = []
    ended = False
    for token in _TOKEN.finditer(text):
        mark = token[0][0]
        if tokens and ((ended and mark not in _CLOSERS + _ENDS) or "\n" in text[tokens[-1].end() : token.start()]):
            yield _piece(tokens, vocabulary)
            tokens = []
        elif len(tokens) == LONGEST:
            cut = next((i for i in range(LONGEST, LONGEST // 4, -1) if tokens[i - 1][0] in _PAUSES), LONGEST)
            yield _piece(tokens[:cut], vocabulary)
            tokens = tokens[cut:]
        ended = mark in _ENDS or (ended and mark in _CLOSERS)
        tokens.append(token)
    if tokens:
        yield _piece(tokens, vocabulary)


def _piece(tokens: list[re.Match[str]], vocabulary: Vocabulary) -> Piece:
    ids = (vocabulary.first, *(vocabulary.id(token[0]) for token in tokens), vocabulary.last)
    return Piece(tokens[0].start(), tokens[-1].end(), ids, tuple(token.start() for token in tokens))
