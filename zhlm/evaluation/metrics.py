"""Word F1 for segmenters, and strict sentence F1 for correctors. Rates are percentages."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise


def _percent(part: int, whole: int) -> float:
    return 100 * part / whole if whole else 0.0


@dataclass
class Hits:
    """Of `found` answers and `wanted` ones, `hits` are both."""

    hits: int = 0
    found: int = 0
    wanted: int = 0

    @property
    def precision(self) -> float:
        return _percent(self.hits, self.found)

    @property
    def recall(self) -> float:
        return _percent(self.hits, self.wanted)

    @property
    def f1(self) -> float:
        return _percent(2 * self.hits, self.found + self.wanted)


@dataclass
class WordScore(Hits):
    """A word is a hit when both its ends match a gold word's."""

    unknown_hits: int = 0
    unknown: int = 0

    @property
    def unknown_recall(self) -> float:
        return _percent(self.unknown_hits, self.unknown)


@dataclass
class SentenceScore(Hits):
    """A hit is a faulty sentence that comes out exactly as its target; every changed sentence is `found`."""

    alarms: int = 0
    correct: int = 0

    @property
    def false_alarms(self) -> float:
        """The share of correct sentences that were changed."""
        return _percent(self.alarms, self.correct)


def word_spans(words: Iterable[str]) -> list[tuple[int, int]]:
    """Return each word's offsets in the words joined."""
    return list(pairwise(accumulate(map(len, words), initial=0)))


def score_words(
    gold: Iterable[Sequence[str]], outputs: Iterable[Sequence[str]], known: Container[str] = ()
) -> WordScore:
    """Score segmented sentences. Gold words that are not `known` also count towards the recall of unknown words."""
    score = WordScore()
    for words, output in zip(gold, outputs, strict=True):
        found = set(word_spans(output))
        score.found += len(output)
        score.wanted += len(words)
        for word, span in zip(words, word_spans(words), strict=True):
            score.hits += span in found
            if word not in known:
                score.unknown += 1
                score.unknown_hits += span in found
    return score


def score_sentences(pairs: Iterable[tuple[str, str]], outputs: Iterable[str]) -> SentenceScore:
    """Score a corrector's outputs on (as written, as it should be) pairs."""
    score = SentenceScore()
    for (source, target), output in zip(pairs, outputs, strict=True):
        score.found += output != source
        if source == target:
            score.correct += 1
            score.alarms += output != source
        else:
            score.wanted += 1
            score.hits += output == target
    return score
