"""The running text that the corrector's language models read. It shares no sentence with the pairs or a test."""

import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from hashlib import blake2b
from itertools import chain
from pathlib import Path

from corpora import text
from corpora.corrector import repositories
from corpora.corrector.pairs import Pair
from zhlm.io.files import read_lines
from zhlm.text.characters import scanner

Groups = dict[str, list[str]]  # paragraphs, as symbols

# Each group of sources gets a character model and a weight of its own; the sources not named are "other".
GROUPS = {
    "everyday": "campus_life common_voice complexbench gov_reports provincial_reports recipes tatoeba voa",
    "reference": "cmrc cpp drcd questions wikipedia wikipedia_more",
    "technical": "javaguide lctt prose",
}
TESTS = ("pinyin/*.test.*", "correction/sighan_traditional.test.tsv")  # some of their sentences are in the corpus
SENTENCE = re.compile("[^。！？]+[。！？]*”?")
_PROSE = {"technical.txt.xz": 3, "technical2.txt.xz": 3, "everyday.txt.xz": 2}  # beside a source of the corpus
_NOT_HAN = re.compile("[^\u3400-\u9fff]+")
_SHINGLE, _STRIDE = 12, 3  # so 14 Han characters in a row are always noticed


def _shingles(symbols: str, stride: int = 1) -> list[str]:
    han = _NOT_HAN.sub("", symbols)
    return [han[i : i + _SHINGLE] for i in range(0, len(han) - _SHINGLE + 1, stride)]


def _overlap(barred: Iterable[str]) -> Callable[[str], bool]:
    """Return what tells whether a sentence of symbols overlaps a barred text."""
    taken = {shingle for line in barred for shingle in _shingles(scanner().symbols(line))}
    return lambda sentence: not taken.isdisjoint(_shingles(sentence, _STRIDE))


def _fresh(lines: Iterable[tuple[str, str]], barred: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Yield the lines as symbols, less sentences that overlap a barred text, and long ones that came before."""
    overlaps, seen = _overlap(barred), set()
    for source, line in lines:
        kept = []
        for sentence in SENTENCE.findall(scanner().symbols(line)):
            key = blake2b(sentence.encode(), digest_size=8).digest()
            if (key not in seen or len(sentence) < 6) and not overlaps(sentence):
                seen.add(key)
                kept.append(sentence)
        if kept:
            yield source, "".join(kept)


def _barred(data: Path, real: Iterable[Pair]) -> Iterator[str]:
    tests = (line for pattern in TESTS for path in sorted(data.glob(pattern)) for line in read_lines(path, "utf-8"))
    return chain(tests, (side for pair in real for side in pair[:2]))


def paragraphs(data: Path, real: Iterable[Pair]) -> Groups:
    """Return each group's paragraphs as symbols. They share no sentence with the pairs or a test."""
    corpus = ((source, line.replace(" ", "")) for source, line in text.lines(data))
    group_of = {source: group for group, sources in GROUPS.items() for source in sources.split()}
    groups: Groups = {group: [] for group in [*GROUPS, "other"]}
    for source, line in _fresh(chain((("prose", line) for _, line in text.prose(data)), corpus), _barred(data, real)):
        groups[group_of.get(source, "other")].append(line)
    return groups


def with_more_prose(data: Path, groups: Groups, real: Iterable[Pair]) -> Groups:
    """Return the groups with the further prose that the context network reads. More counts do not help n-grams."""
    held_out, barred = repositories.held_out(data), [side for pair in real for side in pair[:2]]
    more = {
        group: _fresh((line for line in text.by_repository(data, file) if line[0] not in held_out), barred)
        for group, file in repositories.MORE_PROSE.items()
    }
    return {group: [*lines, *(line for _, line in more.get(group, ()))] for group, lines in groups.items()}


def sentences(data: Path, real: Iterable[Pair], size: int) -> list[str]:
    """Return sentences as they are written, `size` characters in all. Each source gives by the root of its length."""
    held_out, lines = repositories.held_out(data), defaultdict[str, list[str]](list)
    for source, line in text.lines(data):
        lines[source].append(line.replace(" ", ""))
    for file in _PROSE:
        lines[file] = [line for name, line in text.by_repository(data, file) if name not in held_out]
    shares = {source: sum(map(len, own)) ** 0.5 * _PROSE.get(source, 1) for source, own in lines.items()}
    overlaps, chance, found = _overlap(_barred(data, real)), random.Random(0), dict[str, None]()
    for source, own in lines.items():
        room = size * shares[source] / sum(shares.values())
        for line in chance.sample(own, len(own)):
            if room < 0:
                break
            sentence = chance.choice(SENTENCE.findall(line) or [""])
            if (
                len(_NOT_HAN.sub("", sentence)) > 7
                and len(sentence) < 100
                and not overlaps(scanner().symbols(sentence))
            ):
                found[sentence], room = None, room - len(sentence)
    return chance.sample(list(found), len(found))
