"""zhlm bench --only correct"""

from collections.abc import Iterator, Sequence
from pathlib import Path

import zhlm
from zhlm.evaluation import peers
from zhlm.evaluation.samples import ABSENT, FIRST, RATE, characters, rates
from zhlm.evaluation.timing import Row, each, python


def run(lines: Sequence[str], folder: Path) -> Iterator[Row]:
    """Speed and start-up beside jieba's segmenting."""
    sample, jieba = characters(lines, 300_000), peers.jieba()
    ours, theirs = rates(sample, each(zhlm.correct, sample), each(jieba, sample))
    yield Row("correct, a line at a time", RATE, ours, "jieba.lcut", theirs)
    first, peer = python(FIRST.format("zhlm", "correct"), repeats=5), ABSENT
    if jieba:
        peer = python(FIRST.format("jieba", "lcut"), repeats=5)
    yield Row("new process to first correction", "s", first[0], "jieba.lcut", peer[0])
    yield Row("peak memory of that process", "MB", first[1], "jieba.lcut", peer[1])
