from typing import Any

from zhlm._core.lm.store import Store

ALPHABET: str  # the letters, and last the mark that stands before a word
SLIPS: tuple[str, ...]

class Speller:
    """Words in lower case, known by their numbers, under a mixture of two language models. Immutable."""

    def __init__(self, words: list[str], rates: Any, ids: Any, general: Store, domain: Store, share: float) -> None:
        """`ids` has each word's id in the two models, and `share` is the second's weight.

        `rates` is flat [slip][a][b]: b dropped after a, b added after a, a changed to b, and ab written as ba.
        """

    def weigh(
        self, written: str, context: list[int], place: int, edits: int, least: float
    ) -> tuple[float, list[tuple[int, int, float, float]]]:
        """Return the prior of the word at context[place], and (number, edits, rate, prior) of each word near it.

        A prior is that of the word and those after it. The rate is that of the likeliest slips that give `written`.
        A word is left out if its rate times its prior is under `least` times the written word's prior.
        """
