from collections.abc import Sequence

from zhlm._core.base.trees import Forest
from zhlm._core.correct.candidates import Operation, Proposer
from zhlm._core.correct.features import Features
from zhlm._core.correct.perceptron import Perceptron

class Found:
    """A candidate: `right` in place of text[start:end]. Logs are base 10."""

    start: int
    end: int
    right: str
    operation: Operation
    entry: int  # in the confusion table, or -1
    channel: float  # log p(written | meant)
    gain: float  # log p(meant) - log p(written)
    confidence: float  # by the last forest that it met, or 0
    screened: bool  # whether a screen dropped it

class Proposals:
    """The candidates at each place of a text where one passed the screens."""

    def features(self) -> bytes:
        """Return a row of 32-bit features for each that passed. Those past the last screen's successor are stale."""

class Checker:
    """Rates candidate edits with up to three forests, one for each stage of table.pxd.

    floors: the confidence that a candidate needs after each of the first two. The perceptron adds to the third.
    """

    def __init__(
        self,
        proposer: Proposer,
        features: Features,
        forests: Sequence[Forest] = (),
        floors: Sequence[float] = (0, 0),
        perceptron: Perceptron | None = None,
    ) -> None: ...
    def propose(self, string: str, allowed: bytes | None, floor: float) -> Proposals:
        """Return the candidates that may reach the confidence `floor`.

        allowed: for each character, CHANGE if it may change, and SEPARATE if one may be put before it.
        """

    def listed(self, proposals: Proposals) -> list[Found]:
        """Return them by rising start, unranked."""

    def rank(self, proposals: Proposals) -> list[Found]:
        """Return them by rising start and with their confidences, at the places where one reaches the floor."""
