"""zhlm bench --only segment"""

from collections.abc import Iterator, Sequence
from pathlib import Path

import zhlm
from zhlm.evaluation import peers
from zhlm.evaluation.samples import ABSENT, FIRST, RATE, characters, rates, written
from zhlm.evaluation.timing import Row, each, fastest, python

_MILLION = "import sys, {0}\nfor line in open(sys.argv[1], encoding='utf-8'): {0}.{1}(line)"


def run(lines: Sequence[str], folder: Path) -> Iterator[Row]:
    """Speed, start-up and memory beside rjieba and jieba."""
    million, rjieba, segmenter = characters(lines, 1_000_000), peers.rjieba(), zhlm.Segmenter()
    ours, rust, plain = rates(million, *(each(cut, million) for cut in (zhlm.segment, rjieba, peers.jieba())))
    yield Row("segment, a line at a time", RATE, ours, "rjieba", rust)
    yield Row("segment, a line at a time", RATE, ours, "jieba", plain)
    ours, rust = rates(million, each(zhlm.Segmenter(grain="coarse"), million), each(rjieba, million))
    yield Row("coarse grain, a line at a time", RATE, ours, "rjieba", rust)
    two, one = rates(million, lambda: segmenter.batch(million, 2), lambda: segmenter.batch(million, 1), repeats=9)
    yield Row("batch, two threads", RATE, two, "one thread", one)
    calls = [("zhlm", "segment"), ("rjieba", "cut")][: 1 + bool(rjieba)]
    first = [*(python(FIRST.format(*call), repeats=9) for call in calls), ABSENT]
    yield Row("new process to first sentence", "s", first[0][0], "rjieba", first[1][0])
    path = written(folder / "million.txt", million)
    after = [*(python(_MILLION.format(*call), path) for call in calls), ABSENT]
    yield Row("peak memory over 1M characters", "MB", after[0][1], "rjieba", after[1][1])
    words = [chr(0x4E00 + i % 5000) + chr(0x4E00 + i // 5000) + "词语" for i in range(100_000)]
    jieba = peers.installed("jieba")
    theirs = jieba.Tokenizer() if jieba else None
    add = each(lambda word: theirs.add_word(word, 3), words) if theirs else None
    ours, plain = fastest(lambda: zhlm.Segmenter(words=words), add, repeats=3)
    yield Row("add 100,000 words", "s", ours, "jieba", plain)
