"""How likely it is that a word in no list is meant: as a compound, a derived form or an abbreviation."""

import math
from collections.abc import Callable, Iterator

from zhlm.io.container import Container, unpack_strings
from zhlm.lm.model import NgramModel

FEATURES = {
    "bias": "always 1",
    "length": "letters in the word",
    "head": "log10 of 1 + how many technical words put its start before a known word, as it does",
    "tail": "the same for its end, after a known word",
    "plural": "whether it is a known word and an s",
    "compound": "how common the rarer part is, if it is two known words",
    "long parts": "whether both of those have four letters or more",
    "listed": "whether the word model lists the two as a pair",
    "far": "whether no known word lies one slip away",
    "far head": "the head, if it is far",
    "far compound": "the compound, if it is far",
}
_STEM = 3  # letters in the shortest known part
_RAREST = -7.0  # log10 p of a part that counts for nothing


def splits(word: str, is_word: Callable[[str], bool]) -> Iterator[tuple[str, str, bool, bool]]:
    """Yield each cut of the word in two, and whether each side is a known word. A stem may have lost its e.

    A lone letter is more likely a slip than an affix, unless it is a final s.
    """
    for i in range(2, len(word) - (not word.endswith("s"))):
        head, tail = word[:i], word[i:]
        stem = i >= _STEM and (is_word(head) or (tail[0] in "aeio" and is_word(head + "e")))
        yield head, tail, stem, len(tail) >= _STEM and is_word(tail)


class Coinage:
    """A log-linear model, fitted to tell technical words that the lexicon lacks from misspellings."""

    def __init__(self, container: Container, words: NgramModel, is_word: Callable[[str], bool]) -> None:
        self._words, self._is_word = words, is_word
        self._heads, self._tails = (
            dict(zip(unpack_strings(container.arrays[name]), container.arrays[f"{name}.count"], strict=True))
            for name in ("heads", "tails")
        )
        self._weights = {name: float(container.settings["coinage"][name]) for name in FEATURES}
        self.error_odds = float(container.settings["error_odds"])  # that an unknown word in a lone sentence is wrong

    def features(self, word: str, far: bool) -> dict[str, float]:
        """Return a value for each name in FEATURES."""
        heads, tails, compound, long_parts, listed = 0, 0, 0.0, False, False
        for head, tail, head_is_word, tail_is_word in splits(word, self._is_word):
            heads = max(heads, self._heads.get(head, 0) * tail_is_word)
            tails = max(tails, self._tails.get(tail, 0) * head_is_word)
            if head_is_word and tail_is_word and self._is_word(head):
                alone = self._words.logprob(tail)
                compound = max(compound, min(self._words.logprob(head), alone) - _RAREST)
                long_parts |= min(len(head), len(tail)) > _STEM
                listed |= self._words.logprob(tail, [head]) > alone
        return {
            "bias": 1,
            "length": len(word),
            "head": math.log10(1 + heads),
            "tail": math.log10(1 + tails),
            "plural": word.endswith("s") and self._is_word(word[:-1]),
            "compound": compound,
            "long parts": long_parts,
            "listed": listed,
            "far": far,
            "far head": far * math.log10(1 + heads),
            "far compound": far * compound,
        }

    def __call__(self, word: str, far: bool) -> float:
        """Return the word's share of the probability of <unk>."""
        logprob = sum(self._weights[name] * value for name, value in self.features(word, far).items())
        return 10 ** min(logprob, 0) / self.error_odds
