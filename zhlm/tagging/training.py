"""Learn parts of speech from tagged sentences."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, partial
from itertools import accumulate
from typing import Any

import numpy as np

from zhlm._core.tagging.pos import MAX_TAGS, NO_TAG, STEPS, Shape, spelling
from zhlm._core.tagging.pos_training import learn
from zhlm.io.checks import check_many
from zhlm.io.container import pack_strings, prefixed
from zhlm.tagging.tagger import PREFIX, from_arrays
from zhlm.text.characters import scanner

Sentence = Sequence[tuple[str, str | None]]  # a word without a tag is only context
Choice = tuple[str, ...]  # the tags that a word may have, the commonest first
Group = tuple[Choice, list[str]]  # a choice, and the words that have it
Tagger = tuple[dict[str, Any], dict[str, Any]]  # its settings and arrays

# Chosen on a held-out tenth of the training sentences.
PASSES = 4
RATE = 0.15
HIDING = 0.4  # a word seen c times stands in for an unknown one with chance HIDING / (HIDING + c)
RARE_TAG = 0.004  # a tag with less of a word's uses, or of unknown words', is not offered
SLOTS = 1 << 20  # at most; a small corpus gets a smaller table
_BATCH = 64  # sentences


def choice_of(uses: Mapping[str, float], least: float = RARE_TAG) -> Choice:
    """Return the tags that have at least that share of the uses."""
    first, *rest = sorted(uses, key=lambda tag: (-uses[tag], tag))
    return first, *sorted(tag for tag in rest if uses[tag] >= least * sum(uses.values()))


def tag_counts(sentences: Iterable[Sentence]) -> dict[str, Counter[str]]:
    """Return how often each word, as the model spells it, has each tag."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for (word, tag), count in Counter(pair for sentence in sentences for pair in sentence).items():
        if tag is not None:
            counts[spelling(scanner(), word)[0]][tag] += count
    return dict(counts)


def _unknown_choices(counts: Mapping[str, Counter[str]]) -> list[Choice]:
    """Return the choice for an unknown word of each shape: the tags of the words that training hides."""
    uses: list[dict[str, float]] = [defaultdict(float) for _ in Shape]
    for word, tags in counts.items():
        own, hidden = uses[spelling(scanner(), word)[1]], HIDING / (HIDING + tags.total())
        for tag, count in tags.items():
            own[tag] += count * hidden
    fullest = max(uses, key=len)
    return [choice_of(own or fullest) for own in uses]


def grouped(lexicon: Mapping[str, Choice]) -> list[Group]:
    """Return each choice with its words."""
    words = defaultdict(list)
    for word in sorted(lexicon):
        words[lexicon[word]].append(word)
    return sorted(words.items())


def tables(groups: Sequence[Group], tags: list[str]) -> dict[str, Any]:
    """Return the arrays of a lexicon. A group's number is a feature, and the first are those of unknown words."""
    return {
        "words": pack_strings(word for _, words in groups for word in words),
        "sizes": np.array([len(words) for _, words in groups], np.int32),
        "starts": np.array([0, *accumulate(len(choice) for choice, _ in groups)], np.int32),
        "choices": bytes(tags.index(tag) for choice, _ in groups for tag in choice),
    }


def _checked(sentence: Iterable[tuple[str, str]]) -> Sentence:
    check_many(sentence, "each sentence")
    pairs = list(sentence)
    for pair in pairs:
        if not isinstance(pair, tuple | list) or len(pair) != 2 or not all(isinstance(x, str) and x for x in pair):
            raise TypeError(f"each word must come with its tag, as in ('今天', 't'), not as {pair!r}.")
    return [(word, tag) for word, tag in pairs if word.strip()]


def train(sentences: Iterable[Iterable[tuple[str, str]]]) -> Tagger:
    """Return the settings and arrays of a tagger that knows these words and tags, and no others."""
    check_many(sentences, "sentences")
    listed = list(map(_checked, sentences))
    if not (counts := tag_counts(listed)):
        raise ValueError("there are no tagged words to learn from.")
    return fit(listed, {word: choice_of(uses) for word, uses in counts.items()}, {})


def fit(sentences: Sequence[Sentence], lexicon: Mapping[str, Choice], doubts: Mapping[str, float]) -> Tagger:
    """Return the settings and arrays of a tagger that picks among the lexicon's tags as the sentences do.

    doubts: the log odds by which these tags must lead, to be given to an unknown word.
    """
    counts = tag_counts(sentences)
    unknown = _unknown_choices(counts)
    tags = sorted({tag for choice in (*lexicon.values(), *unknown) for tag in choice})
    if len(tags) > MAX_TAGS:
        raise ValueError(
            f"there are {len(tags):,} different tags; the limit is {MAX_TAGS}. Is each word before its tag?"
        )
    size = min(SLOTS, 32 * sum(map(len, sentences))) + MAX_TAGS + 1
    arrays = tables([*((choice, []) for choice in unknown), *grouped(lexicon)], tags)
    arrays |= {"doubts": bytes(round(doubts.get(tag, 0) * STEPS) for tag in tags), "weights": bytes(size)}
    return continued({"tags": tags}, arrays, sentences, counts)


def continued(
    settings: dict[str, Any],
    arrays: dict[str, Any],
    sentences: Sequence[Sentence],
    counts: Mapping[str, Counter[str]],
    passes: int = PASSES,
    rate: float = RATE,
) -> Tagger:
    """Return the tagger once it has also learned from the sentences. Words rare in `counts` play unknown ones."""
    model = from_arrays(settings, arrays)
    numbers: dict[str | None, int] = {tag: i for i, tag in enumerate(settings["tags"])}
    spell = partial(spelling, scanner())
    hiding = cache(lambda word: HIDING / (HIDING + counts.get(spell(word)[0], Counter()).total()))
    random, batches = np.random.default_rng(0), []
    order = random.permutation(len(sentences)).tolist()
    for start in range(0, len(order), _BATCH):
        pairs = [pair for i in order[start : start + _BATCH] for pair in (*sentences[i], ("\n", None))]
        words = [word for word, _ in pairs]
        wanted = bytes([numbers.get(tag, NO_TAG) for _, tag in pairs])
        batches.append((words, wanted, np.fromiter(map(hiding, words), np.float32)))
    weights = np.frombuffer(arrays["weights"], np.int8) / np.float32(STEPS)
    squares = np.full(len(weights), 0.3, np.float32)
    for _ in range(passes):
        for i in random.permutation(len(batches)):
            words, wanted, chance = batches[i]
            learn(model, words, wanted, (random.random(len(words)) < chance).view(np.uint8), weights, squares, rate)
    rounded = np.rint(weights * STEPS).clip(-127, 127).astype(np.int8).view(np.uint8)
    return prefixed(PREFIX, settings), prefixed(PREFIX, {**arrays, "weights": rounded})
