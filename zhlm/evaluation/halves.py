"""Split sentences in two, so that what is learned from one half is not simply found again in the other."""

from collections.abc import Callable, Sequence
from typing import TypeVar

T = TypeVar("T")
_SHARED = 8  # characters in a row
_ALIKE = 0.5  # the share of a sentence's runs of that length that make it a near-copy of an earlier one


def halves(items: Sequence[T], text_of: Callable[[T], str]) -> tuple[list[T], list[T]]:
    """Return about the first half and the rest. A copy or near-copy goes where the first of its kind went."""
    first_with: dict[str, int] = {}
    families: list[int] = []

    def root(i: int) -> int:
        while families[i] != i:
            families[i] = families[families[i]]
            i = families[i]
        return i

    for i, item in enumerate(items):
        text = "".join(text_of(item).split())
        runs = {text[k : k + _SHARED] for k in range(max(len(text) - _SHARED + 1, 1))}
        families.append(i)
        earlier = [root(first_with[run]) for run in runs if run in first_with]
        if len(earlier) >= _ALIKE * len(runs):
            for other in set(earlier):
                if earlier.count(other) >= _ALIKE * len(runs) / 2:
                    low, high = sorted((root(i), root(other)))
                    families[high] = low
        first_with |= {run: i for run in runs if run not in first_with}
    cut = sorted(map(root, range(len(items))))[len(items) // 2] if items else 0
    return [x for i, x in enumerate(items) if root(i) < cut], [x for i, x in enumerate(items) if root(i) >= cut]
