"""What a language's engine and a judge of edits must offer."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple, Protocol, TypeAlias, TypeVar

from zhlm.correction.results import Edit
from zhlm.io.container import Container

DOMAIN = "domain."  # the prefix of the user's language model in a saved corrector
P = TypeVar("P")


class Candidate(NamedTuple):
    """An edit under consideration: `right` in place of text[start:end]."""

    start: int
    end: int
    right: str
    kind: str  # one of results.KINDS
    confidence: float  # the chance that it is right, if about half of all sentences are faulty
    channel: float  # log10 p(written | right)
    gain: float  # how much likelier the character model finds the text after the edit, as log10
    screened: bool = False  # whether a screen dropped it: then it can be an alternative, but never an edit
    habitual: bool = False  # whether the written form is one that is never right


class Passage(NamedTuple):
    """Simplified text, and the n-gram model's candidates in it."""

    text: str
    allowed: bytes | None  # the mask of what may be edited, as in `protection`; None frees everything
    candidates: list[Candidate]


Weigh: TypeAlias = Callable[[str, list[Candidate]], list[Candidate]]  # a line's candidates, with new confidences


class Calibration(Protocol):
    """What a judge's confidences mean in one kind of text."""

    @property
    def threshold(self) -> float:
        """The default least confidence of an edit."""

    def floor(self, threshold: float) -> float:
        """Return the least confidence from the judge that matters at this threshold."""

    def __call__(self, lines: Sequence[tuple[str, list[Candidate]]]) -> Weigh:
        """Return what weighs the candidates of any line, given those of all the text's distinct lines."""


class Standards(NamedTuple):
    """How a judge's confidences become edits."""

    sentences: Calibration  # for sentences that stand alone
    documents: Calibration
    safe: Mapping[str, float]  # for each kind, the confidence in a document from which edits are nearly always right
    apart: int  # untouched characters that must lie between two edits of one round
    rounds: int  # of edits; each one judges again the neighbours of those before
    threaded: bool = False  # whether it has threads of its own, and so should get all texts in one call


class Judge(Protocol[P]):
    """Gives candidate edits their confidences. P is what it notes of a text before it judges."""

    standards: Standards

    def propose(self, text: str, allowed: bytes | None, floor: float) -> P:
        """Return the candidates in Simplified text that may reach the confidence `floor`."""

    def __call__(self, proposed: Sequence[P]) -> list[list[Candidate]]:
        """Return each text's candidates with their confidences, which do not depend on the other texts."""


class Engine(Protocol):
    """Corrects one language. Edits come in order and never overlap. Each `allowed` is a mask as in `Passage`."""

    threshold: float  # the default
    overlay: Container  # what the user added to the bundled model, which is all that is saved

    def edits(self, text: str, allowed: bytes | None, threshold: float) -> list[Edit]:
        """Return the edits, with each sentence judged alone."""

    def many(
        self, texts: Sequence[str], masks: Sequence[bytes | None], threshold: float, threads: int | None
    ) -> list[list[Edit]]:
        """Return the edits of each text."""

    def document(self, text: str, allowed: bytes | None, threshold: float | None) -> list[Edit]:
        """Return the edits, with the text judged as one document. None is the default threshold for documents."""

    def is_safe(self, edit: Edit) -> bool:
        """Return whether such an edit of a document is nearly always right."""

    def candidates(self, text: str, start: int, end: int) -> Iterator[tuple[str, float, float]]:
        """Yield (c, p(w | c), log10 p(c)) for the replacements c of w = text[start:end]."""

    def adapted(self, texts: list[str], pairs: list[tuple[str, str]]) -> Container:
        """Return the overlay with what the texts and pairs teach."""
