"""The prose of a file, and the way back from an edit in it to the file's own characters."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple
from unicodedata import east_asian_width

from zhlm.linting.formats import links, names
from zhlm.linting.formats.encoded import Encoded

WORD = "ａ"  # stands for code, a URL or a formula; to the corrector, a run of these is one foreign word
_MARKUP = re.compile(r"""[\x00-\x1f!"#$%&*/:<>@[\\\]^_`{|}~]""")


class Piece(NamedTuple):
    """From `at` on, the prose comes from source[start:end]: character for character if `verbatim`."""

    at: int
    start: int
    end: int
    verbatim: bool


class Comment(NamedTuple):
    """source[start:end] is a comment, with its delimiters."""

    start: int
    end: int


class Hold(NamedTuple):
    """Why a change is left to a person, unless its effect on the text's width is among those `allowed`."""

    reason: str
    allowed: tuple[int, ...]  # -1 for narrower, 0 for as wide


class Anchor(NamedTuple):
    """A link to one of `names` leads to the heading at source[start:end]."""

    start: int
    end: int
    names: frozenset[str]


class Replacement(NamedTuple):
    """Replace source[start:end] with `text`."""

    start: int
    end: int
    text: str


@dataclass(frozen=True, slots=True)
class Change:
    """An edit of the prose, as it falls on source[start:end]."""

    start: int
    end: int
    replacements: tuple[Replacement, ...]  # in order; markup and line ends between them stay
    held: str | None  # why --fix must leave it, such as "it is in a string"
    anchors: frozenset[str]  # --fix must also leave it if another file's `links` lead to one of these


def _shared(one: str, other: str) -> int:
    """Return the length of the common prefix."""
    return next((i for i, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other)))


def _width(text: str) -> int:
    return sum(1 + (east_asian_width(character) in "WF") for character in text)


@dataclass(slots=True)
class Prose:
    """`text` holds a passage on each line. All offsets count code points."""

    source: str
    marked_up: bool = True  # whether punctuation can mean something in this kind of file
    text: str = ""
    pieces: list[Piece] = field(default_factory=list)
    comments: list[Comment] = field(default_factory=list)
    holds: dict[Hold, list[tuple[int, int]]] = field(default_factory=dict)  # spans, in order and apart
    anchors: list[Anchor] = field(default_factory=list)
    links: set[str] = field(default_factory=set)  # the names of anchors that this file links to in other files
    own_links: set[str] = field(default_factory=set)  # and in itself
    wraps: list[int] = field(default_factory=list)  # the indexes in `text` at which a line was joined to the last
    lines_shown: bool = False  # whether readers see those lines apart
    marks: str = ""  # which are markup or not by the space or punctuation beside them
    invisible: list[tuple[int, int]] = field(default_factory=list)  # left out: the index after each, and its offset
    emphasis: set[int] = field(default_factory=set)  # the offsets of emphasis: where Markdown's opens, and Org's marks
    encoded: Encoded | None = None  # if `source` is what the file's strings say, and not the file itself

    def span(self, index: int) -> tuple[int, int]:
        """Return where the character text[index] starts and ends in the source."""
        at, start, end, verbatim = self._piece(index)
        if self.text[index] == "\n":
            return end, end
        return (start + index - at, start + index - at + 1) if verbatim else (start, end)

    def change(self, start: int, end: int, right: str) -> Change | None:
        """Return what it takes to put `right` for text[start:end], or None if that is not all prose."""
        wrong = self.text[start:end]
        if WORD in wrong or "\n" in wrong or wrong == right:
            return None
        head = _shared(wrong, right)
        tail = _shared(wrong[head:][::-1], right[head:][::-1])
        low, high, new = start + head, end - tail, right[head : len(right) - tail]
        astride = self._astride(low, high, new)
        if astride and self.lines_shown:
            return None
        if low == high:
            if (point := self._gap(low)) is None:
                return None
            steps, held = [Replacement(point, point, new)], None
        else:
            steps, held = self._overwrite(low, high, new)
            for shift in () if new or not held else (low - high, high - low):  # of twins, either may go
                if low + shift >= 0 and self.text[low + shift : high + shift] == self.text[low:high]:
                    twin, trouble = self._overwrite(low + shift, high + shift, "")
                    steps, held = (steps, held) if trouble else (twin, None)
        change = self.placed(steps)
        held = change.held or held or ("a sentence may end with its line" if astride else None)
        first, last = (self.span(start)[0], self.span(end - 1)[1]) if wrong else (change.start, change.end)
        return replace(change, start=first, end=last, held=held)

    def placed(self, steps: Sequence[Replacement]) -> Change:
        """Return the change that makes these replacements in the source, held if their place forbids it."""
        first, last = steps[0].start, steps[-1].end
        above = bisect_left(self.anchors, (last + 1,)) - 1
        anchors = self.anchors[above].names if above >= 0 and first <= self.anchors[above].end else frozenset()
        return Change(first, last, tuple(steps), next(self._reasons(steps, anchors), None), anchors)

    def verbatim(self, index: int) -> bool:
        """Return whether the character text[index] stands in the source as itself."""
        return self._piece(index).verbatim and self.text[index] not in (WORD, "\n")

    def _piece(self, index: int) -> Piece:
        return self.pieces[bisect_left(self.pieces, (index + 1,)) - 1]

    def _astride(self, start: int, end: int, new: str) -> bool:
        """A word that is added or dropped where two lines were joined may only seem wrong for the joining."""
        old = self.text[start:end]
        if (old and new) or not (old or new).strip().isalpha():
            return False
        low = start - len(old) * self.text.endswith(old, 0, start)  # with its twin
        high = end + len(old) * self.text.startswith(old, end)
        if high - low > len(old):
            low, high = low + 1, high - 1
        return bisect_left(self.wraps, low) < bisect_right(self.wraps, high)

    def _gap(self, index: int) -> int | None:
        """Return the source offset at which to insert before text[index]: beside a letter, if there is one."""
        sides = [
            (self.text[near].isalpha(), side == 1, self.span(near)[side])
            for near, side in ((index - 1, 1), (index, 0))
            if 0 <= near < len(self.text) and self.verbatim(near)
        ]
        return max(sides)[2] if sides else None

    def _overwrite(self, start: int, end: int, new: str) -> tuple[list[Replacement], str | None]:
        """Each character gives its place to one of `new`, and the last to all that is left."""
        steps: list[Replacement] = []
        held = None
        for index in range(start, end):
            text = new[index - start :] if index == end - 1 else new[index - start : index - start + 1]
            if text == self.text[index]:
                continue
            if not self.verbatim(index):
                held = "it is written as an escape, or spans a line's end"
            low, high = self.span(index)
            if steps and steps[-1].end >= low:
                low, _, before = steps.pop()
                text = before + text
            steps.append(Replacement(low, high, text))
        if not held and self.marked_up and not all(step.text or self._bordered(step) for step in steps):
            held = "the markup on its two sides would meet"
        return steps, held

    def _bordered(self, step: Replacement) -> bool:
        """Markup reads the same after a deletion if a letter of the same script is left in that place."""
        latin = self.source[step.start].isascii()
        sides = self.source[step.start - 1 : step.start] + self.source[step.end : step.end + 1]
        return any(side.isalpha() and side.isascii() == latin for side in sides)

    def _unmarked(self, start: int, end: int) -> str:
        """Return part of the source, less the slashes of Org's italics."""
        part = self.source[(start := max(start, 0)) : end]
        if "/" not in self.marks:
            return part
        return re.sub("/", lambda slash: "/" * (start + slash.start() not in self.emphasis), part)

    def _reasons(self, steps: Sequence[Replacement], anchors: frozenset[str]) -> Iterator[str]:
        for start, end, text in steps:
            for hold, spans in self.holds.items():
                before = bisect_right(spans, (max(end, start + 1),))  # those that start before the step ends
                if before and spans[before - 1][1] >= min(end, start + 1):
                    growth = max(-1, min(1, _width(text) - _width(self.source[start:end])))
                    if growth not in hold.allowed:
                        yield hold.reason
            if self.marked_up and _MARKUP.search(text):
                yield "the replacement could be read as markup"
            beside = self.source[start - 1 : start] + self.source[end : end + 1]
            if any(mark in beside for mark in self.marks) and not (text + self.source[start:end]).isalpha():
                yield "the markup beside it would be read differently"
            if names.in_name(self._unmarked(start - names.REACH, start), self._unmarked(end, end + names.REACH)):
                yield "it may be part of a file's name"
        if links.lead(self.links, anchors) or links.lead(self.own_links, anchors):
            yield "a link leads to this heading"
