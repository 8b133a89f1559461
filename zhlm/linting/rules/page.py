"""What a rule reads, and what it returns."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from zhlm.linting.formats import Prose


class Slip(NamedTuple):
    """The prose's text[start:end] should be `right`; None if a person must say what."""

    start: int
    end: int
    right: str | None
    doubt: str | None = None  # why this fix is not safe, though its rule's fixes are


@dataclass(frozen=True)
class Page:
    """A document's prose, the name of its format, and how often its project writes each spelling."""

    prose: Prose
    format: str
    project: Mapping[str, int] | None = None
