"""The learned channel for English: the rate of each slip of one letter, after the letter before it."""

from array import array
from collections import Counter
from collections.abc import Iterable, Mapping

from zhlm._core.correct.speller import ALPHABET, SLIPS

START = ALPHABET[-1]
_NAMES = {"drop": "{a}{b}>{a}", "add": "{a}>{a}{b}", "change": "{a}>{b}", "swap": "{a}{b}>{b}{a}"}
_PARTS = 12  # counts are in twelfths, to be shared among explanations
_TRUST = 100.0  # chances that a slip's rate in any context is worth, in one context


def _slips(meant: str, written: str, i: int, j: int) -> list[tuple[str, int, int]]:
    """Return the slips that can follow meant[:i] and written[:j], as ("meant>written" in context, next i, next j)."""
    before, found = meant[i - 1] if i else START, []
    if i < len(meant):
        found.append((f"{before}{meant[i]}>{before}", i + 1, j))
    if j < len(written):
        found.append((f"{before}>{before}{written[j]}", i, j + 1))
    if i < len(meant) and j < len(written) and meant[i] != written[j]:
        found.append((f"{meant[i]}>{written[j]}", i + 1, j + 1))
        if i + 1 < len(meant) and meant[i : i + 2] == written[j : j + 2][::-1]:
            found.append((f"{meant[i : i + 2]}>{written[j : j + 2]}", i + 2, j + 2))
    return found


def explanations(meant: str, written: str, most: int = 2, i: int = 0, j: int = 0) -> list[list[str]]:
    """Return each list of at most that many slips that turns meant[i:] into written[j:]."""
    found: list[list[str]] = []
    if meant[i:] == written[j:]:
        return [[]]
    while most and abs(len(meant) - i - len(written) + j) <= most:
        for slip, next_i, next_j in _slips(meant, written, i, j):
            found += [[slip, *rest] for rest in explanations(meant, written, most - 1, next_i, next_j)]
        if i == len(meant) or meant[i] != written[j : j + 1]:
            break
        i, j = i + 1, j + 1
    return found


def count(pairs: Iterable[tuple[str, str]]) -> Counter[str]:
    """Count the slips in (written, meant) pairs of words, and under its bare letters each chance of one."""
    counts: Counter[str] = Counter()
    for written, meant in pairs:
        if ways := explanations(meant, written, 1) or explanations(meant, written):
            marked = START + meant
            counts.update([*marked, *(marked[i : i + 2] for i in range(len(meant)))] * _PARTS)
            counts.update([slip for way in ways for slip in way] * max(_PARTS // len(ways), 1))
    return counts


def rate(counts: Mapping[str, int], slip: str) -> float:
    """Return the chance of a slip in a word that is misspelt at all."""
    meant, _, written = slip.partition(">")
    usual = 0.02 if len(meant) > len(written) else 0.004 if len(meant) == 2 or written == 2 * meant else 0.0008
    return (counts.get(slip, 0) / _PARTS + _TRUST * usual) / (counts.get(meant, 0) / _PARTS + _TRUST)


def rates(counts: Mapping[str, int]) -> "array[float]":
    """Return the rate of every slip, as the speller takes them."""
    slips = (_NAMES[slip].format(a=a, b=b) for slip in SLIPS for a in ALPHABET for b in ALPHABET)
    return array("d", [rate(counts, slip) for slip in slips])
