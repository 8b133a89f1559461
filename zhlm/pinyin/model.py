"""The bundled language models, joined to the readings by their strings. Logs are base 10."""

import re
from array import array
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from zhlm._core.pinyin.decoder import CODE_POINTS, Associations, Decoder, Lexicon
from zhlm.io.container import bundled, unpack_strings
from zhlm.io.once import once
from zhlm.lexicon.associations import ASSOCIATIONS, open_associations
from zhlm.lexicon.readings import STEPS, Readings, readings
from zhlm.lm.marks import MARKS, UNK, UNK_ID
from zhlm.lm.model import NgramModel
from zhlm.lm.storage import PREFIX
from zhlm.pinyin.spellings import RHOTIC
from zhlm.text.characters import scanner

Entry = tuple[str, str, int, float]  # text, reading, id in the word model, and log p of the reading

WEIGHTS = ("share", "bonus", "pause", "user_logprob", "rare_tone", "wrong_tone")  # as the decoder names them
ASSOCIATION_WEIGHTS = ("adjacent", "near", "far")
_HAN_RUN = re.compile("[〇\u3400-\u9fff]+")
_UNKNOWN = -5.0  # for a character that the word model lacks, as one of the many that <unk> stands for
_USER_DOUBT = 0.3  # how far a character's reading being rare counts against a user's word
_COMMA = "，"
_FULL_STOP = str.maketrans(".", "。")
_BREAKS = str.maketrans("\n\t", "。。")
_CONTEXT = 8  # symbols at the end of passing text that are scored


class Words(NamedTuple):
    """A lexicon, and the text of each of its entries."""

    texts: list[str]
    lexicon: Lexicon


def _with_rhotic(entries: Iterable[Entry]) -> Iterator[Entry]:
    """Yield the entries, and those that have a 儿 again with it read as r."""
    for entry in entries:
        yield entry
        if (place := entry[0].rfind("儿")) > 0 or entry[0] == "儿":
            yield entry[0], entry[1][:place] + chr(RHOTIC) + entry[1][place + 1 :], entry[2], entry[3]


def _words(entries: Iterable[Entry]) -> Words:
    """Return the lexicon of these entries."""
    columns: list[Any] = [list(column) for column in zip(*_with_rhotic(entries), strict=True)] or [[], [], [], []]
    return Words(columns[0], Lexicon(*columns))


def _context(text: str) -> str:
    """Return the last symbols of the text, in which the end of a line or a cell is a full stop."""
    return scanner().symbols(text[-50:].translate(_BREAKS))[-_CONTEXT:].translate(_FULL_STOP)


class Model:
    """Immutable."""

    def __init__(self, known: Readings) -> None:
        self.readings = known
        self._words, self._characters = NgramModel.default("word").storage, NgramModel.default("char").storage
        self._ids = array("H", bytes(2 * CODE_POINTS))
        spelt = "".join(known.characters)
        for character, folded in zip(spelt, scanner().fold(spelt), strict=True):
            self._ids[ord(character)] = self._characters.index.get(folded, UNK_ID)
        for token, number in self._characters.index.items():
            if len(token) == 1 and ord(token) < CODE_POINTS:
                self._ids[ord(token)] = number
        self._vectors, self._collocations = open_associations(bundled(ASSOCIATIONS))
        rows = {word: row for row, word in enumerate(unpack_strings(bundled(ASSOCIATIONS).arrays["words"]))}
        self._rows = array("i", [-1] * len(MARKS) + [rows.get(word, -1) for word in self._words.tokens[len(MARKS) :]])
        self.bundled = _words(entries := self._entries())
        self.english, names = NgramModel(bundled("english"), PREFIX), {code: s for s, code in known.syllables.items()}
        spelt = "\n".join(reading for _, reading, word, _ in entries if word != UNK_ID).translate(names)
        self.homographs = frozenset(self.english.storage.index.keys() & spelt.split())  # such as women, or name
        self.decoder = self.decoder_with(known.settings)

    def decoder_with(self, weights: Mapping[str, float]) -> Decoder:
        """Return the decoder with these WEIGHTS and ASSOCIATION_WEIGHTS."""
        words, characters, tones = self._words.store, self._characters.store, self.readings.tones
        commas = self._words.id(_COMMA), self._ids[ord(_COMMA)]
        chosen, own = ({name: weights[name] for name in names} for names in (WEIGHTS, ASSOCIATION_WEIGHTS))
        company = Associations(self._vectors, self._collocations, self._rows, **own)
        return Decoder(
            words, characters, company, self.bundled.lexicon, self._ids, tones, commas[0], commas[1], **chosen
        )

    def _entries(self) -> list[Entry]:
        """Return the readings of the characters and words that the models know, and of the dictionaries' words."""
        known, index, fold = self.readings, self._words.index, scanner().fold
        entries = [
            (character, syllable, index.get(character, UNK_ID), logprob + _UNKNOWN * (character not in index))
            for character in dict.fromkeys([*(t for t in index if len(t) == 1), *self._characters.index])
            for syllable, logprob in known.characters.get(character, {}).items()
        ]
        listed = dict(zip(fold("\n".join(known.words)).split("\n"), known.words, strict=True))
        words = [(word, number, 0.0) for word, number in index.items() if len(word) > 1]
        unknown = known.settings["more"] - NgramModel.default("word").logprob(UNK)
        words += (
            (word, UNK_ID, unknown - cost / STEPS)
            for word, cost in zip(known.more, known.costs, strict=True)
            if word not in index
        )
        usual = "\n".join(word for word, _, _ in words).translate(known.usual).split("\n")
        for (word, number, logprob), reading in zip(words, usual, strict=True):
            if word in listed:  # the models know 乾隆 as it is folded
                entries += ((listed[word], own, number, logprob) for own in known.words[listed[word]])
            elif _HAN_RUN.fullmatch(word):
                entries.append((word, reading, number, logprob))
        gains = dict(zip(unpack_strings(known.typed), known.gains, strict=True))
        return [(word, own, number, p + gains.get(word, 0) / STEPS) for word, own, number, p in entries]

    def user_words(self, words: Iterable[str]) -> Words:
        """Return the lexicon of the runs of Han characters in these words."""
        return _words(
            (run, reading, self._words.id(run), _USER_DOUBT * logprob)
            for word in words
            for run in _HAN_RUN.findall(word)
            if len(run) > 1 or run == word
            for reading, logprob in self.readings.possible(run)
        )

    def passing(self, texts: list[str]) -> Words:
        """Return the lexicon of text that passes through. The models see its last symbols, as context."""
        ends = list(map(_context, texts))
        words = [self._words.index.get(end, self._words.index.get(end[-1:], UNK_ID)) for end in ends]
        return Words(texts, Lexicon(ends, [""] * len(texts), words, [0.0] * len(texts)))


@once
def default() -> Model:
    """Return the bundled model."""
    return Model(readings())
