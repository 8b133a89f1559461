"""Scores on gold files of words."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import zhlm
from zhlm.cli.commands.eval.rows import Row, row_of
from zhlm.evaluation import peers, segmenters
from zhlm.evaluation.halves import halves as split_in_halves
from zhlm.io.segmented import read_segmented
from zhlm.io.table import format_table


def score_segmenters(
    path: str, encoding: str | None, models: Sequence[str | None], halves: bool, show: int, notes: list[str]
) -> Iterator[Row]:
    gold, cuts = list(read_segmented(path, encoding)), dict[str, peers.Cut]()
    own = {f" {model}" if model else "": zhlm.Segmenter(model) for model in models}
    cuts["fmm"] = zhlm.Segmenter(models[0], method="fmm")
    cuts |= {f"dp{name}": segmenter for name, segmenter in own.items()}
    if halves:
        first, gold = split_in_halves(gold, "".join)
        if not first:
            raise ValueError(f"{path}: --halves needs at least two sentences that differ.")
        cuts |= {f"dp{name}, adapted": segmenter.adapt(first) for name, segmenter in own.items()}
    if jieba := peers.jieba():
        cuts["jieba"] = jieba
    elif (missing := "jieba is left out: install zhlm's 'eval' extra.") not in notes:
        notes.append(missing)
    results = segmenters.compare(gold, cuts, next(iter(own.values())))
    if rows := list(islice(segmenters.disagreements(gold, results), show)):
        notes.append(f"First disagreements in {Path(path).name}\n{format_table(['sentence', 'gold', *cuts], rows)}")
    for name, r in results.items():
        yield row_of(path, name, r.score, r.characters_per_second, **{"unknown recall": r.score.unknown_recall})
