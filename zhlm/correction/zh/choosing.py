"""From the candidates in a text to its edits."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from dataclasses import replace
from itertools import accumulate

from zhlm.correction.protection import FREE, KEEP, NO_GAP
from zhlm.correction.protocols import Candidate
from zhlm.correction.results import Edit, apply
from zhlm.lexicon.scripts import Line

APART = 3  # untouched characters between edits whose evidence does not overlap
_ALTERNATIVES = 5


def choose(line: Line, found: list[Candidate], threshold: float, apart: int) -> list[Edit]:
    """Return the most confident edits that lie apart, in order and in the line's own script."""
    found = [c._replace(right=line.restored(*c[:3])) if line.is_traditional(c.start) else c for c in found]
    found = sorted(found, key=lambda candidate: (candidate.screened, -candidate.confidence))
    rivals: dict[tuple[int, int], dict[str, None]] = {}
    for candidate in found:
        rivals.setdefault((candidate.start, candidate.end), {})[candidate.right] = None
    edits, taken = [], set[int]()
    for start, end, right, kind, confidence, _, _, screened, _ in found:
        if screened or confidence < threshold:
            break
        if taken.isdisjoint(range(2 * start, 2 * end + 1)):  # in half characters, so that a gap has a number too
            taken.update(
                range(2 * (start - apart) + 1, 2 * (end + apart)), range(2 * start, 2 * end + 1) if start == end else ()
            )
            others = [other for other in rivals[start, end] if other != right][:_ALTERNATIVES]
            edits.append(Edit(start, end, line.text[start:end], right, confidence, kind, tuple(others)))
    return sorted(edits, key=lambda edit: (edit.start, edit.end))


def with_neighbours(
    text: str, allowed: bytes | None, edits: list[Edit], find: Callable[[str, bytes], list[Edit]], rounds: int
) -> list[Edit]:
    """Return the edits, and those that `find` makes beside them once they are made."""
    fresh = edits
    for _ in range(rounds - 1):
        if not fresh:
            break
        shifts = list(accumulate((len(e.right) - len(e.wrong) for e in edits), initial=0))
        ends = [edit.end + shift for edit, shift in zip(edits, shifts[1:], strict=True)]
        found = find(apply(text, edits), _beside(fresh, edits, allowed, len(text)))
        # One that spans the place of a deletion has no span of its own in the text as given.
        found = [edit for edit in found if bisect_right(ends, edit.start) >= bisect_left(ends, edit.end)]
        moves = [shifts[bisect_right(ends, edit.start)] for edit in found]
        fresh = [replace(e, start=e.start - move, end=e.end - move) for e, move in zip(found, moves, strict=True)]
        edits = sorted(edits + fresh, key=lambda edit: (edit.start, edit.end))
    return edits


def _beside(fresh: list[Edit], edits: list[Edit], allowed: bytes | None, length: int) -> bytes:
    """Return the mask of the edited text that frees only the neighbours of the fresh edits."""
    mask = bytearray(length + 1)
    for edit in fresh:
        low, high = max(edit.start - APART - 1, 0), min(edit.end + APART + 1, length)
        mask[low:high] = bytes([FREE]) * (high - low) if allowed is None else allowed[low:high]
    pieces, done = list[bytearray](), 0
    for edit in edits:
        mask[edit.end] &= NO_GAP
        pieces += mask[done : edit.start], bytearray([KEEP]) * len(edit.right)
        done = edit.end
    return b"".join([*pieces, mask[done:length]])
