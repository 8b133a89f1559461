"""The bundled readings as the tables that terms are matched by, and typed pinyin as characters that sound like it."""

import re

import numpy as np

from zhlm._core.lexicon.sounds import Sounds
from zhlm.io.once import once
from zhlm.lexicon.readings import FIRST_SYLLABLE, readings

_READINGS, _SPELLING = 4, 8  # as in sounds.pxd
_STAND_INS = 0xE000  # a private-use character for each syllable, which has that reading alone


def _family(syllable: str) -> str:
    """Return the spelling that the syllable shares with those that accents and fuzzy input confuse it with."""
    return re.sub("(?<=[zcs])h|(?<=n)g", "", re.sub("^n(?!g)", "l", syllable)).replace("v", "u")


@once
def sounds() -> Sounds:
    """Return how each character sounds."""
    known, names = readings(), ["", *readings().syllables]
    table = np.zeros((_STAND_INS + len(names), _READINGS), np.uint16)
    for character, own in known.characters.items():
        if ord(character) < _STAND_INS:
            usual, *others = own
            kept = [usual, *sorted(others, key=own.__getitem__, reverse=True)][:_READINGS]
            table[ord(character), : len(kept)] = [ord(syllable) - FIRST_SYLLABLE + 1 for syllable in kept]
    table[_STAND_INS:, 0] = np.arange(len(names))
    families = np.unique(list(map(_family, names)), return_inverse=True)[1].astype(np.uint16)
    spellings = np.array([name.encode() for name in names], f"S{_SPELLING}").view(np.uint8)
    return Sounds(table, families, spellings.reshape(-1, _SPELLING))


@once
def _stand_ins() -> dict[str, str]:
    """Return a stand-in for each spelling of a syllable that has a vowel."""
    exact = {name: chr(_STAND_INS + i) for i, name in enumerate(readings().syllables, 1) if re.search("[aeiouv]", name)}
    return {name.replace("v", "u"): own for name, own in exact.items()} | exact


_SYLLABLE = re.compile(r"([zcs]h|[b-df-hj-np-tw-z])?([aeiouv]{1,3})(ng(?![aeiouv])|[nr](?![aeiouv]))?")
_EAGER = re.compile(r"([zcs]h|[b-df-hj-np-tw-z])?([aeiouv]{1,3})(ng?)?")


def spoken(typed: str) -> set[str]:
    """Return the likely ways to read the pinyin in folded text, each with a character for a syllable."""
    stand_ins = _stand_ins()

    def syllables(letters: str, most: int) -> str:
        size = next((size for size in range(most, 0, -1) if letters[:size] in stand_ins), 0)
        rest = letters[size or 1 :]
        return stand_ins.get(letters[:size], letters[0]) + (syllables(rest, len(rest)) if rest else "")

    def whole(match: re.Match[str]) -> str:
        return syllables(match[0], len(match[0]))

    def parted(match: re.Match[str]) -> str:  # xian as xi an
        head, tail = (match[1] or "") + match[2][0], match[0][len(match[1] or "") + 1 :]
        return stand_ins[head] + stand_ins[tail] if head in stand_ins and tail in stand_ins else whole(match)

    ways = _SYLLABLE.sub(whole, typed), _SYLLABLE.sub(parted, typed), _EAGER.sub(whole, typed)
    return {re.sub("(?<=[zcs])h", "", way) for way in ways}
