"""What a rule reads, and what it returns."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from zhlm.linting.formats import Prose, Replacement
from zhlm.linting.formats.prose import WORD
from zhlm.linting.rules import latin, passages

_SPACE_BLIND = {"markdown", "mdx", "ipynb", "html", "vue", "svelte", "latex", "srt", "vtt", "ass"}
_WIDE_MARKS = "，。、；：？！（）《》〈〉「」『』【】“”‘’"
_CODE = re.compile(r"`|<(?:code|kbd|samp|tt|var)\b|\\(?:verb|texttt|lstinline|mintinline)\b", re.IGNORECASE)


class Slip(NamedTuple):
    """The prose's text[start:end] should be `right`; None if a person must say what."""

    start: int
    end: int
    right: str | None
    doubtful: bool = False  # whether this fix is unsafe, though its rule's fixes are safe
    step: Replacement | None = None  # of the source, where the prose does not settle it
    partner: "Slip | None" = None  # the other mark of a pair: both are fixed, or neither


@dataclass(frozen=True)
class Page:
    """A document's prose, the name of its format, and the spellings that its project prefers.

    `chinese` and `text` have the offsets of the prose's text.
    """

    prose: Prose
    format: str
    project: Mapping[str, str] | None = None

    @cached_property
    def chinese(self) -> str:
        """The Chinese passages."""
        return passages.chinese(self.prose, self.format)

    @cached_property
    def text(self) -> str:
        """The same, with the code in them hidden."""
        return passages.without_code(self.chinese)

    @cached_property
    def words(self) -> dict[str, list[int]]:
        """Where each Latin word of `text` starts."""
        words: dict[str, list[int]] = {}
        for found in latin.TERM.finditer(self.text):
            words.setdefault(found[0], []).append(found.start())
        return words

    @property
    def is_space_blind(self) -> bool:
        """Whether markup means the same with or without a space beside it, but for Markdown's emphasis."""
        return self.format in _SPACE_BLIND

    def before(self, index: int, reach: int) -> str:
        """Return up to that many characters of the passage, before text[index]."""
        return self.text[max(index - reach, 0) : index].rpartition("\n")[2]

    def after(self, index: int, reach: int) -> str:
        """Return up to that many characters of the passage, from text[index] on."""
        return self.text[index : index + reach].partition("\n")[0]

    def as_prose(self, word: str, starts: Sequence[int]) -> Iterator[int]:
        """Yield those of a Latin word's places at which it is not a command or a name in a program."""
        if starts and f"`{word}`" not in self.prose.source:
            for at in starts:
                if not latin.is_code(word, self.before(at, 12), self.after(at + len(word), 24)):
                    yield at

    def is_in_code(self, word: str) -> bool:
        """Return whether the document's code or addresses have a Latin word too."""
        alone = re.compile(f"{re.escape(word)}(?<![A-Za-z]{re.escape(word)})(?![a-z])")
        return len(alone.findall(self.prose.source)) > len(alone.findall(self.prose.text))

    def markup(self, index: int) -> str:
        """Return the source between text[index - 1] and text[index]."""
        return self.prose.source[self.prose.span(index - 1)[1] : self.prose.span(index)[0]]

    def is_code(self, index: int) -> bool:
        """Return whether text[index] stands for inline code, and not for a URL, a formula, an image or a tag."""
        if self.text[index] != WORD or not self.is_space_blind:
            return False
        return bool(_CODE.match(self.prose.source, self.prose.span(index)[0]))

    def is_idle(self, start: int, end: int, other: int) -> bool:
        """Return whether the spaces at text[start:end] can go. A mark is on one side, and text[other] on the other.

        Emphasis that ends in a mark needs the space after it, and so does a bare URL.
        """
        ahead, character = other >= end, self.text[other]
        if self.markup(start if ahead else end) or not all(map(self.prose.verbatim, range(start, end))):
            return False
        markup, letter = self.markup(end if ahead else start), character.isalnum() and character != WORD
        if not (letter or self.is_code(other) or character in _WIDE_MARKS):
            return False
        if not markup:
            return True
        return self.is_space_blind and "\n" not in markup and (letter or not set("*_~") & set(markup))
