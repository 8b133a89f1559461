"""Build dicts/segmenter.zhlm.

A first model learns from the clauses that the teachers voted on, and labels the rest, which hold only words that
they met often. The bundled model learns from both.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from corpora import compounds, labels, mending, names, text
from zhlm._core.segment.lattice import BEAM
from zhlm._core.segment.user_words import UserWords
from zhlm.io.container import Container, pack_strings
from zhlm.io.files import read_lines
from zhlm.lm.marks import BOS_ID, EOS_ID, MARKS
from zhlm.segmentation import training
from zhlm.segmentation.model import NAME, Model
from zhlm.segmentation.training import Corpus
from zhlm.text.characters import scanner

# These bound the file, and the memory that segmenting takes.
LEAST = 3  # occurrences of a word in the lexicon
NAME_LEAST = 8  # occurrences of a person's name in the lexicon; rarer ones make up the class of names
BIGRAMS = 1_300_000
PAIRS = 380_000
# Log10 values, chosen on gsdsimp's training and development files and on the vote on held-out text.
WEIGHTS = {"unknown_weight": 1.0, "unknown_bonus": 0.25, "name_weight": 1.0, "name_bonus": 0.0, "longest_unknown": 12}
TAIWAN_SHARE = 8  # one line in this many writes the particle 着 as Taiwan does, 著


@dataclass(frozen=True)
class Knowledge:
    """What is known of words apart from the text. All are folded."""

    people: set[str]  # words that LAC mostly took for a person's name
    terms: list[list[str]]  # the entries of the word lists, as words
    vouched: set[str]  # the words that the lexicon must have, however rare
    listed: set[str]  # the entries of every dictionary
    surnames: dict[str, float]


def _places(data: Path) -> Iterator[str]:
    """Yield the names of provinces, prefectures and counties that are one word at the fine grain."""
    for name, level in map(str.split, read_lines(data / "lexicon/divisions.tsv", "utf-8")):
        if level != "township" and len(name) <= 4:
            yield name


def knowledge(data: Path, votes: Iterable[tuple[list[str], list[str]]]) -> Knowledge:
    """Return what the votes on the clauses, and the word lists, say of words."""
    met, named, mend, symbols = Counter[str](), Counter[str](), mending.Mender(data), scanner().symbols
    for words, people in votes:
        met.update(words)
        named.update(people)
    terms = []
    for words, people in labels.voted(data, "entries.vote", labels.entries):
        if people and met[people[0]] < LEAST:  # LAC often takes a rare word alone for a name
            continue
        terms.append(words)
    terms += [[word] for word in (*sorted(mend.idioms), *_places(data))]
    whole = {words[0] for words in terms if len(words) == 1}
    pieces = Counter(word for words in terms for word in words)
    vouched = {word for word in pieces if word in whole or pieces[word] >= LEAST}
    people_ = {symbols(name) for name in named if 2 * named[name] > met[name]}
    people_.update(text.lexicon(data, "THUOCL_lishimingren.txt").keys() - met.keys())
    return Knowledge(people_, terms, set(map(symbols, vouched)), mend.listed | whole | people_, labels.surnames(data))


def _for_the_word_model(corpus: Corpus, known: Knowledge) -> Corpus:
    """Return the corpus with rare names as their class, and with each vouched word often enough for the lexicon."""
    words = [*corpus.words, *sorted(known.vouched.difference(corpus.words)), NAME]
    counts = np.append(corpus.counts, np.zeros(len(words) - len(corpus.words), np.int64))
    is_name, is_vouched = (np.array([word in kind for word in words]) for kind in (known.people, known.vouched))
    ids = np.where(is_name & ~is_vouched & (counts < NAME_LEAST), len(words) - 1, np.arange(len(words)))
    extra = np.repeat(np.arange(len(words)), is_vouched * (LEAST - counts).clip(0))
    added = np.concatenate([[BOS_ID], np.random.default_rng(0).permutation(extra), [EOS_ID]])
    return training.ranked(words, [*(ids[shard].astype(np.int32) for shard in corpus.shards), added.astype(np.int32)])


def _with_terms(corpus: Corpus, known: Knowledge) -> Corpus:
    terms, index = training.encode(known.terms), {word: i for i, word in enumerate(corpus.words)}
    ids = np.array([index.setdefault(word, len(index)) for word in terms.words], np.int32)
    return training.ranked(list(index), [*corpus.shards, *(ids[shard] for shard in terms.shards)])


def train(corpus: Corpus, known: Knowledge) -> Container:
    """Return the model of this text."""
    corpus = mending.without_phrases(corpus, known.listed)
    counted = _for_the_word_model(corpus, known)
    words = training.word_model(counted, LEAST)
    lexicon = counted.words[len(MARKS) : words.sizes[0]]
    words = words.prune(words.sizes[0] + BIGRAMS).quantize()
    model = training.assemble(words, training.tag_table(_with_terms(corpus, known), PAIRS), **WEIGHTS)
    people = pack_strings(word for word in lexicon if word in known.people and len(word) in (3, 4))
    return model.changed({}, {"names": names.spelling(sorted(known.people), known.surnames), "names.known": people})


def relabelled(data: Path, votes: Iterable[tuple[list[str], list[str]]], first: Model) -> Iterator[list[str]]:
    """Yield each training line's words: the vote where there was one, and elsewhere the first model's."""
    decided, no_words = {"".join(words): " ".join(words) for words, _ in votes}, UserWords()
    for number, line in enumerate(labels.training_lines(data)):
        words = []
        for clause in labels.CLAUSE.findall(line.replace(" ", "")):
            words += decided[clause].split() if clause in decided else first.cutter.cut(clause, no_words, BEAM)
        yield words if number % TAIWAN_SHARE else [word.replace("着", "著") for word in words]


def build(data: Path) -> Container:
    """Return the model."""

    def votes() -> Iterator[tuple[list[str], list[str]]]:
        return labels.voted(data, "clauses.vote", labels.clauses)

    known = knowledge(data, votes())
    first = Model(train(training.encode(words for words, _ in votes()), known))
    model = train(training.encode(relabelled(data, votes(), first)), known)
    return model.changed({}, {"compounds": pack_strings(compounds.chosen(data, Model(model)))})
