"""zhlm segment"""

from collections.abc import Iterator
from itertools import groupby

import click

from zhlm.cli import answering, common
from zhlm.segmentation.segmenter import GRAINS, METHODS, Segmenter
from zhlm.segmentation.subwords import with_subwords


@click.command("segment")
@common.options(common.inputs, common.field)
@common.model("A segmenter, or a language model of words.")
@click.option("--words", multiple=True, metavar="FILE", help="A list of user words, or a jieba dictionary.")
@click.option("--method", type=click.Choice(METHODS), default="dp", help="Default: dp.")
@click.option("--grain", type=click.Choice(GRAINS), help="Coarse keeps names and terms whole. Default: fine.")
@click.option("--search", is_flag=True, help="Add the words inside words, for an index.")
@click.option("--separator", type=common.text, default=" ", help="Between words. Default: a space.")
@common.options(common.as_json, common.threads, common.output_in_place("as_json", "search"), common.version)
def command(
    files: tuple[str, ...],
    texts: tuple[str, ...],
    encoding: str | None,
    field: str | None,
    model: str | None,
    words: tuple[str, ...],
    method: str,
    grain: str | None,
    search: bool,
    separator: str,
    as_json: bool,
    threads: int,
    output: str | None,
) -> None:
    """Cut text into words, a line for each line read.

    \b
    zhlm segment --text 今天学习比较枯燥
    zhlm segment book.txt --words names.txt -o book.words.txt
    cat book.txt | zhlm segment --json
    zhlm segment posts.jsonl --field text
    """
    segmenter = Segmenter(model, method=method, grain=grain)
    for path in words:
        segmenter.load_words(path, encoding)

    def joined(tokens: list[str]) -> str:
        return separator.join([token for token in tokens if not token.isspace()])

    def work(lines: list[str]) -> Iterator[answering.Answer]:
        for line, tokens in zip(lines, segmenter.batch(lines, threads), strict=True):
            if search or as_json:
                end = 0
                spans = [(end, end := end + len(token)) for token in tokens]
                if search:
                    spans = with_subwords(segmenter.engine, line, spans)
                    tokens = [line[start:stop] for start, stop in spans]
            if as_json:
                yield {"tokens": tokens, "spans": spans}
            elif "\n" in line:  # a field keeps its lines
                runs = groupby(tokens, lambda token: "\n" in token)
                yield "".join("\n" * "".join(run).count("\n") or joined(run) for run in (list(run) for _, run in runs))
            else:
                yield joined(tokens)

    answering.answer(work, files, texts, encoding, field, output, threads)
