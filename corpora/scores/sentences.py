"""Score zhlm.sentences on a treebank's sentences, run together: python -m corpora.scores.sentences FILE."""

import json
import re
from itertools import accumulate

import click

import zhlm
from zhlm.io.files import read_lines
from zhlm.io.table import format_table

PARAGRAPH = 5  # sentences


def _at_marks(text: str) -> list[str]:
    return re.split("(?<=[。！？!?])(?=.)", text)


@click.command()
@click.argument("file")
def main(file: str) -> None:
    """Print the share of cuts that are right, and of sentence ends that are found. FILE is JSON Lines with "text"."""
    gold = [json.loads(line)["text"].strip() for line in read_lines(file)]
    paragraphs, rows = [gold[i : i + PARAGRAPH] for i in range(0, len(gold), PARAGRAPH)], []
    for name, cut in (("zhlm.sentences", zhlm.sentences), ("after each 。！？", _at_marks)):
        ends = [[set(accumulate(map(len, one[:-1]))) for one in (own, cut("".join(own)))] for own in paragraphs]
        hits, true, made = (sum(map(len, sets)) for sets in zip(*((a & b, a, b) for a, b in ends), strict=True))
        rows.append([name, f"{100 * hits / made:.1f}", f"{100 * hits / true:.1f}"])
    click.echo(format_table(["cuts", "precision", "recall"], rows))


if __name__ == "__main__":
    main()
