"""What the corrector learns from: running text, real pairs, and correct text that its models never see."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from corpora import text
from zhlm.io.files import read_lines
from zhlm.io.pairs import read_pairs
from zhlm.text.characters import scanner

FOLDS = 5
GENERAL_PAIRS = ("cscd_ns.dev.tsv", "nlpcc2023.dev.tsv")
TECHNICAL_PAIRS = "commits.train.tsv"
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


class Pair(NamedTuple):
    """A sentence as written and as it should be."""

    source: str
    target: str
    fold: int
    repository: str = ""  # of a technical pair


def pairs(data: Path) -> list[Pair]:
    """Return the real pairs. A repository lies in one fold, and so does a sentence that recurs."""
    folder = data / "correction"
    general = [pair for name in GENERAL_PAIRS for pair in read_pairs(folder / name, "utf-8")]
    first = {target: i for i, (_, target) in reversed(list(enumerate(general)))}
    origins = [row["repository"] for row in text.sources(folder, TECHNICAL_PAIRS) for _ in range(int(row["lines"]))]
    sizes, fold_of = [0] * FOLDS, {}
    for repository, size in Counter(origins).most_common():
        fold_of[repository] = sizes.index(min(sizes))
        sizes[fold_of[repository]] += size
    technical = zip(read_pairs(folder / TECHNICAL_PAIRS, "utf-8"), origins, strict=True)
    return [
        *(Pair(source, target, first[target] % FOLDS) for source, target in general),
        *(Pair(source, target, fold_of[repository], repository) for (source, target), repository in technical),
    ]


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


def paragraphs(data: Path, real: Iterable[Pair]) -> dict[str, list[str]]:
    """Return each group's paragraphs as symbols. They share no sentence with the pairs or a test."""
    tests = (line for pattern in TESTS for path in sorted(data.glob(pattern)) for line in read_lines(path, "utf-8"))
    barred = chain(tests, (side for pair in real for side in pair[:2]))
    corpus = ((source, line.replace(" ", "")) for source, line in text.lines(data))
    group_of = {source: group for group, sources in GROUPS.items() for source in sources.split()}
    groups: dict[str, list[str]] = {group: [] for group in [*GROUPS, "other"]}
    for source, line in _fresh(chain((("prose", line) for _, line in text.prose(data)), corpus), barred):
        groups[group_of.get(source, "other")].append(line)
    return groups


def held_out_sentences(data: Path) -> list[str]:
    """Return the sentences of the corpus that are kept out of training, and those of abstracts from many fields."""
    lines = [line.replace(" ", "") for _, line in text.lines(data, held_out=True)]
    lines += (json.loads(paper)["text"] for paper in read_lines(data / "keywords/csl.dev.jsonl", "utf-8"))
    return [sentence for line in lines for sentence in SENTENCE.findall(line) if len(sentence) > 5]


def held_out_prose(data: Path) -> dict[str, list[str]]:
    """Return the distinct paragraphs of each held-out repository, in order."""
    found: dict[str, dict[str, None]] = {}
    for repository, line in text.prose(data, held_out=True):
        found.setdefault(repository, {})[line] = None
    return {repository: list(lines) for repository, lines in found.items()}
