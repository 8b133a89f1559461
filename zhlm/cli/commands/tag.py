"""zhlm tag"""

from collections.abc import Iterator

import click

from zhlm.cli import answering, common
from zhlm.segmentation.segmenter import GRAINS, Segmenter


@click.command("tag")
@common.inputs
@common.model("A segmenter, or one with a tagger from 'zhlm train tagger'.")
@click.option("--words", multiple=True, metavar="FILE", help="User words, perhaps with tags: a jieba dictionary.")
@click.option("--grain", type=click.Choice(GRAINS), help="Coarse keeps compounds whole. Default: fine.")
@common.options(common.field, common.as_json, common.output, common.version)
def command(
    files: tuple[str, ...],
    texts: tuple[str, ...],
    encoding: str | None,
    model: str | None,
    words: tuple[str, ...],
    grain: str | None,
    field: str | None,
    as_json: bool,
    output: str | None,
) -> None:
    """Give each word its part of speech, as word/tag, a line for each line read.

    \b
    zhlm tag --text 今天学习比较枯燥
    zhlm tag book.txt --words names.txt -o book.tagged.txt
    zhlm tag posts.jsonl --field text --json
    """
    segmenter = Segmenter(model, grain=grain)
    for path in words:
        segmenter.load_words(path, encoding)

    def work(lines: list[str]) -> Iterator[answering.Answer]:
        for tokens in map(segmenter.tag, lines):
            if as_json:
                yield {
                    "tokens": [token.word for token in tokens],
                    "tags": [token.tag for token in tokens],
                    "spans": [(token.start, token.end) for token in tokens],
                }
            else:
                yield " ".join([f"{token.word}/{token.tag}" for token in tokens if not token.word.isspace()])

    answering.answer(work, files, texts, encoding, field, output)
