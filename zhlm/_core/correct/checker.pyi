from zhlm._core.base.trees import Forest
from zhlm._core.correct.candidates import Proposer
from zhlm._core.correct.features import Features

QUICK_WIDTH: int  # features that the screen may read
WIDTH: int

class Checker:
    """Rates candidate edits. Without forests, every candidate has the confidence 0."""

    def __init__(
        self, proposer: Proposer, features: Features, screen: Forest | None, ranker: Forest | None, screen_floor: float
    ) -> None: ...
    def __call__(
        self, string: str, allowed: bytes | None, floor: float, described: bool = False
    ) -> list[tuple[int, int, str, int, int, float, float, bytes]]:
        """Return (start, end, right, operation, entry, confidence, gain, features) by rising start.

        allowed: for each character, bit 1 if it may change, and bit 2 if one may be put before it.
        floor: only the places where a candidate has this confidence. One that fails the screen has under 0.
        described: instead, each candidate that passes the screen, with its features as 32-bit floats.
        """
