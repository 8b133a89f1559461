from typing import Any

from zhlm._core.correct.collocations import Collocations
from zhlm._core.correct.vectors import Vectors
from zhlm._core.lm.store import Store

CODE_POINTS: int  # the length of the tables of characters

class Lexicon:
    """Entries, found by their syllables. Immutable."""

    size: int

    def __init__(self, texts: list[str], keys: list[str], words: list[int], logprobs: list[float]) -> None:
        """A key has a character for each syllable. `words` are ids in the word model; `logprobs`, of the readings."""

class Associations:
    """Tells how well a word goes with those before it, further back than the n-grams see. Immutable."""

    def __init__(
        self, vectors: Vectors, collocations: Collocations, rows: Any, *, adjacent: float, near: float, far: float
    ) -> None:
        """`rows` has the row of each word of the word model, or -1.

        `adjacent` weighs the product of two neighbours' vectors; `near` and `far`, those kinds of collocation.
        """

class Decoder:
    """Immutable, so threads may share one."""

    def __init__(
        self,
        words: Store,
        characters: Store,
        associations: Associations,
        lexicon: Lexicon,
        ids: Any,
        tones: Any,
        comma_word: int,
        comma_character: int,
        *,
        share: float,
        bonus: float,
        pause: float,
        user_logprob: float,
        rare_tone: float,
        wrong_tone: float,
    ) -> None:
        """`ids` and `tones` are by code point, and `share` is the character model's weight.

        `bonus` is added for each word, and `pause` for each comma that is understood but was not typed.
        """

    def __call__(
        self,
        edges: list[tuple[int, int, int, int, float]],
        user: Lexicon,
        passing: Lexicon,
        width: int,
        beam: float,
        whole: bool,
    ) -> tuple[list[tuple[float, int]], dict[int, list[tuple[float, int, int, int]]]]:
        """Search the edges (start, end, syllable, tone, log p), which are in order of their starts.

        Return the (score, way) of the paths' ends, and each way's arcs (score, way before, lexicon, entry), best
        first. Way 0 is the start, and the lexicons are the decoder's, `user`, `passing`, and last one whose entry 0
        is a pause. Without `whole`, only the best path is given.
        At each place, `width` ways are kept that lie within `beam` of the best.
        """
