"""zhlm discover"""

import sys
from dataclasses import asdict
from itertools import chain

import click

import zhlm
from zhlm.cli import answering, common, writing
from zhlm.cli.training import Lines


@click.command("discover")
@common.options(common.inputs, common.field, common.model("The segmenter whose words are not new."))
@click.option("--words", multiple=True, metavar="FILE", help="A list of words that you already have.")
@click.option("-n", "--top", type=click.IntRange(1), help="Give only this many, the commonest.")
@common.options(common.as_json, common.corpus_output)
def command(
    files: tuple[str, ...],
    texts: tuple[str, ...],
    encoding: str | None,
    field: str | None,
    model: str | None,
    words: tuple[str, ...],
    top: int | None,
    as_json: bool,
    output: str | None,
) -> None:
    """Find the names and terms in raw text that the segmenter lacks, as a list that --words reads.

    \b
    zhlm discover novel.txt -o names.txt
    zhlm segment novel.txt --words names.txt
    """
    segmenter = zhlm.Segmenter(model)
    for path in words:
        segmenter.load_words(path, encoding)
    lines = chain(texts, Lines(files, encoding, field) if files or not texts else ())
    found = zhlm.discover_words(lines, segmenter=segmenter)[:top]
    with writing.writer(output) as out:
        out.writelines(answering.as_line(asdict(word) if as_json else f"{word.text} {word.count}") for word in found)
    if not found:
        print("No new words: a word must occur at least twice.", file=sys.stderr)
