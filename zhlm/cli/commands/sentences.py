"""zhlm sentences"""

from collections.abc import Iterator
from itertools import accumulate, pairwise

import click

from zhlm.cli import answering, common
from zhlm.segmentation.sentences import sentences


@click.command("sentences")
@common.options(common.inputs, common.field)
@click.option("--max-length", type=click.IntRange(1), metavar="N", help="Cut longer sentences at weaker breaks.")
@common.options(common.as_json, common.output, common.version)
def command(
    files: tuple[str, ...],
    texts: tuple[str, ...],
    encoding: str | None,
    field: str | None,
    max_length: int | None,
    as_json: bool,
    output: str | None,
) -> None:
    """Cut text into sentences, and write one on each line.

    \b
    zhlm sentences --text 他说：“走吧。”我没有回答。
    zhlm sentences book.txt --max-length 100 -o book.sentences.txt
    zhlm sentences posts.jsonl --field text --json
    """

    def work(lines: list[str]) -> Iterator[answering.Answer]:
        for line in lines:
            found = sentences(line if as_json else line.strip(), max_length=max_length)
            if as_json:
                yield {"sentences": found, "spans": list(pairwise(accumulate(map(len, found), initial=0)))}
            else:
                yield "\n".join(filter(None, map(str.strip, found)))

    answering.answer(work, files, texts, encoding, field, output)
