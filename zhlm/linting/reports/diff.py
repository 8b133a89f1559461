"""The fixes as a unified diff. It is built from the edits and compares nothing, so its time is linear."""

import os
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from click import style

from zhlm.correction.results import Edit, apply
from zhlm.io.table import printable
from zhlm.linting.documents import Document

_CONTEXT = 3  # lines
_LINE = re.compile(r"[^\n]*\n|[^\n]+")  # to patch, only LF ends a line


class _Block(NamedTuple):
    """The lines old[start:end] become `new`."""

    start: int
    end: int
    new: list[str]


def _blocks(old: list[str], edits: Sequence[Edit]) -> Iterator[_Block]:
    """Yield each run of changed lines."""
    starts = list(accumulate(map(len, old[:-1]), initial=0))
    runs: list[tuple[int, int, list[Edit]]] = []
    for edit in edits:
        first, last = bisect_right(starts, edit.start) - 1, bisect_right(starts, edit.end)
        first, _, inside = runs.pop() if runs and runs[-1][1] >= first else (first, last, [])
        inside.append(replace(edit, start=edit.start - starts[first], end=edit.end - starts[first]))
        runs.append((first, last, inside))
    for first, last, inside in runs:
        yield _Block(first, last, _LINE.findall(apply("".join(old[first:last]), inside)))


def _range(start: int, count: int) -> str:
    return str(start + 1) if count == 1 else f"{start + bool(count)},{count}"


def _hunks(old: list[str], edits: Sequence[Edit]) -> Iterator[str]:
    hunks: list[list[_Block]] = []
    for block in _blocks(old, edits):
        if not hunks or block.start - hunks[-1][-1].end > 2 * _CONTEXT:
            hunks.append([])
        hunks[-1].append(block)
    shift = 0
    for hunk in hunks:
        low, high = max(hunk[0].start - _CONTEXT, 0), min(hunk[-1].end + _CONTEXT, len(old))
        growth = sum(len(new) - (end - start) for start, end, new in hunk)
        yield f"@@ -{_range(low, high - low)} +{_range(low + shift, high - low + growth)} @@\n"
        shift += growth
        for start, end, new in hunk:
            for sign, lines in ((" ", old[low:start]), ("-", old[start:end]), ("+", new)):
                yield from (sign + line for line in lines)
            low = end
        yield from (" " + line for line in old[low:high])


def _quoted(name: str) -> str:
    """Return a name as git and patch read it: in C's quotes, if it holds what must not reach a terminal."""
    if printable(name) == name and not name.startswith('"'):
        return name
    return '"' + "".join(chr(b) if 32 <= b < 127 and b not in b'"\\' else f"\\{b:03o}" for b in os.fsencode(name)) + '"'


class Diff:
    """What --fix would do. `patch -p0` applies it to files in UTF-8."""

    def __init__(self, *, terminal: bool, colour: bool) -> None:
        self._terminal, self._colour = terminal, colour

    def of(self, document: Document, edits: Sequence[Edit]) -> str:
        """Return one file's part of the diff."""
        mark = "\ufeff" * bool(document.file.mark)
        edits = [replace(edit, start=edit.start + len(mark), end=edit.end + len(mark)) for edit in edits]
        names = [f"{side} {_quoted(document.name)}\t\n" for side in ("---", "+++")]
        lines = [*names, *_hunks(_LINE.findall(mark + document.text), edits)] if edits else []
        return "".join(map(self._shown, lines))

    def _shown(self, line: str) -> str:
        if not self._terminal:
            return line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"
        text = printable(line.rstrip("\t\r\n").expandtabs())
        return (style(text, fg={"-": "red", "+": "green", "@": "cyan"}.get(line[0])) if self._colour else text) + "\n"
