"""Build dicts/readings.zhlm: how characters and words are read, and the weights for turning pinyin into text."""

import math
import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from pypinyin import Style, lazy_pinyin, pinyin
from pypinyin.constants import PHRASES_DICT

from corpora import text
from corpora.keywords.build import papers
from corpora.work import Work
from zhlm._core.pinyin.decoder import CODE_POINTS
from zhlm.io.container import Container, pack_strings
from zhlm.io.files import read_lines
from zhlm.lexicon.readings import FIRST_SYLLABLE, KIND, STEPS, Readings
from zhlm.lm.model import NgramModel
from zhlm.pinyin import decoding, paths
from zhlm.pinyin.model import Model
from zhlm.text.characters import scanner

# Log10. A user word counts as one word in a thousand, as in the segmenter.
SETTINGS = {
    "share": 0.6,
    "bonus": -0.6,
    "pause": -0.4,
    "adjacent": 0.004,
    "near": 0.1,
    "far": 0.4,
    "more": 0.0,
    "user_logprob": -3.0,
    "rare_tone": -1.0,
    "wrong_tone": -4.0,
}
TRIED = {  # on held-out text, one weight after another
    "share": (0.5, 0.6, 0.7),
    "adjacent": (0.002, 0.004, 0.006),
    "near": (0.05, 0.1, 0.2),
    "far": (0.25, 0.4, 0.55),
    "bonus": (-0.8, -0.6, -0.4),
    "pause": (-0.8, -0.4, 0.0),
}
LEAST_COUNT = 3  # in jieba's dictionary, of a word that the word model lacks
LISTED_COUNT = 5  # added for being in a list of readings or idioms
TYPED_WEIGHT = 0.5  # of the input method's counts; fitted on abstracts and everyday prose
RARE_READING = 0.001  # the share of a reading that the input method's list lacks
SENTENCES = 60  # of each source, so that the largest do not choose the weights
ABSTRACT_SOURCES = 10  # abstracts count as this many, since like users' text they are unlike the corpus
TONE_CHANGES = {"一": "124", "不": "24"}
_HAN = re.compile("[〇\u4e00-\u9fff]+")
_PUNCTUATION = re.compile("[ ,;:，、；：“”（）《》]")

Spelt = tuple[str, ...]  # syllables


def _spelt(syllables: Iterable[str]) -> Spelt:
    plain = (re.sub(r"\d", "", syllable.lower()).replace("u:", "v") for syllable in syllables)
    return tuple("er" if syllable == "r" else re.sub("^([ln])ue", r"\1ve", syllable) for syllable in plain)


def _rows(data: Path, name: str) -> Iterator[list[str]]:
    return (line.split("\t") for line in read_lines(data / "lexicon" / name, "utf-8"))


def _toned() -> dict[str, list[str]]:
    """Return each character's readings with their tones, commonest first. Those without a vowel are left out."""
    found = {}
    for character in filter(_HAN.match, map(chr, range(CODE_POINTS))):
        listed = pinyin(character, Style.TONE3, heteronym=True, errors="ignore", neutral_tone_with_five=True)
        found[character] = [r for r in (listed[0] if listed else []) if re.fullmatch(r"[a-z]*[aeiouv][a-z]*\d", r)]
    return {character: own for character, own in (found | {"嗯": ["en4", "en2", "en3"]}).items() if own}


def _tones(toned: dict[str, list[str]]) -> bytearray:
    """Return the decoder's table. A third tone is spoken as a second before another, so it may be typed as one."""
    table = bytearray(CODE_POINTS)
    for character, own in toned.items():
        usual = {reading[:-1]: reading[-1] for reading in reversed(own[:2])}.values()
        rare = [reading[-1] for reading in own] + ["2"] * ("3" in usual)
        for shift, tones in ((0, TONE_CHANGES.get(character, usual)), (4, rare)):
            table[ord(character)] |= sum({1 << int(tone) - 1 for tone in tones if tone != "5"}) << shift
    return table


def _listed_words(data: Path, characters: dict[str, list[str]]) -> dict[str, set[Spelt]]:
    """Return the readings of the words in pypinyin, CC-CEDICT and Rime's list."""
    rows = [
        *((word, lazy_pinyin(word)) for word in PHRASES_DICT),
        *((word, reading.split()) for _, word, reading in _rows(data, "cc_cedict.tsv")),
        *((word, reading.split()) for word, reading, _ in _rows(data, "rime_pinyin_simp.tsv")),
    ]
    found = defaultdict(set)
    for word, reading in ((word, _spelt(reading)) for word, reading in rows if 1 < len(word) == len(reading)):
        if all(syllable in characters.get(character, ()) for character, syllable in zip(word, reading, strict=True)):
            found[word].add(reading)
    return found


def _alone(data: Path, characters: dict[str, list[str]]) -> dict[str, dict[str, float]]:
    """Return each reading's share of a character's uses as a word of its own."""
    weights: dict[str, Counter[str]] = defaultdict(Counter)
    for word, reading, weight in _rows(data, "rime_pinyin_simp.tsv"):
        weights[word][_spelt([reading])[0]] += int(weight)
    shares = {}
    for character, own in characters.items():
        counts = [weights[character][syllable] + (syllable == own[0]) for syllable in own]
        shares[character] = {s: max(n / sum(counts), RARE_READING) for s, n in zip(own, counts, strict=True)}
    return shares


def _more(data: Path, listed: Iterable[str]) -> dict[str, float]:
    """Return the share of each dictionary word that the word model lacks. Rare ones are left out to save room."""
    counts = Counter({word: count for word, (count, _) in text.jieba_words().items()})
    total, known = counts.total(), NgramModel.default("word").storage.index
    counts.update(dict.fromkeys([*listed, *text.lexicon(data, "THUOCL_chengyu.txt")], LISTED_COUNT))
    fold = scanner().fold
    words = (
        word for word in sorted(counts) if counts[word] >= LEAST_COUNT and 1 < len(word) < 5 and _HAN.fullmatch(word)
    )
    return {word: counts[word] / total for word in words if word not in known and fold(word) == word}


def _typed(data: Path, more: dict[str, float]) -> dict[str, int]:
    """Return the steps that words gain from their counts in an input method, which know the mainland's everyday use."""
    counts, model = Counter[str](), NgramModel.default("word")
    for word, _, count in _rows(data, "rime_pinyin_simp.tsv"):
        counts[word] += int(count)
    total = counts.total()
    shares = more | {word: 10 ** model.logprob(word) for word in counts if word in model.storage.index}
    ratios = {word: counts[word] / total / shares[word] for word in sorted(counts) if word in shares}
    steps = {word: round(STEPS * TYPED_WEIGHT * math.log10(1 + ratio)) for word, ratio in ratios.items()}
    return {word: step for word, step in steps.items() if step}


def _unusual(
    words: Iterable[str], listed: dict[str, set[Spelt]], usual: dict[str, str], doubtful: set[str]
) -> dict[str, set[Spelt]]:
    """Return the words that are not read, or not spelt, as their characters usually are."""
    fold, found = scanner().fold, {}
    spelt = {
        fold(word): word
        for word in listed
        if fold(word) not in listed and word.encode("gb2312", "ignore").decode("gb2312") == word
    }
    for token in words:
        word = spelt.get(token, token)
        if len(word) > 1 and all(character in usual for character in word):
            plain = tuple(usual[character] for character in word)
            own = listed.get(word) or ({plain, _spelt(lazy_pinyin(word))} if doubtful.intersection(word) else {plain})
            if own != {plain} or word != token:
                found[word] = own
    return found


def tables(data: Path) -> Container:
    """Return the readings, with SETTINGS as they stand."""
    toned = _toned()
    characters = {character: list(dict.fromkeys(_spelt(own))) for character, own in toned.items()}
    listed, alone = _listed_words(data, characters), _alone(data, characters)
    uses = Counter(pair for word, own in listed.items() for reading in own for pair in zip(word, reading, strict=True))
    for character, own in characters.items():
        own.sort(key=lambda syllable: -uses[character, syllable])
    doubtful = {character for character, own in characters.items() if own[1:] and uses[character, own[1]]}
    more = _more(data, listed)
    typed = _typed(data, more)
    vocabulary = [*NgramModel.default("word").storage.tokens, *more]
    words = _unusual(vocabulary, listed, {character: own[0] for character, own in characters.items()}, doubtful)

    common = (own for character, own in characters.items() if character.encode("gb2312", "ignore"))
    syllables = sorted({syllable for own in common for syllable in own})
    codes = {syllable: code for code, syllable in enumerate(syllables, FIRST_SYLLABLE)}
    singles = [(c, s) for c, own in characters.items() for s in own if s in codes]
    phrases = [(word, r) for word in sorted(words) for r in sorted(words[word]) if codes.keys() >= set(r)]
    arrays = {
        "syllables": pack_strings(syllables),
        "tones": _tones(toned),
        "characters.code": array("H", [ord(c) for c, _ in singles]),
        "characters.syllable": array("H", [codes[s] for _, s in singles]),
        "characters.cost": bytes(round(-STEPS * math.log10(alone[c][s])) for c, s in singles),
        "more": pack_strings(more),
        "more.cost": bytes(round(-STEPS * math.log10(share)) for share in more.values()),
        "typed": pack_strings(typed),
        "typed.gain": bytes(typed.values()),
        "words": pack_strings(word for word, _ in phrases),
        "words.reading": pack_strings("".join(chr(codes[s]) for s in reading) for _, reading in phrases),
    }
    return Container.build(KIND, SETTINGS, arrays)


def held_out(data: Path) -> list[tuple[Spelt, str]]:
    """Return sentences of the corpus and of abstracts that no model saw, without punctuation, after their pinyin."""
    sentences: dict[str, list[str]] = defaultdict(list)
    abstracts = enumerate(papers(data / "keywords/csl.dev.jsonl"))
    unseen = ((f"abstracts {number % ABSTRACT_SOURCES}", paper.text) for number, paper in abstracts)
    for source, line in chain(text.lines(data, held_out=True), unseen):
        parts = (_PUNCTUATION.sub("", sentence) for sentence in re.split("[。！？.]", line))
        sentences[source] += [sentence for sentence in parts if len(sentence) > 7 and _HAN.fullmatch(sentence)]
    chosen = [sentence for own in sentences.values() for sentence in own[:: len(own) // SENTENCES + 1]]
    return [(_spelt(lazy_pinyin(sentence)), sentence) for sentence in chosen]


def accuracy(model: Model, weights: dict[str, float], sentences: list[tuple[Spelt, str]]) -> float:
    """Return the share of characters that come out right."""
    decoder, none, codes = model.decoder_with(weights), model.passing([]), model.readings.syllables
    right = 0
    for reading, sentence in (pair for pair in sentences if codes.keys() >= set(pair[0])):
        edges = [(i, i + 1, codes[syllable], 0, 0.0) for i, syllable in enumerate(reading)]
        ends, arcs = decoder(edges, none.lexicon, none.lexicon, decoding.WIDTH, decoding.BEAM, False)
        right += sum(map(str.__eq__, paths.best_path(ends[0][1], arcs, [model.bundled.texts, [], [], [""]]), sentence))
    return right / sum(len(sentence) for _, sentence in sentences)


def build(work: Work) -> None:
    """Save the readings, with the weights that decode held-out text best."""
    container, sentences = tables(work.data), held_out(work.data)
    model = Model(Readings(container))
    best = SETTINGS
    for name, values in TRIED.items():
        best = max((best | {name: value} for value in values), key=lambda weights: accuracy(model, weights, sentences))
    container.changed(best, {}).save(work.model("readings"))
