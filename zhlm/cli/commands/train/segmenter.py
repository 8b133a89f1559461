"""zhlm train segmenter"""

import click

import zhlm
from zhlm.cli import common, messages, reading
from zhlm.cli.training import output_model, save
from zhlm.io.segmented import read_segmented


@click.command("segmenter")
@click.argument("files", nargs=-1)
@common.options(output_model, common.encoding, common.field, common.model("The segmenter to adapt; implies --adapt."))
@click.option("--adapt", is_flag=True, help="Start from the bundled model, not from nothing.")
def command(
    files: tuple[str, ...], output: str, encoding: str | None, field: str | None, model: str | None, adapt: bool
) -> None:
    """Train a segmenter on lines of words with spaces between them.

    \b
    zhlm train segmenter segmented.txt -o segmenter.zhlm
    zhlm train segmenter medical.txt --adapt -o medical.zhlm
    """
    reading.require(files)
    learn = zhlm.Segmenter(model).adapt if adapt or model else zhlm.Segmenter.train
    sentences = (words for path in files or ["-"] for words in read_segmented(path, encoding, field))
    save(learn(messages.progress(sentences, "lines")).save, output, "a segmenter")
