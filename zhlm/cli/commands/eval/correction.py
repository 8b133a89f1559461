"""Scores on files of pairs."""

import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import zhlm
from zhlm.cli import messages
from zhlm.cli.commands.eval.rows import Row, row_of
from zhlm.evaluation import correctors
from zhlm.evaluation.halves import halves as split
from zhlm.evaluation.metrics import score_sentences
from zhlm.io.pairs import Pair
from zhlm.io.table import format_table


def score_correctors(
    path: str, pairs: list[Pair], systems: dict[str, zhlm.Corrector], halves: bool, show: int, notes: list[str]
) -> Iterator[Row]:
    if not pairs:
        raise ValueError(f"{path}: there are no pairs.")
    if halves:
        first, pairs = split(pairs, lambda pair: pair[1])
        systems = systems | {f"{name}, adapted": corrector.adapt(pairs=first) for name, corrector in systems.items()}
    for name, corrector in systems.items():
        start = time.perf_counter()
        outputs = [corrector(source).text for source, _ in messages.progress(pairs, "pairs")]
        rate = sum(len(source) for source, _ in pairs) / (time.perf_counter() - start)
        misses = ([*pair, output] for pair, output in zip(pairs, outputs, strict=True) if output != pair[1])
        if rows := [
            row for miss in islice(misses, show) for row in zip(("written", "wanted", "given"), miss, strict=True)
        ]:
            notes.append(f"First misses of {name} in {Path(path).name}\n{format_table(['', ''], rows).strip()}")
        score = score_sentences(pairs, outputs)
        yield row_of(path, name, score, rate, **{"false alarms": score.false_alarms})


def calibration(pairs: list[Pair], corrector: zhlm.Corrector) -> Iterator[str]:
    results = corrector.batch(source for source, _ in pairs)
    yield format_table(
        ["threshold", "precision", "recall", "F1", "false alarms"],
        [
            [t, *(f"{x:.1f}" for x in (s.precision, s.recall, s.f1, s.false_alarms))]
            for t, s in correctors.curve(pairs, results)
        ],
    )
    yield format_table(
        ["confidence", "edits", "right"],
        [[f"{a:.2f}-{b:.2f}", n, f"{right / n:.0%}"] for a, b, n, right in correctors.reliability(pairs, results)],
    )
