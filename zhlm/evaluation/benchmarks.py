"""The benchmarks of `zhlm bench`. Each takes lines of text and a folder for its files."""

import math
import os
import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, cycle, takewhile
from pathlib import Path

import zhlm
from zhlm.evaluation import peers
from zhlm.evaluation.timing import Row, each, fastest, process, python

ABSENT = (math.nan, math.nan)
RATE = "M chars/s"
MEMORY_BUDGET = "256M"
HARD = {
    "one character": "哈",
    "a@": "a@",
    "1.": "1.",
    "combining marks": "\u0301",
    "joined emoji": "👩\u200d",
    "no punctuation": "今天学习比较枯燥明天研究生命起源",
}
_FIRST = "import {0}; {0}.{1}('\\u84dd\\u7403\\u6bd4\\u8d5b')"
_MILLION = "import sys, {0}\nfor line in open(sys.argv[1], encoding='utf-8'): {0}.{1}(line)"
_HARD = "import sys, zhlm; zhlm.{}({!a} * int(sys.argv[1]))"


def _characters(lines: Sequence[str], count: int) -> list[str]:
    """Return lines with that many characters in all, starting over if there are too few."""
    sizes = takewhile(lambda total: total < count, accumulate(map(len, cycle(lines)), initial=0))
    return [line for line, _ in zip(cycle(lines), sizes)]


def _written(path: Path, lines: Sequence[str]) -> str:
    path.write_text("".join(f"{line}\n" for line in lines), "utf-8")
    return str(path)


def _rates(lines: Sequence[str], *jobs: Callable[[], object] | None, repeats: int = 5) -> list[float]:
    return [sum(map(len, lines)) / seconds / 1e6 for seconds in fastest(*jobs, repeats=repeats)]


def segment(lines: Sequence[str], folder: Path) -> Iterator[Row]:
    """Speed, start-up and memory beside rjieba and jieba."""
    million, rjieba, segmenter = _characters(lines, 1_000_000), peers.rjieba(), zhlm.Segmenter()
    ours, rust, plain = _rates(million, *(each(cut, million) for cut in (zhlm.segment, rjieba, peers.jieba())))
    yield Row("segment, a line at a time", RATE, ours, "rjieba", rust)
    yield Row("segment, a line at a time", RATE, ours, "jieba", plain)
    two, one = _rates(million, lambda: segmenter.batch(million, 2), lambda: segmenter.batch(million, 1), repeats=9)
    yield Row("batch, two threads", RATE, two, "one thread", one)
    calls = [("zhlm", "segment"), ("rjieba", "cut")][: 1 + bool(rjieba)]
    first = [*(python(_FIRST.format(*call), repeats=9) for call in calls), ABSENT]
    yield Row("new process to first sentence", "s", first[0][0], "rjieba", first[1][0])
    path = _written(folder / "million.txt", million)
    after = [*(python(_MILLION.format(*call), path) for call in calls), ABSENT]
    yield Row("peak memory over 1M characters", "MB", after[0][1], "rjieba", after[1][1])
    words = [chr(0x4E00 + i % 5000) + chr(0x4E00 + i // 5000) + "词语" for i in range(100_000)]
    jieba = peers.installed("jieba")
    theirs = jieba.Tokenizer() if jieba else None
    add = each(lambda word: theirs.add_word(word, 3), words) if theirs else None
    ours, plain = fastest(lambda: zhlm.Segmenter(words=words), add, repeats=3)
    yield Row("add 100,000 words", "s", ours, "jieba", plain)


def correct(lines: Sequence[str], folder: Path) -> Iterator[Row]:
    """Speed and start-up beside jieba's segmenting."""
    sample, jieba = _characters(lines, 300_000), peers.jieba()
    ours, theirs = _rates(sample, each(zhlm.correct, sample), each(jieba, sample))
    yield Row("correct, a line at a time", RATE, ours, "jieba.lcut", theirs)
    first, peer = python(_FIRST.format("zhlm", "correct"), repeats=5), ABSENT
    if jieba:
        peer = python(_FIRST.format("jieba", "lcut"), repeats=5)
    yield Row("new process to first correction", "s", first[0], "jieba.lcut", peer[0])
    yield Row("peak memory of that process", "MB", first[1], "jieba.lcut", peer[1])


def _training(lines: Sequence[str], folder: Path) -> Iterator[Row]:
    """Both read the same file and write a model: zhlm its own format, and lmplz ARPA."""
    for part in (lines[::10], lines):
        path = _written(folder / "characters.txt", [" ".join("".join(line.split())) for line in part])
        size = f"5-gram of {sum(len(''.join(line.split())) for line in part) / 1e6:.1f}M characters"
        train = [
            "train",
            "lm",
            path,
            "--token",
            "word",
            "--order",
            "5",
            "--memory",
            MEMORY_BUDGET,
            "--temp-dir",
            str(folder),
        ]
        ours, theirs = process([sys.executable, "-m", "zhlm", *train, "-o", str(folder / "5.zhlm")]), ABSENT
        if lmplz := shutil.which("lmplz"):
            flags = ["-o", "5", "-S", MEMORY_BUDGET, "-T", str(folder), "--discount_fallback"]
            theirs = process([lmplz, *flags, "--text", path, "--arpa", os.devnull])
        yield Row(f"{size}, time", "s", ours[0], "lmplz", theirs[0])
        yield Row(f"{size}, peak memory (budget {MEMORY_BUDGET})", "MB", ours[1], "lmplz", theirs[1])


def lm(lines: Sequence[str], folder: Path) -> Iterator[Row]:
    """Training and scoring beside KenLM and NLTK."""
    yield from _training(lines, folder)
    sentences = zhlm.tokenize(takewhile(bool, _characters(lines, min(sum(map(len, lines)), 3_000_000))), "segment")
    train, test = (
        [s for i, s in enumerate(sentences) if i % 5 != 1],
        list(map(" ".join, sentences[1::5] or sentences)),
    )
    model, kenlm = zhlm.NgramModel.train(train, 3, token="word"), peers.installed("kenlm")
    model.to_arpa(folder / "3.arpa")
    theirs = None
    if kenlm:
        config = kenlm.Config()
        config.show_progress, config.arpa_complain = False, kenlm.ARPALoadComplain.NONE
        theirs = kenlm.Model(str(folder / "3.arpa"), config).score
    single, batch, peer = _rates(test, each(model.score, test), lambda: model.score_batch(test), each(theirs, test))
    yield Row("score, a sentence at a time", RATE, single, "kenlm", peer)
    yield Row("score, a batch", RATE, batch, "kenlm", peer)

    def fit() -> None:
        grams, words = peers.installed("nltk.lm.preprocessing").padded_everygram_pipeline(3, train)
        peers.installed("nltk.lm").KneserNeyInterpolated(3).fit(grams, words)

    ours = fastest(lambda: zhlm.NgramModel.train(train, 3), repeats=3)[0]
    yield Row(
        "train a word trigram", "s", ours, "nltk.lm", fastest(fit if peers.installed("nltk") else None, repeats=1)[0]
    )


def hard(lines: Sequence[str], folder: Path) -> Iterator[Row]:
    """Time and memory on one line of 10M characters beside one of 1M: a ratio near 10 or under is linear."""
    for name in ("segment", "correct"):
        function = getattr(zhlm, name)
        function("")
        base = python(_HARD.format(name, ""), "0")[1]
        for label, piece in HARD.items():
            counts = [size // len(piece) for size in (10_000_000, 1_000_000)]
            large, small = (python(_HARD.format(name, piece), str(count)) for count in counts)
            times = [fastest(each(function, [piece * count]), repeats=1)[0] for count in counts]
            yield Row(f"{name}, {label}, time", "s", times[0], "a tenth", times[1])
            yield Row(
                f"{name}, {label}, added memory", "MB", max(large[1] - base, 1), "a tenth", max(small[1] - base, 1)
            )


SUITES = {suite.__name__: suite for suite in (segment, correct, lm, hard)}
