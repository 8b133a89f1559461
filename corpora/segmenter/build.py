"""Build dicts/segmenter.zhlm.

A first model learns from the clauses that the teachers voted on, and labels the rest, which hold only words that
they have met. The general word model learns from both. Its tag model learns from the votes alone, which are rich
in rare words and hold no guesses of its own. Last, `everyday` teaches it the words of reviews and chat.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import numpy as np

from corpora import text
from corpora.segmenter import compounds, everyday, labels, mending, names
from corpora.work import Work
from zhlm._core.base.units import READ_RADICALS
from zhlm.io.container import Container, pack_strings
from zhlm.io.files import read_lines
from zhlm.lm.marks import BOS_ID, EOS_ID, MARKS
from zhlm.segmentation import training
from zhlm.segmentation.engine import Engine
from zhlm.segmentation.model import Model
from zhlm.segmentation.training import Corpus
from zhlm.text.characters import scanner
from zhlm.text.cutting import NAME

# These bound the file, and the memory that segmenting takes.
LEAST = 3  # occurrences of a word in the lexicon
NAME_LEAST = 8  # occurrences of a person's name in the lexicon; rarer ones make up the class of names
BIGRAMS = 1_400_000
PAIRS = 380_000
# Log10 values, chosen on gsdsimp's training and development files and on the vote on held-out text.
WEIGHTS = {
    "unknown_weight": 1.0,
    "unknown_bonus": 0.5,
    "name_weight": 1.0,
    "name_bonus": 0.5,
    "longest_unknown": 12,
    "beam": 1.5,
}
SETTINGS = {"units": READ_RADICALS, "listed_name": 9.5}  # chosen on those files and on pd199801.train
# A listed word counts at least this share of its count in jieba's dictionary, whose sources differ, up to a limit.
JIEBA_SHARE = 0.1
MOST_VOUCHED = 50
TAIWAN_SHARE = 8  # one line in this many writes the particle 着 as Taiwan does, 著


@dataclass(frozen=True)
class Knowledge:
    """What is known of words apart from the text. All are folded."""

    people: set[str]  # words that LAC mostly took for a person's name
    terms: list[list[str]]  # the entries of the word lists, as words
    vouched: dict[str, int]  # the words that the lexicon must have, and the count that each has at least
    listed: set[str]  # the entries of every dictionary
    surnames: dict[str, float]


def _places(data: Path) -> Iterator[str]:
    """Yield the names of provinces, prefectures and counties that are one word at the fine grain."""
    for name, level in map(str.split, read_lines(data / "lexicon/divisions.tsv", "utf-8")):
        if level != "township" and len(name) <= 4:
            yield name


def knowledge(work: Work, votes: Iterable[labels.Vote]) -> Knowledge:
    """Return what the votes on the clauses, and the word lists, say of words."""
    met, named, mend, symbols = Counter[str](), Counter[str](), mending.Mender(work.data), scanner().symbols
    for words, people in votes:
        met.update(words)
        named.update(people)
    jieba, surnames = text.jieba_words(), labels.surnames(work.data)
    terms, floors, slips = [], {w: int(JIEBA_SHARE * jieba[w][0]) for w in jieba}, mending.overrun_names(jieba)
    for words, people in labels.votes(work, "entry-votes"):
        entry = "".join(words)
        if entry in slips or (people and max(met[people[0]], floors.get(people[0], 0)) < LEAST):
            continue  # LAC often takes a rare word alone for a name
        is_name = len(words) == 2 and words[0] in surnames and jieba.get(entry, (0, ""))[1].startswith("nr")
        terms.append([entry] if is_name and (len(words[0]) == 2 > len(words[1]) or not met[words[1]]) else words)
    terms += [[word] for word in (*sorted(mend.idioms), *_places(work.data))]
    whole = {words[0] for words in terms if len(words) == 1}
    pieces = Counter(word for words in terms for word in words)
    vouched = {symbols(word): LEAST for word in pieces if pieces[word] >= LEAST}
    vouched |= {symbols(word): min(max(floors.get(word, 0), LEAST), MOST_VOUCHED) for word in sorted(whole)}
    persons = {symbols(name) for name in named if 2 * named[name] > met[name]}
    persons.update(text.lexicon(work.data, "THUOCL_lishimingren.txt").keys() - met.keys())
    return Knowledge(persons, terms, vouched, mend.listed | whole | persons, surnames)


def _for_the_word_model(corpus: Corpus, known: Knowledge) -> Corpus:
    """Return the corpus with rare names as their class, and with each vouched word often enough for the lexicon."""
    words = [*corpus.words, *sorted(known.vouched.keys() - set(corpus.words)), NAME]
    counts = np.append(corpus.counts, np.zeros(len(words) - len(corpus.words), np.int64))
    is_name = np.array([word in known.people for word in words])
    floors = np.array([known.vouched.get(word, 0) for word in words])
    ids = np.where(is_name & (floors == 0) & (counts < NAME_LEAST), len(words) - 1, np.arange(len(words)))
    extra = np.repeat(np.arange(len(words)), (floors - counts).clip(0))
    added = np.concatenate([[BOS_ID], np.random.default_rng(0).permutation(extra), [EOS_ID]])
    return training.ranked(words, [*(ids[shard].astype(np.int32) for shard in corpus.shards), added.astype(np.int32)])


def _with_terms(corpus: Corpus, known: Knowledge) -> Corpus:
    terms, index = training.encode(known.terms), {word: i for i, word in enumerate(corpus.words)}
    ids = np.array([index.setdefault(word, len(index)) for word in terms.words], np.int32)
    return training.ranked(list(index), [*corpus.shards, *(ids[shard] for shard in terms.shards)])


def train(corpus: Corpus, known: Knowledge, spelt: Corpus | None = None) -> Container:
    """Return the model of this text. The tag model learns from `spelt` instead, if that is given."""
    counted = _for_the_word_model(mending.without_phrases(corpus, known.listed), known)
    words = training.word_model(counted, LEAST)
    lexicon = counted.words[len(MARKS) : words.sizes[0]]
    words = words.prune(words.sizes[0] + BIGRAMS).quantize()
    model = training.assemble(words, training.tag_table(_with_terms(spelt or corpus, known), PAIRS), **WEIGHTS)
    people = pack_strings(word for word in lexicon if word in known.people and len(word) in (3, 4))
    return model.changed({}, {"names": names.spelling(sorted(known.people), known.surnames), "names.known": people})


def relabelled(work: Work, votes: Iterable[labels.Vote], first: Callable[[str], list[str]]) -> Iterator[list[str]]:
    """Yield each training line's words: the vote where there was one, and elsewhere the first model's."""
    decided = {"".join(words): " ".join(words) for words, _ in votes}
    for number, line in enumerate(work.lines("lines")):
        words = []
        for clause in labels.CLAUSE.findall(line.replace(" ", "")):
            words += decided[clause].split() if clause in decided else first(clause)
        yield words if number % TAIWAN_SHARE else [word.replace("着", "著") for word in words]


def general(work: Work) -> None:
    """Keep the model of all the text, with the list of its coarse grain."""
    early = training.encode(words for words, _ in labels.votes(work))
    first = Engine(Model(train(early, knowledge(work, labels.votes(work)))), "dp", "fine").cut
    labels.keep_later_votes(work, first)

    def votes() -> Iterator[labels.Vote]:
        return chain(labels.votes(work), labels.votes(work, "later-votes"))

    voted = training.encode(words for words, _ in votes())
    model = train(training.encode(relabelled(work, votes(), first)), knowledge(work, votes()), voted)
    coarse = pack_strings(compounds.chosen(work, Model(model)))
    model.changed({}, {"compounds": coarse}).save(work.draft("general-segmenter"))


def build(work: Work) -> None:
    """Save the general model once it has learned everyday words."""
    model = Model(Container.open(work.draft("general-segmenter")).changed(SETTINGS, {}))
    everyday.refined(model, everyday.disputes(work, model)).save(work.model("segmenter"))
