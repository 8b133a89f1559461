"""zhlm bench --only lm"""

import os
import shutil
import sys
from collections.abc import Iterator, Sequence
from itertools import takewhile
from pathlib import Path

import zhlm
from zhlm.evaluation import peers
from zhlm.evaluation.samples import ABSENT, RATE, characters, rates, written
from zhlm.evaluation.timing import Row, each, fastest, process

MEMORY_BUDGET = "256M"


def _training(lines: Sequence[str], folder: Path) -> Iterator[Row]:
    """Both read the same file and write a model: zhlm its own format, and lmplz ARPA."""
    for part in (lines[::10], lines):
        path = written(folder / "characters.txt", [" ".join("".join(line.split())) for line in part])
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


def run(lines: Sequence[str], folder: Path) -> Iterator[Row]:
    """Training and scoring beside KenLM and NLTK."""
    yield from _training(lines, folder)
    sentences = zhlm.tokenize(takewhile(bool, characters(lines, min(sum(map(len, lines)), 3_000_000))), "segment")
    train, test = (
        [s for i, s in enumerate(sentences) if i % 5 != 1],
        list(map(" ".join, sentences[1::5] or sentences)),
    )
    model = zhlm.NgramModel.train(train, 3, token="word")
    model.to_arpa(folder / "3.arpa")
    theirs = kenlm.score if (kenlm := peers.kenlm(folder / "3.arpa")) else None
    single, batch, peer = rates(test, each(model.score, test), lambda: model.score_batch(test), each(theirs, test))
    yield Row("score, a sentence at a time", RATE, single, "kenlm", peer)
    yield Row("score, a batch", RATE, batch, "kenlm", peer)

    def fit() -> None:
        grams, words = peers.installed("nltk.lm.preprocessing").padded_everygram_pipeline(3, train)
        peers.installed("nltk.lm").KneserNeyInterpolated(3).fit(grams, words)

    ours = fastest(lambda: zhlm.NgramModel.train(train, 3), repeats=3)[0]
    yield Row(
        "train a word trigram", "s", ours, "nltk.lm", fastest(fit if peers.installed("nltk") else None, repeats=1)[0]
    )
