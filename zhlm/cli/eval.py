"""zhlm eval"""

import json
import time
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import islice, pairwise
from pathlib import Path
from statistics import mean
from typing import Any

import click

import zhlm
from zhlm.cli import common
from zhlm.evaluation import correctors, peers, segmenters
from zhlm.evaluation.metrics import Hits, score_sentences
from zhlm.io.files import read_lines
from zhlm.io.pairs import fields_of, read_pairs
from zhlm.io.segmented import read_segmented
from zhlm.io.table import format_table

Row = dict[str, Any]


def _holds_pairs(path: str, encoding: str | None) -> bool:
    """Return whether most of the first rows hold two versions of one text. Neighbouring words are seldom so alike."""
    rows = list(islice(filter(None, (line.strip(" \t,;") for line in read_lines(path, encoding))), 30))

    def has_twins(row: str) -> bool:
        fields = fields_of(row)
        return len(fields) < 5 and any(
            SequenceMatcher(None, a[:200], b[:200]).ratio() >= 0.5 for a, b in pairwise(fields)
        )

    return 2 * sum(map(has_twins, rows)) >= len(rows) > 0


def _row(path: str, name: str, score: Hits, rate: float, **more: float) -> Row:
    figures = {"precision": score.precision, "recall": score.recall, "F1": score.f1, **more}
    return {"file": Path(path).name, "system": name, **figures, "chars/s": round(rate)}


def _segmentation(
    path: str, encoding: str | None, models: Sequence[str | None], halves: bool, show: int, notes: list[str]
) -> Iterator[Row]:
    gold, cuts = list(read_segmented(path, encoding)), dict[str, peers.Cut]()
    own = {f" {model}" if model else "": zhlm.Segmenter(model) for model in models}
    cuts["fmm"] = zhlm.Segmenter(models[0], method="fmm")
    cuts |= {f"dp{name}": segmenter for name, segmenter in own.items()}
    if halves:
        first, gold = gold[: len(gold) // 2], gold[len(gold) // 2 :]
        cuts |= {f"dp{name}, adapted": segmenter.adapt(first) for name, segmenter in own.items()}
    if jieba := peers.jieba():
        cuts["jieba"] = jieba
    elif (missing := "jieba is left out: install zhlm's 'eval' extra.") not in notes:
        notes.append(missing)
    results = segmenters.compare(gold, cuts, next(iter(own.values())))
    if rows := list(islice(segmenters.disagreements(gold, results), show)):
        notes.append(f"First disagreements in {Path(path).name}\n{format_table(['sentence', 'gold', *cuts], rows)}")
    for name, r in results.items():
        yield _row(path, name, r.score, r.characters_per_second, **{"unknown recall": r.score.unknown_recall})


def _correction(
    path: str, encoding: str | None, systems: dict[str, zhlm.Corrector], halves: bool, show: int, notes: list[str]
) -> Iterator[Row]:
    if not (pairs := list(read_pairs(path, encoding))):
        raise ValueError(f"{path}: there are no pairs.")
    if halves:
        first, pairs = pairs[: len(pairs) // 2], pairs[len(pairs) // 2 :]
        systems = systems | {f"{name}, adapted": corrector.adapt(pairs=first) for name, corrector in systems.items()}
    for name, corrector in systems.items():
        start = time.perf_counter()
        outputs = [corrector(source).text for source, _ in common.progress(pairs, "pairs")]
        rate = sum(len(source) for source, _ in pairs) / (time.perf_counter() - start)
        misses = ([*pair, output] for pair, output in zip(pairs, outputs, strict=True) if output != pair[1])
        if rows := [
            row for miss in islice(misses, show) for row in zip(("written", "wanted", "given"), miss, strict=True)
        ]:
            notes.append(f"First misses of {name} in {Path(path).name}\n{format_table(['', ''], rows).strip()}")
        score = score_sentences(pairs, outputs)
        yield _row(path, name, score, rate, **{"false alarms": score.false_alarms})


def _calibration(pairs: list[tuple[str, str]], corrector: zhlm.Corrector) -> Iterator[str]:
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


def _table(rows: list[Row]) -> str:
    if len({row["file"] for row in rows}) > 1:
        for name in dict.fromkeys(row["system"] for row in rows):
            own = [row for row in rows if row["system"] == name]
            means = {key: type(value)(mean(row[key] for row in own)) for key, value in list(own[0].items())[2:]}
            rows = [*rows, {"file": "mean", "system": name, **means}]
    formats = {float: "{:.2f}", int: "{:,}", str: "{}"}
    return format_table(list(rows[0]), [[formats[type(cell)].format(cell) for cell in row.values()] for row in rows])


@click.command("eval")
@click.argument("files", nargs=-1, required=True)
@click.option(
    "--model",
    "models",
    multiple=True,
    metavar="FILE",
    help="A model to score; repeat to compare. Default: the bundled one.",
)
@click.option("--task", type=click.Choice(["segment", "correct"]), help="Default: what each file holds.")
@click.option("--show", type=click.IntRange(0), metavar="N", help="Disagreements to list. Default: 10 for one file.")
@click.option("--halves", is_flag=True, help="Adapt on each file's first half, and score on its second.")
@click.option("--curve", is_flag=True, help="For pairs: scores by threshold, and the reliability of confidence.")
@common.options(common.correcting, common.second_opinion, common.encoding, common.as_json, common.version)
def command(
    files: tuple[str, ...],
    models: tuple[str, ...],
    task: str | None,
    show: int | None,
    halves: bool,
    curve: bool,
    language: str | None,
    threshold: float | None,
    channel: str | None,
    second_opinion: str | None,
    encoding: str | None,
    as_json: bool,
) -> None:
    """Score segmenters on gold files, and correctors on files of pairs.

    A gold file has a sentence a line, with spaces between the words. A file of pairs has the text as written, a tab,
    and the text as it should be.

    \b
    zhlm eval gold.txt
    zhlm eval pairs.tsv --curve
    zhlm eval gold.txt --model small.zhlm --model large.arpa
    """
    chosen, shown = models or [None], 10 * (len(files) == 1) if show is None else show

    def systems(least: float | None) -> dict[str, zhlm.Corrector]:
        given: dict[str, Any] = {"language": language or "zh", "channel": channel, "second_opinion": second_opinion}
        return {model or "zhlm": zhlm.Corrector(model, threshold=least, **given) for model in chosen}

    tables: dict[bool, list[Row]] = {}
    notes: list[str] = []
    for path in common.progress(files, "files"):
        if not task and not Path(path).is_file() and (path == "-" or Path(path).is_fifo()):
            raise ValueError(f"{path}: a pipe can be read only once, so say what it holds with --task.")
        if is_pairs := task == "correct" or (not task and _holds_pairs(path, encoding)):
            rows = _correction(path, encoding, systems(threshold), halves, shown, notes)
        else:
            rows = _segmentation(path, encoding, chosen, halves, shown, notes)
        tables.setdefault(is_pairs, []).extend(rows)
        for corrector in systems(correctors.THRESHOLDS[0]).values() if is_pairs and curve else ():
            notes += _calibration(list(read_pairs(path, encoding)), corrector)
    if as_json:
        print("\n".join(json.dumps(row, ensure_ascii=False) for rows in tables.values() for row in rows))
    else:
        print("\n\n".join([*map(_table, tables.values()), *notes]))
