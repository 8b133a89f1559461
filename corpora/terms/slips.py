"""Made slips in terms. Readings are pypinyin's, so that they do not share the faults of zhlm's own."""

import random
import re
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from pathlib import Path

from pypinyin import lazy_pinyin

from zhlm.io.files import read_lines

# GB 2312's first level: the 3,755 commonest characters.
COMMON = bytes(b for row in range(0xB0, 0xD8) for cell in range(0xA1, 0xFF) for b in (row, cell))[:7510].decode(
    "gb2312"
)
is_han = re.compile("[\u4e00-\u9fff]+").fullmatch


def thuocl(data: Path, subject: str, shortest: int = 2) -> list[str]:
    """Return the all-Han terms of one of THUOCL's lists."""
    words = (line.split("\t")[0] for line in read_lines(data / f"lexicon/THUOCL_{subject}.txt"))
    return [word for word in dict.fromkeys(words) if len(word) >= shortest and is_han(word)]


@cache
def _by_syllable() -> dict[str, list[str]]:
    found = defaultdict(list)
    for character in COMMON:
        found[lazy_pinyin(character)[0]].append(character)
    return found


def homophones(term: str, rng: random.Random, count: int = 1) -> str:
    """Return the term with that many characters replaced by common ones of the same syllable, where there are any."""
    written, syllables = list(term), lazy_pinyin(term)
    choices = {i: [c for c in _by_syllable().get(syllable, ()) if c != term[i]] for i, syllable in enumerate(syllables)}
    places = [i for i in choices if choices[i]]
    for i in rng.sample(places, min(count, len(places))):
        written[i] = rng.choice(choices[i])
    return "".join(written)


def swap(term: str, rng: random.Random) -> str:
    """Return the term with two neighbours exchanged."""
    i = rng.randrange(len(term) - 1)
    return term[:i] + term[i + 1] + term[i] + term[i + 2 :]


def stray(term: str, rng: random.Random) -> str:
    """Return the term with a character put inside it, which half of the time doubles its neighbour."""
    i = rng.randrange(1, len(term))
    return term[:i] + rng.choice([term[i - rng.randrange(2)], rng.choice(COMMON)]) + term[i:]


def missing(term: str, rng: random.Random) -> str:
    """Return the term less one character."""
    i = rng.randrange(len(term))
    return term[:i] + term[i + 1 :]


SLIPS: dict[str, Callable[[str, random.Random], str]] = {
    "one homophone": homophones,
    "two homophones": lambda term, rng: homophones(term, rng, 2),
    "a swap": swap,
    "a stray character": stray,
    "a missing character": missing,
    "full pinyin": lambda term, _: "".join(lazy_pinyin(term)),
    "initials": lambda term, _: "".join(syllable[0] for syllable in lazy_pinyin(term)),
}
