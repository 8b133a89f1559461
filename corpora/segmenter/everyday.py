"""Teach the general model the words of reviews and chat, which its teachers cut up or seldom met.

A dispute is a boundary inside a word that the dictionaries, LAC or the text itself draw otherwise than the model: it
tears 难吃 and 拉黑, and joins 好的. Each disputed pair of characters has its tag costs moved by the one amount that
settles most of its examples. No other pair moves.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from corpora import text
from corpora.segmenter import labels, samples
from corpora.work import Work
from zhlm._core.segment import tags
from zhlm._core.segment.cutter import Cutter
from zhlm._core.segment.lattice import BEAM
from zhlm._core.segment.tags import TRANSITIONS, B, E, M, S
from zhlm._core.segment.user_words import UserWords
from zhlm.io.container import Container, pack_strings
from zhlm.io.files import read_lines
from zhlm.lm.storage import PREFIX
from zhlm.segmentation import training
from zhlm.segmentation.engine import Engine
from zhlm.segmentation.model import Model

EXAMPLES = 8  # clauses for each dispute, at most
LONGEST = 24  # characters in one
SETTLED = 3  # times that the even sample has a pair apart; the teachers have voted on one that is commoner
COHESION = 0.03  # the share of the commoner character's uses alone, past which the text itself vouches for a pair
OPENS = 10  # different verbs that an adjective must open a predicate with, as 难 does 难吃 and 难找
STEPS = range(0, 130, 10)  # by which a pair's costs may move
SURE = 3  # further steps that are taken if they do no harm
COUNT = 3  # that a new word has in the word model

_CONTENT = ("a", "v", "n")  # how LAC's tags of adjectives, verbs and nouns start
# jieba gives a character one tag, so the prepositions stand for verbs too: 用 is both.
_CLASSES = {"a": "a", "ag": "a", "n": "n", "ng": "n", "nr": "n", "v": "v", "vg": "v", "p": "v"}
_PAIR = re.compile("[一-鿿]{2}")
_PREDICATE = re.compile("(?:很|太|挺|真|超|蛮|非常|特别|比较|有点)([一-鿿]{2})[了的啊呀哦]?(?:[，。！？]|$)")


class Example(NamedTuple):
    """Whether clause[at - 1] and clause[at] are in one word."""

    clause: str
    at: int
    joined: bool


def _predicates(clauses: list[str], classes: dict[str, str]) -> tuple[set[str], list[re.Match[str]]]:
    """Return the adjectives that make words with the verb after them, and the clauses with such a word as predicate."""
    found = [
        match
        for clause in clauses
        if (match := _PREDICATE.search(clause)) and [classes.get(c) for c in match[1]] == ["a", "v"]
    ]
    openers = Counter(word[0] for word in {match[1] for match in found})
    kept = {opener for opener in openers if openers[opener] >= OPENS}
    return kept, [match for match in found if match[1][0] in kept]


def _places(model: Engine, clauses: Iterable[str], pairs: set[str]) -> dict[str, list[Example]]:
    """Return where the model cuts each of the pairs in two, and where it ends a word with 的."""
    found = defaultdict(list)
    for clause in clauses:
        at, before = 0, ""
        for word in model.cut(clause):
            if before + word in pairs and before:
                found[before + word].append(Example(clause, at, False))
            at, before = at + len(word), word
            if word[-1] == "的" and _PAIR.fullmatch(word[-2:]):
                found[word[-2:]].append(Example(clause, at - 1, True))
    return found


def _by_lac(example: Example, answer: str) -> Example:
    """Return the example as LAC has it, if LAC finds there a content word of two characters, or an adjective and 的."""
    words, classes = zip(*(item.rpartition("/")[::2] for item in answer.split()), strict=True)
    spans = dict(zip(pairwise(accumulate(map(len, words), initial=0)), classes, strict=True))
    if example.joined:
        return example._replace(joined=not any(end == example.at and spans[_, end] == "a" for _, end in spans))
    tag = spans.get((example.at - 1, example.at + 1), "")
    return example._replace(joined=tag.startswith(_CONTENT))


def disputes(work: Work, model: Model) -> dict[str, list[Example]]:
    """Return the examples of each pair of characters that the model gets wrong in some."""
    engine, jieba = Engine(model, "dp", "fine"), text.jieba_words()
    classes = {word: _CLASSES[tag] for word, (_, tag) in jieba.items() if len(word) == 1 and tag in _CLASSES}
    rows = (line.split("\t") for line in read_lines(work.data / "lexicon/cc_cedict.tsv", "utf-8"))
    others = {*jieba, *text.lexicon(work.data, "rime_*")}
    entries = {word for _, word, reading in rows if len(word) == 2 and not reading[0].isupper()}
    entries = {word for word in entries if word[0] in classes and word[1] in classes}
    clauses = [c for c in dict.fromkeys(samples.clauses(work.lines("everyday"))) if len(c) <= LONGEST]
    openers, predicates = _predicates(clauses, classes)
    listed = (word for word in [*jieba, *entries] if len(word) == 2 and word[0] in openers)
    adjectives = {word for word in listed if classes.get(word[1]) == "v"} | {match[1] for match in predicates}

    general, places = (_places(engine, lines, entries | adjectives) for lines in (work.lines("even"), clauses))
    for word in sorted(entries - adjectives):
        if len(general[word]) > SETTLED + len(places[word]) / EXAMPLES:
            del places[word]
        elif len(engine.cut(word)) > 1:
            places[word].insert(0, Example(word, 1, False))
    asked = [e for pair in sorted(places) for e in places[pair][:EXAMPLES] if not (e.joined and pair in jieba)]
    alone = Counter(word for clause in clauses for word in engine.cut(clause) if len(word) == 1)
    cohesive = {w for w in entries if len(places[w]) > max(SETTLED, COHESION * max(alone[w[0]], alone[w[1]]))}
    answers = labels.ask(work, "lac", [example.clause for example in asked])

    found = defaultdict(list)
    for example in map(_by_lac, asked, answers):
        pair = example.clause[example.at - 1 : example.at + 1]
        if pair in adjectives:  # LAC mostly cuts these. They are words where nothing follows that the verb could take.
            ends = _PREDICATE.match("很" + example.clause[example.at - 1 :])
            example = example._replace(joined=example.joined or bool(ends))
        elif pair in cohesive or (pair in entries and pair in others and not general[pair]):
            example = example._replace(joined=True)  # two witnesses outvote LAC
        found[pair].append(example)
    for number, word in enumerate(sorted(adjectives)):  # each also stands in the place of other predicates
        if len(general[word]) <= EXAMPLES * SETTLED:
            for match in (predicates[(number * EXAMPLES + i) % len(predicates)] for i in range(EXAMPLES)):
                clause = match.string[: match.start(1)] + word + match.string[match.end(1) :]
                found[word].append(Example(clause, match.start(1) + 1, True))
    return {pair: own for pair, own in sorted(found.items()) if _right(model.cutter, own) < len(own)}


def _right(cutter: Cutter, examples: list[Example]) -> int:
    """Return how many of the examples come out as they should."""
    return sum(
        joined == all(end != at for _, end in cutter.cut(clause, UserWords(), BEAM, True))
        for clause, at, joined in examples
    )


def _with_words(model: Model, words: list[str]) -> Model:
    """Return the model with these rare words after its own, whose ids stay."""
    arrays, share = model.words.storage.arrays, COUNT / model.total
    grown = {
        "1.logprob": np.append(arrays["1.logprob"], [np.log10(share)] * len(words)) - np.log10(1 + share * len(words)),
        "1.backoff": np.append(arrays["1.backoff"], [0] * len(words)),
        "1.first": np.append(arrays["1.first"], [arrays["1.first"][-1]] * len(words)),
        "counts": np.append(arrays["counts"], [COUNT] * len(words)),
    }
    changed = {PREFIX + name: array.astype(arrays[name].format) for name, array in grown.items()}
    vocabulary = bytes(arrays["vocabulary"]) + pack_strings(words)
    return Model(model.container.changed({}, {**changed, PREFIX + "vocabulary": vocabulary}))


def _key(pair: str) -> int:
    return ord(pair[0]) << 16 | ord(pair[1])


def _set(table: tags.TagModel, pair: str, costs: bytes, steps: int) -> None:
    """Give the pair these costs, with its being two words, or a word's ending in 的, dearer by that many steps."""
    moves = {(B, E): steps, (M, E): steps} if pair[1] == "的" else {(S, S): steps, (B, E): -steps // 2}
    for column, (old, new) in enumerate(zip(table.lookup(_key(pair)), costs, strict=True)):
        table.shift(_key(pair), column, new - old + moves.get(TRANSITIONS[column], 0))


def refined(model: Model, disputed: dict[str, list[Example]]) -> Container:
    """Return the model that settles these disputes."""
    wanted = [pair for pair, own in disputed.items() if pair[1] != "的" and 2 * sum(e.joined for e in own) >= len(own)]
    model = _with_words(model, [word for word in wanted if not model.knows(word)])
    split = (pair for pair, own in disputed.items() if pair[1] == "的" and 4 * sum(e.joined for e in own) <= len(own))
    moved = [*wanted, *split]
    table = training.copy_of(model.tags, map(_key, moved))
    changing = tags.TagModel(*table)
    cutter = Cutter(model.lattice_with(changing))
    for pair in moved:
        costs, scores = changing.lookup(_key(pair)), []
        for steps in STEPS:
            _set(changing, pair, costs, steps)
            scores.append(_right(cutter, disputed[pair]))
        best = [steps for steps, score in zip(STEPS, scores, strict=True) if score == max(scores)]
        _set(changing, pair, costs, best[0] and best[min(SURE, len(best) // 2)])
    return model.container.changed({}, training.tag_arrays(table))
