"""What a corrector returns."""

from collections.abc import Iterable
from dataclasses import dataclass

from zhlm.pickling import by_fields

KINDS = (
    "homophone",
    "near-sound",
    "shape",
    "other",
    "de",
    "idiom",
    "homophone-word",
    "extra",
    "missing",
    "swap",
    "spelling",
    "replacement",
    "term",
)


@by_fields
@dataclass(frozen=True, slots=True)
class Edit:
    """Replace source[start:end], which is `wrong`, with `right`. Offsets count code points."""

    start: int
    end: int
    wrong: str
    right: str
    confidence: float  # estimated chance that the edit is right
    kind: str  # docs/correcting.md lists the kinds
    alternatives: tuple[str, ...] = ()  # other replacements for the same span, best first


@by_fields
@dataclass(frozen=True, slots=True)
class Correction:
    """`text` is `source` with the edits applied. They are in order and never overlap."""

    source: str
    text: str
    edits: list[Edit]


@by_fields
@dataclass(frozen=True, slots=True)
class Suggestion:
    """A replacement c for the written span w."""

    text: str
    channel: float  # p(w | c)
    prior: float  # p(c) in context: of c and what it bears on after it, given what comes before


def apply(source: str, edits: Iterable[Edit]) -> str:
    """Return the source with these edits, which are in order, made."""
    pieces, done = list[str](), 0
    for edit in edits:
        pieces += source[done : edit.start], edit.right
        done = edit.end
    return "".join([*pieces, source[done:]])
