"""Build dicts/tagger.zhlm: LAC's tags on zhlm's own cuts, with the tags of jieba's dictionary as a prior."""

import re
from collections import Counter
from functools import cache
from itertools import accumulate
from pathlib import Path

from corpora import text
from zhlm._core.segment.pos import Shape, spelling
from zhlm.io.files import read_lines
from zhlm.lexicon.tag_training import Choice, Sentence, choice_of
from zhlm.lexicon.tagger import NAMES, OTHER
from zhlm.segmentation.segmenter import Segmenter
from zhlm.text.characters import scanner

FROM_LAC = {"PER": "nr", "LOC": "ns", "ORG": "nt", "TIME": "t", "nw": "nz", "xc": "y", "w": OTHER}
BY_SHAPE = {Shape.ALPHABETIC_WORD: "eng", Shape.NUMERAL: "m", Shape.SIGNS: OTHER}  # as jieba tags them
# The classes of jieba that LAC lacks, each with those of LAC that it is a part of.
FINER = {
    "b": "a n vn",
    "z": "a ad",
    "i": "a ad an d n nz v vd vn",
    "l": "a ad an c d n nz v vd vn",
    "j": "n ns nt nz v vn",
    "k": "n u",
    "e": "y",
    "o": "y",
    "ng": "n",
    "vg": "v",
    "ag": "a",
    "tg": "t",
    "nz": "nt",
    "mq": "m",
    "nrt": "nr",
    **dict.fromkeys(["uj", "ul", "uz", "ug", "uv", "ud"], "u y"),
}
FINER_THAN = {tag: frozenset(coarse.split()) for tag, coarse in FINER.items()}
NUMERAL = re.compile("[\\d.〇○零一二两三四五六七八九十百千万亿几数多余半第点]+|.+分之.+")
PRIOR = 1.0  # uses that the dictionary's tag counts for
LEAST_SHARE = 0.03  # of a word's uses, for a tag to be offered: the teacher errs too
LEAST_USES = 3  # for a word that no dictionary has to be in the lexicon
CONTEXT = 4_000_000  # words that the weights are fitted on


class Dictionaries:
    """What the word lists say of a word's class."""

    def __init__(self, data: Path) -> None:
        rows = [
            line.split("\t") for line in read_lines(data / "lexicon/cc_cedict.tsv", "utf-8") if line.count("\t") == 2
        ]
        proper = {word for _, word, reading in rows if reading[0].isupper()}
        self.ordinary = {word for _, word, _ in rows} - proper
        self.tags = {spell(word)[0]: tag for word, (_, tag) in text.jieba_words().items()}

    def prior(self, word: str) -> str | None:
        """Return jieba's tag, unless it names no class or calls an ordinary word a name, as thousands do."""
        tag = self.tags.get(word)
        if tag in ("zg", "g", OTHER) or (tag in NAMES and word in self.ordinary):
            return None
        return tag

    def refined(self, word: str, tag: str) -> str:
        """Return LAC's tag as one of jieba's."""
        prior = self.prior(word)
        return prior if prior and tag in FINER_THAN.get(prior, ()) else tag


@cache
def spell(word: str) -> tuple[str, int]:
    """Return the word as the model knows it, and its shape."""
    return spelling(scanner(), word)


def _part_of_amount(word: str, whole: str, before: str | None, dictionaries: Dictionaries) -> str | None:
    """Return the tag of a part of what LAC takes for one number or time, such as 三十多公里 or 去年5月初."""
    if NUMERAL.fullmatch(word):
        return "m"
    prior = dictionaries.prior(word)
    if before == "m" and (prior in ("m", "q") or (len(word) == 1 and prior not in ("f", "t"))):
        return "q"
    if whole == "t" and NUMERAL.match(word):
        return "t"
    return prior if prior in ("f", "m", "t") else None


def project(answer: list[str], segmenter: Segmenter, dictionaries: Dictionaries) -> Sentence:
    """Return zhlm's words of one of LAC's answers, each with LAC's tag where the two agree on its ends."""
    theirs, tags = zip(*(item.rpartition("/")[::2] for item in answer), strict=True)
    ends = list(accumulate(map(len, theirs)))
    sentence: list[tuple[str, str | None]] = []
    i = end = 0
    for word in segmenter("".join(theirs)):
        start, end = end, end + len(word)
        while ends[i] < end:
            i += 1
        (spelt, shape), tag = spell(word), FROM_LAC.get(tags[i], tags[i])
        inside = start >= ends[i] - len(theirs[i])
        if shape in BY_SHAPE:
            sentence.append((word, BY_SHAPE[Shape(shape)]))
        elif inside and word == theirs[i] and tag != OTHER:
            sentence.append((word, dictionaries.refined(spelt, tag)))
        elif inside and tag in ("m", "t"):
            sentence.append(
                (
                    word,
                    _part_of_amount(
                        word, tag, sentence[-1][1] if start > ends[i] - len(theirs[i]) else None, dictionaries
                    ),
                )
            )
        elif inside and tag in NAMES and len(word) > 1 and dictionaries.prior(spelt) == tag:
            sentence.append((word, tag))
        else:
            sentence.append((word, None))
    return sentence


def lexicon_of(counts: dict[str, Counter[str]], dictionaries: Dictionaries) -> dict[str, Choice]:
    """Return the tags that each word may have."""
    lexicon = {}
    for word in counts.keys() | dictionaries.tags.keys():
        uses: dict[str, float] = dict(counts.get(word, {}))
        if prior := dictionaries.prior(word):
            uses[prior] = uses.get(prior, 0) + PRIOR
        if prior or sum(uses.values()) >= LEAST_USES:
            lexicon[word] = choice_of(uses, LEAST_SHARE)
    return lexicon
