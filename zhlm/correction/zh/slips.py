"""The errors in pairs of sentences, each with its neighbours. All text here is symbols, as the scanner folds it."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from zhlm.io.container import pack_strings, unpack_strings
from zhlm.text.characters import scanner

Block: TypeAlias = tuple[str, int, int, int, int]  # as in difflib: a tag, a span of one string and of the other
Aligner: TypeAlias = Callable[[str, str], Iterable[Block]]
_LONGEST = 2  # characters on either side of an error that is remembered whole


class Slip(NamedTuple):
    """`written` stood for `meant`. Either may be empty, and so is a neighbour at the edge of the text."""

    left: str
    written: str
    meant: str
    following: str


class Habits(NamedTuple):
    """What pairs teach: their errors, and how often each character was meant."""

    slips: Sequence[Slip] = ()
    exposure: Mapping[str, float] = {}

    def arrays(self) -> dict[str, Any]:
        """Return the habits as a model file holds them."""
        return {
            "slips": pack_strings(field for slip in sorted(self.slips) for field in slip),
            "meant": pack_strings(sorted(self.exposure)),
            "meant.count": np.array([self.exposure[symbol] for symbol in sorted(self.exposure)], np.float32),
        }

    def joined(self, other: "Habits") -> "Habits":
        """Return what both teach."""
        return Habits([*self.slips, *other.slips], Counter(self.exposure) + Counter(other.exposure))


def stored(arrays: Mapping[str, Any]) -> Habits:
    """Undo `Habits.arrays`."""
    if "slips" not in arrays:
        return Habits()
    fields = unpack_strings(arrays["slips"])
    exposure = dict(zip(unpack_strings(arrays["meant"]), arrays["meant.count"], strict=True))
    if not all(0 <= count < 1e12 for count in exposure.values()):
        raise ValueError("a count is out of range")
    return Habits([Slip(*fields[i : i + 4]) for i in range(0, len(fields), 4)], exposure)


def _blocks(written: str, meant: str) -> Iterable[Block]:
    return SequenceMatcher(None, written, meant, autojunk=len(written) > 2000).get_opcodes()


def differences(written: str, meant: str, align: Aligner = _blocks) -> Iterator[tuple[int, int, str]]:
    """Yield (start, end, replacement) for each run of differences. Lines of one length are compared in place."""
    if len(written) != len(meant) or sum(map(str.__ne__, written, meant)) > max(2, len(written) // 8):
        yield from ((a, a_end, meant[b:b_end]) for tag, a, a_end, b, b_end in align(written, meant) if tag != "equal")
        return
    start = 0
    for i in range(len(written) + 1):
        if written[i : i + 1] == meant[i : i + 1]:
            if start < i:
                yield start, i, meant[start:i]
            start = i + 1


def learn(pairs: Iterable[tuple[str, str]], align: Aligner = _blocks) -> Habits:
    """Return the habits in (written, meant) pairs."""
    slips, exposure = [], Counter[str]()
    for pair in pairs:
        written, meant = map(scanner().symbols, pair)
        exposure.update(meant)
        for start, end, right in differences(written, meant, align):
            edits = [(start, end, right)] if max(end - start, len(right)) <= _LONGEST else []
            if end - start == len(right) > 1 and written[start:end] != right[::-1]:
                edits += [(start + k, start + k + 1, right[k]) for k in range(len(right))]
            slips += [
                Slip(written[max(a - 1, 0) : a], written[a:b], new, written[b : b + 1])
                for a, b, new in edits
                if written[a:b] != new and all(map(is_han, written[a:b] + new))
            ]
    return Habits(slips, exposure)


def is_han(symbol: str) -> bool:
    """Return whether the token is one Han character."""
    return len(symbol) == 1 and ("\u3400" <= symbol <= "\u9fff" or (symbol >= "\U00020000" and symbol.isalpha()))
