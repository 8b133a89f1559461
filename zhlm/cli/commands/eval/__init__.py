"""zhlm eval"""

from pathlib import Path
from typing import Any

import click

import zhlm
from zhlm.cli import common, correcting, messages
from zhlm.cli.commands.eval.correction import calibration, score_correctors
from zhlm.cli.commands.eval.rows import Row, table_of
from zhlm.cli.commands.eval.segmentation import score_segmenters
from zhlm.cli.commands.eval.tagging import score_taggers
from zhlm.evaluation import correctors
from zhlm.io.pairs import holds_pairs, read_pairs
from zhlm.io.records import to_json
from zhlm.io.table import printable_lines
from zhlm.io.tagged import holds_tags


def _task_of(path: str, encoding: str | None) -> str:
    return "tag" if holds_tags(path, encoding) else "correct" if holds_pairs(path, encoding) else "segment"


@click.command("eval")
@click.argument("files", nargs=-1, required=True)
@click.option(
    "--model",
    "models",
    multiple=True,
    metavar="FILE",
    help="A model to score; repeat to compare. Default: the bundled one.",
)
@click.option("--task", type=click.Choice(["segment", "tag", "correct"]), help="Default: what each file holds.")
@click.option("--show", type=click.IntRange(0), metavar="N", help="Disagreements to list. Default: 10 for one file.")
@click.option("--halves", is_flag=True, help="Adapt on each file's first half, and score on its second.")
@click.option("--curve", is_flag=True, help="For pairs: scores by threshold, and the reliability of confidence.")
@common.options(
    correcting.basic, correcting.second_opinion, common.encoding, common.columns, common.as_json, common.version
)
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
    columns: str | None,
    as_json: bool,
) -> None:
    """Score segmenters and taggers on gold files, and correctors on files of pairs.

    A gold file has a sentence a line, with spaces between the words; for a tagger each word is word/tag. A file of
    pairs has the text as written, a tab, and the text as it should be.

    \b
    zhlm eval gold.txt
    zhlm eval tagged.txt
    zhlm eval pairs.tsv --curve
    zhlm eval gold.txt --model small.zhlm --model large.arpa
    """
    chosen, shown = models or [None], 10 * (len(files) == 1) if show is None else show

    def systems(least: float | None) -> dict[str, zhlm.Corrector]:
        given: dict[str, Any] = {"language": language or "zh", "channel": channel, "second_opinion": second_opinion}
        return {model or "zhlm": zhlm.Corrector(model, threshold=least, **given) for model in chosen}

    tables: dict[str, list[Row]] = {}
    notes: list[str] = []
    for path in messages.progress(files, "files"):
        if not (task or columns) and not Path(path).is_file() and (path == "-" or Path(path).is_fifo()):
            raise ValueError(f"{path}: a pipe can be read only once, so say what it holds with --task.")
        if (kind := task or ("correct" if columns else _task_of(path, encoding))) == "correct":
            pairs = list(read_pairs(path, encoding, columns))
            rows = list(score_correctors(path, pairs, systems(threshold), halves, shown, notes))
            for corrector in systems(correctors.THRESHOLDS[0]).values() if curve else ():
                notes += calibration(pairs, corrector)
        else:
            score = score_taggers if kind == "tag" else score_segmenters
            rows = list(score(path, encoding, chosen, halves, shown, notes))
        tables.setdefault(kind, []).extend(rows)
    if as_json:
        print("\n".join(to_json(row) for rows in tables.values() for row in rows))
    else:
        print(printable_lines("\n\n".join([*map(table_of, tables.values()), *notes])))
