"""What a language's engine and a second opinion must offer."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

from zhlm.correction.results import Edit
from zhlm.io.container import Container

DOMAIN = "domain."  # the prefix of the user's language model in a saved corrector


class Candidate(NamedTuple):
    """An edit under consideration: `right` in place of text[start:end]."""

    start: int
    end: int
    right: str
    kind: str  # one of results.KINDS
    confidence: (
        float  # the chance that it is right, if about half of all sentences are faulty; under 0 for a mere alternative
    )
    channel: float  # log10 p(written | right)
    gain: float  # how much likelier the character model finds the text after the edit, as log10


class Passage(NamedTuple):
    """A line of Simplified text, and the n-gram model's candidates in it."""

    text: str
    allowed: bytes | None  # the mask of what may be edited, as in `protection`; None frees everything
    candidates: list[Candidate]


class Rescorer(Protocol):
    """Judges the candidates again, and may add its own."""

    floor: float  # the least confidence of a candidate that it wants to see
    threshold: float  # the default threshold for its confidences
    apart: int  # untouched characters that must lie between two of its edits

    def __call__(self, passages: Sequence[Passage]) -> list[list[Candidate]]:
        """Return each passage's candidates in any order, with their new confidences."""


class Engine(Protocol):
    """Corrects one language. Edits come in order and never overlap. Each `allowed` is a mask as in `Passage`."""

    threshold: float  # the default
    layer: Container  # what the user added to the bundled model, which is all that is saved

    def edits(self, text: str, allowed: bytes | None, threshold: float) -> list[Edit]:
        """Return the edits, with each sentence judged alone."""

    def many(self, texts: Sequence[str], masks: Sequence[bytes | None], threshold: float) -> list[list[Edit]]:
        """Return the edits of each text."""

    def document(self, text: str, allowed: bytes | None, threshold: float | None) -> list[Edit]:
        """Return the edits, with the text judged as one document. None is the default threshold for documents."""

    def candidates(self, text: str, start: int, end: int) -> Iterator[tuple[str, float, float]]:
        """Yield (c, p(w | c), log10 p(c)) for the replacements c of w = text[start:end]."""

    def adapted(self, texts: list[str], pairs: list[tuple[str, str]]) -> Container:
        """Return the layer with what the texts and pairs teach."""
