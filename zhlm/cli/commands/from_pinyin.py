"""zhlm from-pinyin"""

from collections.abc import Iterator
from dataclasses import asdict

import click

from zhlm.cli import answering, common
from zhlm.pinyin.decoding import MAX_READINGS, from_pinyin


@click.command("from-pinyin")
@common.options(common.inputs, common.field)
@click.option(
    "-n",
    "--nbest",
    "n",
    type=click.IntRange(1, MAX_READINGS),
    default=1,
    metavar="N",
    help="Sentences for each line. Default: 1.",
)
@click.option("--fuzzy", is_flag=True, help="Do not tell z from zh, c from ch, s from sh, n from ng, or l from n.")
@click.option("--words", multiple=True, metavar="FILE", help="A list of words to prefer.")
@common.options(common.as_json, common.output, common.version)
def command(
    files: tuple[str, ...],
    texts: tuple[str, ...],
    encoding: str | None,
    field: str | None,
    n: int,
    fuzzy: bool,
    words: tuple[str, ...],
    as_json: bool,
    output: str | None,
) -> None:
    """Turn pinyin into Chinese text, a line for each line read.

    Several sentences are separated by tabs, best first. --json gives their scores too.

    \b
    zhlm from-pinyin --text "jin tian tian qi hen hao"
    zhlm from-pinyin --text shishi -n 5 --json
    zhlm from-pinyin notes.txt --fuzzy --words names.txt
    """
    preferred = tuple(common.words_in(words, encoding))

    def work(lines: list[str]) -> Iterator[answering.Answer]:
        for line in lines:
            found = from_pinyin(line, n, fuzzy=fuzzy, words=preferred)
            yield {"readings": list(map(asdict, found))} if as_json else "\t".join(reading.text for reading in found)

    answering.answer(work, files, texts, encoding, field, output)
