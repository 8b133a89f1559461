"""zhlm bench --only tag"""

from collections.abc import Iterator, Sequence
from pathlib import Path

import zhlm
from zhlm.compat.jieba import posseg
from zhlm.evaluation import peers
from zhlm.evaluation.samples import ABSENT, FIRST, RATE, characters, rates
from zhlm.evaluation.timing import Row, each, python


def run(lines: Sequence[str], folder: Path) -> Iterator[Row]:
    """Speed and start-up of tagging beside jieba.posseg."""
    sample = characters(lines, 100_000)
    theirs = peers.installed("jieba.posseg").lcut if peers.jieba() else None
    ours, compatible, plain = rates(sample, *(each(tag, sample) for tag in (zhlm.tag, posseg.lcut, theirs)), repeats=3)
    yield Row("tag, a line at a time", RATE, ours, "jieba.posseg", plain)
    yield Row("the same through zhlm.compat", RATE, compatible, "jieba.posseg", plain)
    first = python(FIRST.format("zhlm", "tag"), repeats=3)
    peer = python(FIRST.format("jieba.posseg", "lcut"), repeats=3) if theirs else ABSENT
    yield Row("new process to first sentence", "s", first[0], "jieba.posseg", peer[0])
    yield Row("its peak memory", "MB", first[1], "jieba.posseg", peer[1])
