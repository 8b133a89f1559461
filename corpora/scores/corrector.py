"""Score the linter on real typos from documentation: python -m corpora.scores.corrector DATA."""

import json
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import Any

import click
import Levenshtein

import zhlm
from corpora.corrector.typos import KINDS, kind_of
from zhlm.correction.zh.slips import differences
from zhlm.evaluation.documents import Planted, plant, score_files, score_planted
from zhlm.io.files import read_lines
from zhlm.io.pairs import read_pairs
from zhlm.io.table import format_table


def planted(data: Path) -> tuple[list[Planted], set[str]]:
    """Return the planted documents, and the edited sentences after each edit that is labelled right or arguable."""
    edited, accepted = list(read_lines(data / "correction/edited.test.txt", "utf-8")), set()
    for row in list(read_lines(data / "correction/edited.test.labels.tsv", "utf-8"))[1:]:
        line, column, written, edit, label = row.split("\t")
        text, at = edited[int(line) - 1], int(column) - 1
        accepted.update([text[:at] + edit + text[at + len(written) :]] * (label != "wrong"))
    return list(plant(read_pairs(data / "correction/commits.test.tsv"), edited)), accepted


def files(data: Path) -> list[dict[str, Any]]:
    """Return the whole files, each with the fixes that were made to it."""
    return list(map(json.loads, read_lines(data / "correction/files.test.jsonl.xz", "utf-8")))


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--neural", is_flag=True, help="With the second opinion.")
def main(data: Path, neural: bool) -> None:
    """Print the figures for planted typos, by their kind, and for whole files."""
    corrector = zhlm.Corrector(second_opinion="google-bert/bert-base-chinese" if neural else None, cache=True)
    check = cache(lambda text: zhlm.check(text, corrector=corrector))
    (documents, accepted), kinds = planted(data), defaultdict[str, list[Planted]](list)
    for document in documents:
        source = document.text[document.start :]
        errors = list(differences(source, document.target, Levenshtein.opcodes))
        kinds[kind_of(source, *errors[0]) if len(errors) == 1 else "several"].append(document)
    rows = []
    for kind, own in [*((kind, kinds[kind]) for kind in (*KINDS, "several") if kind in kinds), ("all", documents)]:
        score = score_planted(own, check, accepted)
        alone = 100 * sum(corrector(text[start:]).text == target for text, start, target in own) / len(own)
        rows.append([kind, len(own), f"{score.fixed:.1f}", f"{alone:.1f}"])
    click.echo(format_table(["kind", "typos", "fixed in a document, %", "as a sentence, %"], rows))
    whole = score_files(files(data), lambda text: zhlm.check(text, format="markdown", corrector=corrector))
    for title, figures in (("Planted", score), ("Whole files", whole)):
        click.echo(f"{title}: " + ", ".join(f"{name} {value:.2f}" for name, value in figures._asdict().items()))


if __name__ == "__main__":
    main()
