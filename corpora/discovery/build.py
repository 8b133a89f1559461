"""Build dicts/discovery.zhlm: the network that tells new words from other repeated strings.

It learns from documents read by a segmenter that never saw their sources, and from which a share of the rarer words
was hidden. A string is a word if the teachers' vote mostly made it one. The corpus has no fiction, whose names and
terms are common in one text and look like nothing else; so some nouns of each document are swapped for made-up words.
"""

import random
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, cycle, groupby
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.neural_network import MLPClassifier

from corpora import text
from corpora.segmenter import build as segmenter
from corpora.segmenter import labels
from corpora.work import Work
from zhlm._core.base.trie import Trie
from zhlm._core.segment import repeats
from zhlm.io.container import Container, pack_strings
from zhlm.segmentation import candidates, training
from zhlm.segmentation.candidates import Candidates
from zhlm.segmentation.discovery import KIND
from zhlm.segmentation.engine import Engine
from zhlm.segmentation.model import Model
from zhlm.text.characters import scanner

SOURCES = (
    "cpsycoun", "crosswoz", "gov_reports", "javaguide", "kdconv", "laws", "lctt", "recipes", "smile", "tainan",
    "taiwan_md", "wikipedia_more",
)  # fmt: skip
# Characters in a source's documents, in turn.
SIZES = (*[300, 1_000, 3_000] * 8, 8_000, 20_000, 8_000, 50_000, 20_000, 150_000, 500_000)
READ = 750_000  # characters of each source
RARE = 300  # occurrences in the voted clauses, under which a word may be hidden
HIDDEN = 5  # one rare word in this many
SWAPPED = 0.2  # the share of a document's repeated nouns that are swapped
GRAMMAR = 40  # the commonest characters, which made-up words do without
LAYERS = (48, 24)
THRESHOLD = 0.55  # on documents left out of a fit, the gain in tokens is level from 0.4 to 0.6


def documents(data: Path) -> tuple[list[list[str]], set[str]]:
    """Return the documents as lists of lines, and every clause of their sources."""
    found, clauses = [], set[str]()
    named = chain(
        (pair for pair in text.lines(data) if pair[0] in SOURCES), (("", line) for _, line in text.prose(data))
    )
    for _, pairs in groupby(named, lambda pair: pair[0]):
        sizes, read, end = cycle(SIZES), 0, 0
        for line in (line.replace(" ", "") for _, line in pairs):
            clauses.update(labels.CLAUSE.findall(line))
            if read < READ:
                if read >= end:
                    found.append(list[str]())
                    end = read + next(sizes)
                found[-1].append(line)
                read += len(line)
    return found, clauses


def forgetful(work: Work, unseen: set[str], known: segmenter.Knowledge) -> Model:
    """Return a segmenter that has met neither these clauses nor the hidden words."""
    met = Counter(word for words, _ in labels.votes(work) for word in words)
    hidden = {
        word
        for word in met.keys() | known.vouched.keys()
        if len(word) > 1 and met[word] < RARE and zlib.crc32(word.encode()) % HIDDEN == 0
    }
    kept = (words for words, _ in labels.votes(work) if hidden.isdisjoint(words) and "".join(words) not in unseen)
    terms = list(filter(hidden.isdisjoint, known.terms))
    vouched = {word: count for word, count in known.vouched.items() if word not in hidden}
    less = replace(known, people=known.people - hidden, terms=terms, vouched=vouched)
    return Model(segmenter.train(training.encode(kept), less))


def are_words(work: Work, strings: list[str], known: segmenter.Knowledge) -> NDArray[np.bool_]:
    """Return whether the vote on the text, or else that on the word lists, made each folded string one word."""
    voted, index = repeats.Repeats(scanner()), {string: i for i, string in enumerate(dict.fromkeys(strings))}
    for words, _ in labels.votes(work):
        voted.add(words)
    uses = np.zeros((len(index), repeats.USES), np.int64)
    voted.count(Trie.from_packed(pack_strings(index)), uses, np.zeros((0, 2, 1), np.uint32))
    whole = uses[:, repeats.ONE_TOKEN] + np.array([string in known.vouched for string in index]) / 2
    return np.asarray(2 * whole > uses[:, repeats.OCCURS])[[index[string] for string in strings]]


class Inventor:
    """Swaps nouns for made-up words: two real ones spliced, or characters drawn at random."""

    def __init__(self, model: Model, known: segmenter.Knowledge) -> None:
        self.model, self.random = model, random.Random(0)
        self.nouns = known.people | {word for word, (_, tag) in text.jieba_words().items() if tag.startswith("n")}
        self.people, self.terms = (sorted(w for w in kind if 1 < len(w) < 5) for kind in (known.people, known.vouched))
        counts = Counter[str]()
        for word in known.vouched:
            counts.update(dict.fromkeys(word, round(model.count(word))))
        self.characters = [c for c, count in counts.most_common()[GRAMMAR:] for _ in range(round(count**0.6))]

    def word(self) -> str:
        """Return a word that the model lacks."""
        while True:
            first, second = self.random.sample(self.random.choice([self.people, self.terms]), 2)
            drawn = "".join(self.random.choices(self.characters, k=self.random.choice([1, 2, 2])))
            word = self.random.choice([first[0] + second[1:], first[0] + drawn, drawn + second[-1]])
            if not self.model.knows(word):
                return word

    def __call__(self, lines: list[str]) -> tuple[list[str], set[str]]:
        """Return the document after the swaps, and its new words."""
        cut = list(map(Engine(self.model, "dp", "fine").cut, lines))
        counts = Counter(word for words in cut for word in words if len(word) > 1 and word in self.nouns)
        swaps = {noun: self.word() for noun in counts if counts[noun] > 1 and self.random.random() < SWAPPED}
        return ["".join(swaps.get(word, word) for word in words) for words in cut], set(swaps.values())


def examples(
    work: Work, texts: list[list[str]], model: Model, known: segmenter.Knowledge
) -> Iterator[tuple[Candidates, NDArray[np.bool_]]]:
    """Yield each document's candidates, and which of them are words."""
    engine, swapped = Engine(model, "dp", "fine"), map(Inventor(model, known), texts)
    found = [(each, made) for lines, made in swapped if (each := candidates.find(lines, engine, model)).folded]
    truth, start = are_words(work, [word for each, _ in found for word in each.folded], known), 0
    for each, made in found:
        yield each, truth[start : start + len(each.folded)] | [word in made for word in each.folded]
        start += len(each.folded)


def fit(labelled: list[tuple[Candidates, NDArray[np.bool_]]]) -> Container:
    """Return the network. A string weighs more the more often it occurs, as its mistakes then cost more."""
    names = list(labelled[0][0].features)
    values = np.vstack([np.column_stack([found.features[name] for name in names]) for found, _ in labelled])
    low, high = np.quantile(values, [0.0001, 0.9999], axis=0)
    values = values.clip(low, high).astype(np.float32)
    mean, scale = values.mean(axis=0), values.std(axis=0) + 1e-6
    weights = np.sqrt(np.concatenate([found.counts for found, _ in labelled]))
    network = MLPClassifier(LAYERS, alpha=0.03, batch_size=512, max_iter=12, random_state=0)
    network.fit((values - mean) / scale, np.concatenate([truth for _, truth in labelled]), sample_weight=weights)
    arrays = {"low": low, "high": high, "mean": mean, "scale": scale}
    for layer, (matrix, bias) in enumerate(zip(network.coefs_, network.intercepts_, strict=True)):
        arrays |= {f"{layer}.weights": matrix.reshape(-1), f"{layer}.bias": bias}
    settings = {"features": names, "layers": len(network.coefs_), "threshold": THRESHOLD}
    return Container.build(KIND, settings, {name: array.astype(np.float32) for name, array in arrays.items()})


def build(work: Work) -> None:
    """Save the filter."""
    known, (texts, unseen) = segmenter.knowledge(work, labels.votes(work)), documents(work.data)
    fit(list(examples(work, texts, forgetful(work, unseen, known), known))).save(work.model("discovery"))
