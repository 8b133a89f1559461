"""zhlm train tagger"""

import click

import zhlm
from zhlm.cli import common, messages
from zhlm.cli.training import output_model, save
from zhlm.io.tagged import read_tagged


@click.command("tagger")
@click.argument("files", nargs=-1)
@common.options(output_model, common.encoding, common.field, common.model("The segmenter to adapt; implies --adapt."))
@click.option("--adapt", is_flag=True, help="Learn the cuts on top of the bundled segmenter, not from nothing.")
def command(
    files: tuple[str, ...], output: str, encoding: str | None, field: str | None, model: str | None, adapt: bool
) -> None:
    """Train a tagger, and a segmenter to go with it, on lines of word/tag with spaces between the words.

    The tags are those of the files, whichever set they follow.

    \b
    zhlm train tagger tagged.txt -o tagger.zhlm
    zhlm tag --model tagger.zhlm --text 今天学习比较枯燥
    """
    read = (sentence for path in files or ["-"] for sentence in read_tagged(path, encoding, field))
    sentences = list(messages.progress(read, "lines"))
    learn = zhlm.Segmenter(model).adapt if adapt or model else zhlm.Segmenter.train
    trained = learn([word for word, _ in sentence] for sentence in sentences).train_tagger(sentences)
    save(trained.save, output, "a tagger with its segmenter")
