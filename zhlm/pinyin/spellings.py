"""The ways in which people spell each syllable, rightly or not. Logs are base 10."""

import re
from collections.abc import Iterator, Mapping

from zhlm.lexicon.readings import FIRST_SYLLABLE

Spellings = dict[str, dict[int, float]]  # the syllables that each spelling may mean, with their log p

RHOTIC = FIRST_SYLLABLE - 1  # the syllable of 儿 where it is only an r, as in yihuir
_FUZZY = [
    ("^([zcs])h", r"\1"),
    ("^([zcs])(?!h)", r"\1h"),
    ("^l", "n"),
    ("^n", "l"),
    ("(?<=[aei]n)g$", ""),
    ("(?<=[aei]n)$", "g"),
]
_FUZZY_SOUND = -1.0
_VARIANTS = [("^([jqxy])u", r"\1v", 0.0), ("^([ln])ve", r"\1ue", 0.0)]
_VARIANTS += [("iu$", "iou", -1.0), ("ui$", "uei", -1.0), ("(?<![jqxy])un$", "uen", -1.0)]  # as they sound
_SLIPS = [("ng$", "gn", -1.0), ("ng$", "mg", -1.5), ("ong$", "on", -2.0)]
_R = -0.5
_SWAP = -3.0  # of any other two neighbours after the first letter


def spellings(syllables: Mapping[str, int], fuzzy: bool) -> Spellings:
    """Return the spellings that are typed on purpose."""
    found: Spellings = {}
    for name, syllable in syllables.items():
        forms = {name: 0.0}
        for pattern, replacement in _FUZZY if fuzzy else ():
            forms = {re.sub(pattern, replacement, form): p + _FUZZY_SOUND for form, p in forms.items()} | forms
        for pattern, replacement, cost in _VARIANTS:
            forms = {re.sub(pattern, replacement, form): p + cost for form, p in forms.items()} | forms
        for form, logprob in forms.items():
            found.setdefault(form, {})[syllable] = logprob
    return found


def _slips(spelling: str) -> Iterator[tuple[str, float]]:
    for i in range(1, len(spelling) - 1):
        yield spelling[:i] + spelling[i + 1] + spelling[i] + spelling[i + 2 :], _SWAP
    yield from ((re.sub(pattern, replacement, spelling), cost) for pattern, replacement, cost in _SLIPS)


def with_slips(right: Spellings) -> Spellings:
    """Return these spellings, their slips that spell nothing else, and the r of a rhotic syllable."""
    found: Spellings = {"r": {RHOTIC: _R}}
    for spelling, meant in right.items():
        for slip, cost in _slips(spelling):
            found.setdefault(slip, {}).update({syllable: p + cost for syllable, p in meant.items()})
    return found | right
