"""zhlm bench --only keywords"""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import zhlm
from zhlm.compat.jieba import analyse
from zhlm.evaluation import peers
from zhlm.evaluation.samples import RATE, characters, rates
from zhlm.evaluation.timing import Row, each

_DOCUMENT = 250  # characters at least, as in a paper's abstract


def run(lines: Sequence[str], folder: Path) -> Iterator[Row]:
    """Speed of finding the ten best keywords beside jieba.analyse."""
    texts = [""]
    for line in characters(lines, 200_000):
        texts[-1:] = [f"{texts[-1]}{line}\n"] if len(texts[-1]) < _DOCUMENT else [texts[-1], f"{line}\n"]
    jieba = peers.installed("jieba.analyse") if peers.jieba() else None
    for method, name, sample in (("tfidf", "extract_tags", texts), ("textrank", "textrank", texts[::4])):
        theirs = partial(getattr(jieba, name), topK=10) if jieba else None
        finders = partial(zhlm.keywords, method=method), partial(getattr(analyse, name), topK=10), theirs
        ours, compatible, plain = rates(sample, *(each(find, sample) for find in finders), repeats=3)
        yield Row(f"keywords by {method}", RATE, ours, name, plain)
        yield Row(f"{name} through zhlm.compat", RATE, compatible, name, plain)
