"""Build dicts/tagger.zhlm: LAC's tags on zhlm's own cuts, with the tags of jieba's dictionary as a prior."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import accumulate, islice, pairwise
from pathlib import Path

from corpora import text
from corpora.segmenter import labels, samples
from corpora.tagger import people
from corpora.work import Work
from zhlm._core.tagging.pos import Shape, spelling
from zhlm.io.container import Container, unpack_strings
from zhlm.io.files import read_lines
from zhlm.segmentation import model as segmenters
from zhlm.segmentation.segmenter import GRAINS, Segmenter
from zhlm.tagging import training as tag_training
from zhlm.tagging.tagger import KIND, NAMES, OTHER, PREFIX, load
from zhlm.tagging.training import Choice, Group, Sentence, choice_of, tag_counts
from zhlm.text.characters import scanner

FROM_LAC = {"PER": "nr", "LOC": "ns", "ORG": "nt", "TIME": "t", "nw": "nz", "xc": "y", "w": OTHER}
BY_SHAPE: dict[int, str] = {Shape.ALPHABETIC_WORD: "eng", Shape.NUMERAL: "m", Shape.SIGNS: OTHER}  # as in jieba
FINER = {  # the classes of jieba that LAC lacks or draws wider, each with those of LAC that it lies in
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
LISTED = {"THUOCL_chengyu.txt": "i", "THUOCL_diming.txt": "ns", "THUOCL_lishimingren.txt": "nr"}
TERMS = ("IT", "animal", "caijing", "food", "medical")  # THUOCL's lists of ordinary nouns
NUMERAL = re.compile(r"[\d.〇○零一二两三四五六七八九十百千万亿几数多余半第点]+|.+分之.+")

PRIOR = 1.0  # uses that the dictionary's tag counts for. It is often wrong, and more weight did harm.
LEAST_SHARE = 0.03  # of a word's uses, for a tag to be offered: the teacher errs too
LEAST_USES = 3  # for a word to be in the lexicon if neither grain gives it whole by itself
CONTEXT = 300_000  # clauses that the weights are fitted on: the even sample of the text
COINED = {"n": 0.03, "v": 0.005, "ns": 0.1, "nt": 0.3}  # the share of each tag's words that give way to unknown ones
EVERYDAY = 160_000  # clauses of everyday text that the general model goes on to learn
NAMING = 20_000  # further ones, in which it finds a person
PASSES, RATE = 3, 0.07  # of that learning
DOUBT = 2.0  # the log odds by which a name's tag must lead on an unknown word


@cache
def spell(word: str) -> tuple[str, int]:
    """Return the word as the model knows it, and its shape."""
    return spelling(scanner(), word)


class Dictionaries:
    """What the word lists say of a word's class."""

    def __init__(self, data: Path) -> None:
        rows = [line.split("\t") for line in read_lines(data / "lexicon/cc_cedict.tsv", "utf-8")]
        self.ordinary = {word for _, word, _ in rows} - {word for _, word, reading in rows if reading[0].isupper()}
        tags = {word: tag for name, tag in LISTED.items() for word in text.lexicon(data, name)}
        tags |= {word: tag for word, (_, tag) in sorted(text.jieba_words().items(), key=lambda item: item[1][0])}
        tags |= {line.split("\t")[0]: "ns" for line in read_lines(data / "lexicon/divisions.tsv", "utf-8")}
        self.tags = {spell(word)[0]: tag for word, tag in tags.items()}
        self.terms = {word for name in TERMS for word in text.lexicon(data, f"THUOCL_{name}.txt") if len(word) <= 6}

    def prior(self, word: str) -> str | None:
        """Return the listed tag, unless it names no class or calls an ordinary word a name, as thousands do."""
        tag = self.tags.get(word)
        if tag in ("zg", "g", OTHER) or (tag in NAMES and word in self.ordinary):
            return None
        return tag

    def refined(self, word: str, tag: str) -> str:
        """Return LAC's tag as one of jieba's."""
        prior = self.prior(word)
        if tag in ("nt", "nz") and prior == "n" and word in self.ordinary:  # both dictionaries say a common noun
            return prior
        return prior if prior in FINER and tag in FINER[prior].split() else tag

    def part(self, word: str, whole: str, before: str | None) -> str | None:
        """Return the tag of a part of a name, number or time that LAC takes for one word, such as 三十多公里."""
        prior = self.prior(word)
        if whole == "nt" and prior is None and len(word) > 1 and word not in self.ordinary and before in (None, "ns"):
            return "nz"  # what opens an organisation's name, or follows its place, and is in no dictionary: a brand
        if whole not in ("m", "t"):
            return whole if whole in NAMES and prior == whole and len(word) > 1 else None
        if NUMERAL.fullmatch(word):
            return "m"
        if before == "m" and (prior in ("m", "q") or (len(word) == 1 and prior not in ("f", "t"))):
            return "q"
        if whole == "t" and NUMERAL.match(word):
            return "t"
        return prior if prior in ("f", "m", "t") else None


def project(answer: list[str], segmenter: Segmenter, dictionaries: Dictionaries) -> Sentence:
    """Return zhlm's words of one of LAC's answers, each with a tag where the answer tells it."""
    theirs, tags = zip(*(item.rpartition("/")[::2] for item in answer), strict=True)
    bounds = list(accumulate(map(len, theirs), initial=0))
    sentence: list[tuple[str, str | None]] = []
    i = end = 0
    for word in segmenter("".join(theirs)):
        start, end = end, end + len(word)
        while bounds[i + 1] < end:
            i += 1
        (spelt, shape), tag = spell(word), FROM_LAC.get(tags[i], tags[i])
        if shape in BY_SHAPE or start < bounds[i] or tag == OTHER:
            sentence.append((word, BY_SHAPE.get(shape)))
        elif word == theirs[i]:
            sentence.append((word, dictionaries.refined(spelt, tag)))
        else:
            sentence.append((word, dictionaries.part(spelt, tag, sentence[-1][1] if start > bounds[i] else None)))
    return sentence


def labelled(answers: Iterable[list[str]], dictionaries: Dictionaries) -> Iterator[Sentence]:
    """Yield each clause with its tags, cut in one grain and the next by turns."""
    grains = [Segmenter(grain=grain) for grain in GRAINS]
    return (project(answer, grains[i % 2], dictionaries) for i, answer in enumerate(answers) if answer)


def lexicon_of(counts: dict[str, Counter[str]], dictionaries: Dictionaries) -> dict[str, Choice]:
    """Return the tags that each word may have. Foreign words, numbers and signs go by their shape."""
    grains, lexicon = [Segmenter(grain=grain) for grain in GRAINS], {}
    for word in sorted(counts.keys() | dictionaries.tags.keys()):
        uses: dict[str, float] = defaultdict(float, counts.get(word, {}))
        seen = sum(uses.values())
        if prior := dictionaries.prior(word):
            uses[prior] += PRIOR
        elif word in dictionaries.ordinary and seen < LEAST_USES:  # LAC, too, takes rare words for names
            uses = {tag: count for tag, count in uses.items() if tag not in NAMES}
        if spell(word)[1] in BY_SHAPE and (seen < LEAST_USES or spell(word)[1] != Shape.SIGNS):
            continue
        if seen >= LEAST_USES or (prior and any(len(segmenter(word)) == 1 for segmenter in grains)):
            lexicon[word] = choice_of(uses, LEAST_SHARE)
    return lexicon


def sentences_of(clauses: Iterable[Sentence], coined: dict[str, list[str]]) -> Iterator[Sentence]:
    """Yield the clauses joined again at their commas, with a listed word that the lexicon lacks in the place of a few.

    Most unknown words of an encyclopedia are people's names. Those of other text are not, so they are shown too.
    """
    chance, sentence = random.Random(0), list[tuple[str, str | None]]()
    for clause in clauses:
        for word, tag in clause:
            swapped = tag in COINED and len(word) > 1 and chance.random() < COINED[tag]
            sentence.append((chance.choice(coined[str(tag)]) if swapped else word, tag))
        if sentence[-1][0] != "，":
            yield sentence
            sentence = []


def _coined(lexicon: dict[str, Choice], dictionaries: Dictionaries) -> dict[str, list[str]]:
    """Return the listed words that the lexicon lacks, by their tag."""
    coined = defaultdict(list)
    for word, tag in sorted((dictionaries.tags | dict.fromkeys(dictionaries.terms, "n")).items()):
        sure = tag != "n" or len(word) <= 3 or word in dictionaries.terms  # jieba's long nouns are often names
        if sure and spell(word)[1] == Shape.HAN_WORD and spell(word)[0] not in lexicon:
            coined[tag].append(word)
    return coined


def fit(clauses: list[Sentence], dictionaries: Dictionaries) -> Container:
    """Return the model of these clauses."""
    lexicon = lexicon_of(tag_counts(clauses), dictionaries)
    sentences = list(sentences_of(clauses[:CONTEXT], _coined(lexicon, dictionaries)))
    return Container.build(KIND, *tag_training.fit(sentences, lexicon, dict.fromkeys(NAMES, DOUBT)))


def general_model(work: Work) -> None:
    """Keep the model of the clauses that the segmenter's teachers read."""
    dictionaries = Dictionaries(work.data)
    fit(list(labelled(labels.answers(work, "lac"), dictionaries)), dictionaries).save(work.draft("general-tagger"))


def further_clauses(work: Work, general: Container, dictionaries: Dictionaries) -> list[Sentence]:
    """Return, with their tags, another even sample, a sample of everyday clauses, and more that name people."""
    segmenter, tagger = Segmenter(), load(general)
    everyday = samples.clauses(work.lines("everyday"))
    naming = (clause for clause in everyday[EVERYDAY:] if people.PERSON in tagger.tags(segmenter(clause), {}))
    asked = [*samples.clauses(work.lines("even")), *everyday[:EVERYDAY], *islice(naming, NAMING)]
    return list(labelled(map(str.split, labels.ask(work, "lac", asked)), dictionaries))


def _groups(general: Container) -> list[Group]:
    """Return the model's choices with their words, in order."""
    settings, arrays = general.part(PREFIX)
    words, tags = iter(unpack_strings(arrays["words"])), [settings["tags"][tag] for tag in arrays["choices"]]
    spans = zip(pairwise(arrays["starts"]), arrays["sizes"], strict=True)
    return [(tuple(tags[start:end]), list(islice(words, size))) for (start, end), size in spans]


def _filled(sentences: Iterable[Sentence], general: Container, lexicon: dict[str, Choice]) -> Iterator[Sentence]:
    """Give the known words that LAC cut otherwise the general model's tags, or what it knows of them would drift."""
    tagger = load(general)
    for sentence in sentences:
        own = tagger.tags([word for word, _ in sentence], {})
        yield [(w, tag or (old if w in lexicon else None)) for (w, tag), old in zip(sentence, own, strict=True)]


def refined(general: Container, clauses: list[Sentence], dictionaries: Dictionaries) -> Container:
    """Return the model that has gone on to learn these clauses, and names that look like other words."""
    (settings, arrays), groups, spelling = general.part(PREFIX), _groups(general), people.Spelling(segmenters.default())
    lexicon = {word: choice for choice, words in groups for word in words}
    sentences = list(_filled(sentences_of(clauses, _coined(lexicon, dictionaries)), general, lexicon))
    ambiguous = people.ambiguous(lexicon, tag_counts(sentences), dictionaries.ordinary, spelling)
    widened = {word: tuple(dict.fromkeys([tag, *lexicon[word], people.PERSON])) for word, tag in ambiguous.items()}
    widened = {word: choice for word, choice in widened.items() if len(choice) > len(lexicon[word])}
    groups = [(choice, [word for word in words if word not in widened]) for choice, words in groups]
    tables = tag_training.tables([*groups, *tag_training.grouped(widened)], settings["tags"])
    sentences += list(people.made_up(sentences, ambiguous, lexicon, spelling))
    learned = tag_training.continued(settings, {**arrays, **tables}, sentences, tag_counts(sentences), PASSES, RATE)
    return Container.build(KIND, *learned)


def build(work: Work) -> None:
    """Save the general model once it has learned the further clauses."""
    dictionaries, general = Dictionaries(work.data), Container.open(work.draft("general-tagger"))
    refined(general, further_clauses(work, general, dictionaries), dictionaries).save(work.model("tagger"))
