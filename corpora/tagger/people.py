"""Teach the general tagger the names that only their context shows: 名叫高峰, 女儿叫小蓉, 田野先生.

The teacher's text has few, since a common word is seldom a name. So each word that is spelt like a name is offered the
tag of people, and is shown both where the neighbours announce a person and where its usual tag stands.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence

import numpy as np

from zhlm._core.segment import names
from zhlm.segmentation.model import Model
from zhlm.tagging.training import Choice, Sentence
from zhlm.text.cutting import STEP

PERSON, BRAND = "nr", "nz"
NAMEABLE = ("n", "a", "nz", "t", "z")  # the usual tags of words that may also be names
DEAREST = 7.0  # -log10 p of a name's spelling, for two characters
THIRD = 2.5  # what a third may add
DEAREST_FAMILIAR = 3.6  # the same for the one character of a familiar name
FAMILIAR = "小阿老"  # each makes a name of a surname, and the first two also of a given name
COMMONEST = 100  # uses in the sample, past which a word that was never a name is not offered as one
CUE = 0.25  # the share of people among the nouns beside a word, for it to announce one
CUE_LEAST = 4  # people that stood there
SHOWN = 70_000  # made-up names of each of the two kinds
COMPANIES = 8_000
PLAIN = 4  # made-up ordinary uses of a word for each use as a name

_HAN = [chr(code) for code in range(0x4E00, 0x9FA6)]

Place = tuple[Sentence, int]


class Spelling:
    """How likely words are as names, by the segmenter's model of their characters."""

    def __init__(self, model: Model) -> None:
        self._costs = np.asarray(model.container.arrays["names"]).reshape(-1, names.ROLES) * STEP

    def _cost(self, characters: str, *roles: int) -> float:
        rows = [names.row_of(ord(character)) for character in characters]
        return float(self._costs[rows, roles].sum()) if min(rows) > 0 else np.inf

    def is_namelike(self, word: str) -> bool:
        """Return whether the word could well be a full name or a familiar one."""
        if len(word) == 3:
            return self._cost(word, names.SURNAME, names.GIVEN_FIRST, names.GIVEN_SECOND) <= DEAREST + THIRD
        if len(word) != 2:
            return False
        if word[0] in FAMILIAR:
            roles = [names.SURNAME] + [names.GIVEN_ONLY, names.GIVEN_SECOND] * (word[0] != FAMILIAR[-1])
            return min(self._cost(word[1], role) for role in roles) <= DEAREST_FAMILIAR
        return self._cost(word, names.SURNAME, names.GIVEN_ONLY) <= DEAREST

    def given_characters(self) -> list[str]:
        """Return the characters that people choose for a name, many of which are verbs."""
        return [character for character in _HAN if self._cost(character, names.GIVEN_FIRST) <= DEAREST_FAMILIAR + 1]

    def familiar_names(self) -> list[str]:
        """Return every likely familiar name."""
        every = (prefix + character for prefix in FAMILIAR for character in _HAN)
        return list(filter(self.is_namelike, every))


def ambiguous(
    lexicon: Mapping[str, Choice], counts: Mapping[str, Counter[str]], ordinary: Container[str], spelling: Spelling
) -> dict[str, str]:
    """Return the words that may be a name or something else, each with that other tag."""
    found = {}
    for word, choice in sorted(lexicon.items()):
        uses = counts[word].total() if word in counts else 0
        if choice[0] == PERSON and word in ordinary and len(word) > 1:
            found[word] = next((tag for tag in choice if tag in NAMEABLE), NAMEABLE[0])
        elif choice[0] in NAMEABLE and spelling.is_namelike(word) and (PERSON in choice or uses <= COMMONEST):
            found[word] = choice[0]
    return found


def _contexts(sentence: Sentence, i: int) -> list[tuple[str, ...]]:
    """Return the word before, the two before, and the word after."""
    earlier, before, after = (sentence[k][0] if 0 <= k < len(sentence) else "" for k in (i - 2, i - 1, i + 1))
    return [(before, "_"), (earlier, before, "_"), ("_", after)]


def _announced(sentences: Sequence[Sentence], people: list[Place]) -> list[list[Place]]:
    """Return, for each context that announces a person, the places where it does."""
    found = defaultdict(list)
    for place in people:
        for context in _contexts(*place):
            found[context].append(place)
    rivals = ((s, i) for s in sentences for i, (word, tag) in enumerate(s) if len(word) > 1 and tag in NAMEABLE)
    others = Counter(context for place in rivals for context in _contexts(*place) if context in found)
    return [own for context, own in found.items() if len(own) >= max(CUE_LEAST, CUE * (len(own) + others[context]))]


def _swapped(place: Place, middle: Sentence, width: int = 1) -> Sentence:
    """Return the stretch around the place, without its tags, with `middle` in the stead of so many words."""
    sentence, i = place
    before, after = sentence[max(i - 4, 0) : i], sentence[i + width : i + width + 3]
    return [*((word, None) for word, _ in before), *middle, *((word, None) for word, _ in after)]


def _places(sentences: Sequence[Sentence]) -> dict[str | None, list[Place]]:
    places = defaultdict[str | None, list[Place]](list)
    for sentence in sentences:
        for i, (word, tag) in enumerate(sentence):
            if len(word) > 1 and (tag == PERSON or tag in NAMEABLE):
                places[tag].append((sentence, i))
    return places


def made_up(
    sentences: Sequence[Sentence], words: Mapping[str, str], lexicon: Container[str], spelling: Spelling
) -> Iterator[Sentence]:
    """Yield stretches of the sentences with a word in the middle that is ambiguous or unknown."""
    chance, places = random.Random(0), _places(sentences)
    full = {sentence[i][0] for sentence, i in places[PERSON]}
    short = sorted({name[0] + name[2] for name in full if len(name) == 3})  # unknown nouns look most like these
    unknown = [[name for name in kind if name not in lexicon] for kind in (spelling.familiar_names(), short)]
    uses = Counter(sentence[i][0] for own in places.values() for sentence, i in own)
    cues = _announced(sentences, places[PERSON])
    drawn = chance.choices(list(words), [(1 + uses[word]) ** 0.5 for word in words], k=SHOWN)
    for word, cue in zip(drawn, chance.choices(cues, [len(own) ** 0.5 for own in cues], k=SHOWN), strict=True):
        for name in (word, chance.choice(chance.choice(unknown))):
            yield _swapped(chance.choice(cue), [(name, PERSON)])
        for place in chance.choices(places[words[word]], k=PLAIN):
            yield _swapped(place, [(word, words[word])])
    yield from _companies(places[BRAND], spelling.given_characters(), chance)


def _companies(proper: list[Place], characters: Sequence[str], chance: random.Random) -> Iterator[Sentence]:
    """Yield companies with coined brands, in both registered forms: 杭州某某科技公司 and 某某（杭州）科技公司."""
    brands = [
        (sentence, i)
        for sentence, i in proper
        if i and sentence[i - 1][1] == "ns" and any(word.endswith("公司") for word, _ in sentence[i + 1 : i + 5])
    ]
    for sentence, i in chance.choices(brands, k=COMPANIES):
        place, brand = sentence[i - 1], ("".join(chance.sample(characters, 2)), BRAND)
        forms: list[Sentence] = [[place, brand], [brand, ("（", None), place, ("）", None)]]
        yield _swapped((sentence, i - 1), chance.choice(forms), 2)
