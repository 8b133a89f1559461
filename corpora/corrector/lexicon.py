"""The corrector's tables of words: the lexicon, homophones, idioms, and what each character says about names."""

from collections import Counter, defaultdict
from itertools import chain, product
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from corpora import text
from zhlm._core.base.units import ALPHABETIC
from zhlm._core.correct.features import CharacterGroup, Trait
from zhlm._core.correct.prior import COST_STEPS
from zhlm.correction.zh.confusions import FUZZY
from zhlm.correction.zh.slips import is_han
from zhlm.io.container import pack_strings
from zhlm.io.files import read_lines
from zhlm.lm.storage import Storage
from zhlm.lm.tables import unpack
from zhlm.segmentation.segmenter import segment
from zhlm.text.characters import scanner

# By the start of jieba's part-of-speech tags, in an order that keeps like classes together.
CLASSES = "x u c p d ad z a b i l v vn n f r m q t nz ns nr".split()  # noqa: SIM905
PLACE, PERSON = CLASSES.index("ns"), CLASSES.index("nr")
LONGEST = 5
HOMOPHONE_COUNT = 40  # in jieba's dictionary, for a word to be offered whole
PHRASE_COUNT = 600  # in the character model's text, for any two characters to be offered whole
FUZZY_COUNT = 1000  # for a word to be offered where one syllable only sounds nearly the same
FUZZY_COST = 1.0  # log10
TECHNICAL_WEIGHT = 2  # of a use in technical text, beside one that jieba counted
LEAST_TECHNICAL = 10  # uses, for a word that no list has
NUMERALS = "〇零一二两俩仨三四五六七八九十百千万亿壹贰叁肆伍陆柒捌玖拾佰仟１２３４５"


class Word(NamedTuple):
    """A lexicon entry."""

    uses: float  # on the scale of jieba's counts
    tag: str


def read(data: Path, known: set[str], technical: list[str]) -> dict[str, Word]:
    """Return the words of the lists and the technical paragraphs that are written in the known Han characters."""
    words = {word: Word(*entry) for word, entry in text.jieba_words().items()}
    for pattern, tag in (
        ("THUOCL_chengyu.txt", "i"),
        ("THUOCL_lishi*", "nr"),
        ("THUOCL_diming.txt", "ns"),
        ("THUOCL_*", "nz"),
    ):
        for word, documents in text.lexicon(data, pattern).items():
            words.setdefault(word, Word(2 + documents**0.5 / 10, tag))
    for word, weight in text.lexicon(data, "rime_pinyin_simp.tsv").items():
        old = words.get(word, Word(0, "x"))
        words[word] = Word(max(old.uses, (old.uses + weight) / 2, 2), old.tag)
    for file, column in (("cc_cedict.tsv", 1), ("computing.tsv", 0)):
        for line in read_lines(data / "lexicon" / file, "utf-8"):
            words.setdefault(line.split("\t")[column], Word(3, "x"))
    for word, count in Counter(chain.from_iterable(map(segment, technical))).items():
        if word in words or count >= LEAST_TECHNICAL:
            old = words.get(word, Word(0, "nz"))
            words[word] = Word(old.uses + TECHNICAL_WEIGHT * count, old.tag)
    han = {token for token in known if is_han(token)}
    return {w: words[w] for w in sorted(words) if len(w) <= LONGEST and han.issuperset(w) and scanner().fold(w) == w}


def _class(tag: str) -> int:
    return next((CLASSES.index(start) for start in (tag[:2], tag[0]) if start in CLASSES), 0)


def _homophones(words: dict[str, Word], characters: Storage, syllables: Any, sound: Any) -> dict[str, Any]:
    """Return, for each two syllables, the words and phrases that an input method offers for them."""
    size, index, bigrams = int(syllables.max()) + 1, characters.index, unpack(characters.arrays, 2)[1]
    counts = np.asarray(characters.arrays["counts"])[bigrams.parent] * 10.0**bigrams.logprob
    often = counts >= PHRASE_COUNT
    uses = dict.fromkeys(zip(bigrams.parent[often].tolist(), bigrams.token[often].tolist(), strict=True), 0.0)
    uses |= {(index[w[0]], index[w[1]]): e.uses for w, e in words.items() if len(w) == 2 and e.uses >= HOMOPHONE_COUNT}
    example = {int(own[0]): i for i, own in enumerate(syllables) if not own[1]}  # a character with one reading
    fuzzy = {a: [b for b, j in example.items() if sound[i, j] == FUZZY] for a, i in example.items()}
    rows, cost = [], round(FUZZY_COST * COST_STEPS)
    for (first, second), count in uses.items():
        for a, b in product(*(filter(None, syllables[i].tolist()) for i in (first, second))):
            rows.append((a * size + b, first, second, 0))
        if count >= FUZZY_COUNT:
            a, b = syllables[[first, second], 0].tolist()
            near = [*product(fuzzy.get(a, ()), [b]), *product([a], fuzzy.get(b, ()))]
            rows += [(x * size + y, first, second, cost) for x, y in near]
    table = np.array(sorted(rows))
    starts = np.searchsorted(table[:, 0], np.arange(size * size + 1))
    return {"homophones": table[:, 1:].astype(np.uint16).reshape(-1), "homophones.first": starts.astype(np.uint32)}


def _idioms(data: Path, words: dict[str, Word], index: dict[str, int]) -> dict[str, Any]:
    """Map each idiom with one character blanked to that character; the commoner idiom wins."""
    listed = text.lexicon(data, "THUOCL_chengyu.txt")
    idioms = [w for w, entry in words.items() if len(w) == 4 and (w in listed or (entry.tag == "i" and entry.uses > 5))]
    idioms.sort(key=lambda word: (listed.get(word, 0), words[word].uses))
    blanks = {f"{word[:i]}_{word[i + 1 :]}": index[word[i]] for word in idioms for i in range(4)}
    return {"idioms": pack_strings(blanks), "idioms.missing": np.array(list(blanks.values()), np.uint16)}


def _traits(words: dict[str, Word], characters: Storage, technical: list[str]) -> Any:
    index, counts = characters.index, np.asarray(characters.arrays["counts"]) + 1
    traits = np.zeros((len(counts), len(Trait)), np.float32)
    traits[:, Trait.FREQUENCY] = np.log10(counts / counts.sum())
    in_words = np.full(len(counts), 5.0)
    for word, entry in words.items():
        ids = [index[character] for character in word]
        in_words[ids] += 1
        if entry.tag == "nrt" or (_class(entry.tag) in (PERSON, PLACE) and len(word) > 3):
            traits[ids, Trait.FOREIGN_NAME] += 1
        elif _class(entry.tag) == PERSON and len(word) == 3:
            traits[ids[0], Trait.SURNAME] += 1
            traits[ids[1:], Trait.GIVEN_NAME] += 1
    for column in (Trait.SURNAME, Trait.GIVEN_NAME, Trait.FOREIGN_NAME):
        traits[:, column] = np.log10((traits[:, column] + 0.1) / in_words)
    traits[[not is_han(token) for token in index], Trait.GROUP] = CharacterGroup.NOT_HAN
    traits[
        [i for token, i in index.items() if token == chr(ALPHABETIC) or (token.isascii() and token.isalpha())],
        Trait.GROUP,
    ] = CharacterGroup.LATIN
    own = Counter(chain.from_iterable(technical))
    uses = np.array([own[token] for token in index])
    traits[:, Trait.TECHNICAL] = np.log10((uses + 3) / (counts * uses.sum() / counts.sum() + 3))
    groups = {
        "的": CharacterGroup.DE,
        "地": CharacterGroup.DI,
        "得": CharacterGroup.DEI,
        NUMERALS: CharacterGroup.NUMERAL,
    }
    groups |= {"他": CharacterGroup.HE, "她": CharacterGroup.SHE, "它": CharacterGroup.IT}
    for members, group in groups.items():
        traits[[index[member] for member in members if member in index], Trait.GROUP] = group
    return traits.reshape(-1)


def swappable(words: dict[str, Word], index: dict[str, int]) -> Any:
    """Return, for each pair of ids, in how many common words one can stand for the other, as in 检查 and 检察."""
    frames = defaultdict(list)
    for word, entry in words.items():
        if len(word) == 2 and entry.uses >= 10:
            frames[word[0], 0].append(index[word[1]])
            frames[word[1], 1].append(index[word[0]])
    counts = np.zeros((len(index), len(index)), np.uint16)
    for ids in frames.values():
        counts[np.ix_(ids, ids)] += 1
    return np.minimum(counts, 255).astype(np.uint8)


def arrays(
    data: Path, words: dict[str, Word], characters: Storage, syllables: Any, sound: Any, technical: list[str]
) -> dict[str, Any]:
    """Return these tables as the corrector's file holds them."""
    uses = np.array([entry.uses for entry in words.values()])
    return {
        "lexicon": pack_strings(words),
        "lexicon.cost": np.rint(-COST_STEPS * np.log10(uses / uses.sum())).astype(np.uint8),
        "lexicon.class": bytes(_class(entry.tag) for entry in words.values()),
        "traits": _traits(words, characters, technical),
        "syllables": syllables.reshape(-1),
        **_homophones(words, characters, syllables, sound),
        **_idioms(data, words, characters.index),
    }
