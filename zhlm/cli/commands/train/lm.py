"""zhlm train lm"""

from typing import Any

import click

import zhlm
from zhlm.cli import common
from zhlm.cli.training import Lines, is_arpa, listed, output_model, save, token_kind
from zhlm.lm.training import SMOOTHINGS


@click.command("lm")
@click.argument("files", nargs=-1)
@common.options(output_model, token_kind, common.encoding, common.field)
@click.option("--order", default=3, help="Default: 3.")
@click.option("--smoothing", type=click.Choice(SMOOTHINGS), default="kneser-ney", help="Default: kneser-ney.")
@click.option("-k", "--k", default=1.0, help="For add-k. Default: 1.")
@click.option(
    "--prune",
    default="",
    callback=listed(int),
    metavar="COUNTS",
    help="For each order, drop n-grams this rare: 0,0,1.",
)
@click.option("--ngrams", type=click.IntRange(1), metavar="N", help="Prune by entropy to this many n-grams.")
@click.option("--quantize", is_flag=True, help="Store each probability in one byte.")
@click.option("--memory", default="1G", metavar="SIZE", help="The budget for counting and smoothing. Default: 1G.")
@click.option("--temp-dir", type=click.Path(exists=True, file_okay=False), help="Where the rest goes.")
@click.option("--cluster", metavar="ADDRESS", help="Count on this Dask cluster.")
@click.option("--held-out", multiple=True, metavar="FILE", help="Print the model's perplexity on this text.")
def command(
    files: tuple[str, ...],
    output: str,
    encoding: str | None,
    field: str | None,
    ngrams: int | None,
    quantize: bool,
    held_out: tuple[str, ...],
    **settings: Any,
) -> None:
    """Train an n-gram model on a sentence a line, in files or folders. A name with .arpa gets ARPA text.

    \b
    zhlm train lm corpus.txt.xz --order 5 --memory 2G -o model.zhlm
    zhlm train lm words.txt --token word --prune 0,1 -o model.arpa.gz
    zhlm train lm crawl/ --field text -o model.zhlm
    """
    model = zhlm.NgramModel.train(Lines(files, encoding, field), **settings)
    model = model.prune(ngrams) if ngrams else model
    model = model.quantize() if quantize else model
    save(model.to_arpa if is_arpa(output) else model.save, output, f"{sum(model.sizes):,} n-grams")
    if held_out:
        print(f"perplexity {model.perplexity(Lines(held_out, encoding, field)):.2f}")
