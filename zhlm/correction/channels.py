"""Channels: p(w | c), the chance that c was meant when w was written."""

from collections.abc import Callable
from typing import TypeAlias

Channel: TypeAlias = Callable[[str, str], float]  # (written, meant); equal strings give the weight of no error

SIMPLE = {1: 0.8, 2: 0.4}  # by edit distance


def distance(a: str, b: str) -> int:
    """Return the fewest insertions, deletions, changes and swaps of neighbours that turn a into b."""
    older, above = [0], list(range(len(b) + 1))
    for i, x in enumerate(a, 1):
        row = [i]
        for j, y in enumerate(b, 1):
            row.append(min(above[j] + 1, row[-1] + 1, above[j - 1] + (x != y)))
            if i > 1 and j > 1 and x == b[j - 2] and y == a[i - 2]:
                row[j] = min(row[j], older[j - 2] + 1)
        older, above = above, row
    return above[-1]


def simple(margin: float) -> Channel:
    """Return the textbook channel. Its weights are not normalised: an edit must beat the text by `margin`."""
    return lambda written, meant: margin if written == meant else SIMPLE.get(distance(written, meant), 0.0)


def unchanged(channel: Channel, written: str) -> float:
    """Return the channel's weight of no error, with which every candidate's is compared."""
    if not (weight := channel(written, written)) > 0:
        raise ValueError(
            f"the channel gives {weight!r} for {written!r} written as itself. "
            "It must give equal strings a positive weight, the chance of no error."
        )
    return weight
