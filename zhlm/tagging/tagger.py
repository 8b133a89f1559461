"""A model of parts of speech, opened: it tags a list of words."""

from array import array
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from zhlm._core.tagging.pos import PosModel, Records
from zhlm.io.container import Container, bundled
from zhlm.io.once import once
from zhlm.pickling import by_fields
from zhlm.text.characters import scanner

KIND = "tagger"
PREFIX = "tagger."  # of its settings and arrays, alone or inside a segmenter's file
OTHER = "x"  # jieba's tag for white space and punctuation
NAMES = ("nr", "nrfg", "nrt", "ns", "nt", "nz")  # its tags for people, places, organisations and other names


@by_fields
@dataclass(frozen=True, slots=True)
class Token:
    """The word text[start:end] and its part of speech; offsets count code points."""

    word: str
    tag: str
    start: int
    end: int


tokens = Records(Token, "word", "tag", "start", "end")


def from_arrays(settings: Mapping[str, Any], arrays: Mapping[str, Any]) -> PosModel:
    """Return the model of these settings and arrays, named without the prefix."""
    words, sizes, starts, choices = (arrays[name] for name in ("words", "sizes", "starts", "choices"))
    if sum(map(abs, sizes)) != bytes(words).count(0xFF):
        raise ValueError("the tagger's words do not fit their choices")
    offered = array("i")
    for choice, size in enumerate(sizes):  # the words are in the order of their choices
        offered += array("i", [choice]) * size
    weights = memoryview(arrays["weights"]).cast("b")
    return PosModel(scanner(), settings["tags"], words, offered, starts, choices, weights, arrays["doubts"], OTHER)


@once
def default() -> PosModel:
    """Return the bundled tagger."""
    return load(bundled(KIND))


def load(container: Container) -> PosModel:
    """Return the tagger in the file, or the bundled one if it is a segmenter's that has none."""
    if container.kind != KIND and PREFIX + "tags" not in container.settings:
        return default()
    with container.reading():
        return from_arrays(*container.part(PREFIX))
