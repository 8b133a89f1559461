"""The running text that the corrector's language models read. It shares no sentence with the pairs or a test."""

import re
from collections.abc import Iterable, Iterator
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
_NOT_HAN = re.compile("[^\u3400-\u9fff]+")
_SHINGLE, _STRIDE = 12, 3  # so 14 Han characters in a row are always noticed


def _shingles(symbols: str, stride: int = 1) -> list[str]:
    han = _NOT_HAN.sub("", symbols)
    return [han[i : i + _SHINGLE] for i in range(0, len(han) - _SHINGLE + 1, stride)]


def _fresh(lines: Iterable[tuple[str, str]], barred: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Yield the lines as symbols, less sentences that overlap a barred text, and long ones that came before."""
    taken = {shingle for line in barred for shingle in _shingles(scanner().symbols(line))}
    seen = set()
    for source, line in lines:
        kept = []
        for sentence in SENTENCE.findall(scanner().symbols(line)):
            key = blake2b(sentence.encode(), digest_size=8).digest()
            if (key not in seen or len(sentence) < 6) and taken.isdisjoint(_shingles(sentence, _STRIDE)):
                seen.add(key)
                kept.append(sentence)
        if kept:
            yield source, "".join(kept)


def paragraphs(data: Path, real: Iterable[Pair]) -> Groups:
    """Return each group's paragraphs as symbols. They share no sentence with the pairs or a test."""
    tests = (line for pattern in TESTS for path in sorted(data.glob(pattern)) for line in read_lines(path, "utf-8"))
    barred = chain(tests, (side for pair in real for side in pair[:2]))
    corpus = ((source, line.replace(" ", "")) for source, line in text.lines(data))
    group_of = {source: group for group, sources in GROUPS.items() for source in sources.split()}
    groups: Groups = {group: [] for group in [*GROUPS, "other"]}
    for source, line in _fresh(chain((("prose", line) for _, line in text.prose(data)), corpus), barred):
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
