"""zhlm train corrector"""

import os

import click

import zhlm
from zhlm.cli import common, correcting
from zhlm.cli.training import Lines, output_model, save
from zhlm.io.pairs import holds_pairs, read_pairs


@click.command("corrector")
@click.argument("files", nargs=-1)
@click.option("--pairs", multiple=True, metavar="FILE", help="A log of text as written and as it should be.")
@common.options(
    output_model,
    common.encoding,
    common.columns,
    common.field,
    common.model("The corrector or language model to start from."),
    correcting.basic,
)
def command(
    files: tuple[str, ...],
    pairs: tuple[str, ...],
    output: str,
    encoding: str | None,
    columns: str | None,
    field: str | None,
    model: str | None,
    language: str | None,
    threshold: float | None,
    channel: str | None,
) -> None:
    """Teach a corrector a domain's language from raw text, and its typing habits from pairs.

    \b
    zhlm train corrector contracts.txt --pairs fixes.tsv -o law.zhlm
    """
    for path in files:
        if path.lower().endswith((".tsv", ".csv")) and os.path.isfile(path) and holds_pairs(path, encoding):
            raise ValueError(f"{path}: this holds pairs, whose errors would be learned as right. Give it with --pairs.")
    start = zhlm.Corrector(model, language=language or "zh", threshold=threshold, channel=channel)
    log = [pair for path in pairs for pair in read_pairs(path, encoding, columns)]
    texts = list(Lines(files, encoding, field)) if files or not pairs else []
    if not texts and not log:
        raise ValueError("there is no text and no pair to learn from.")
    save(start.adapt(texts, log).save, output, "a corrector")
