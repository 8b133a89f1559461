"""zhlm train compare"""

import os
from typing import Any

import click

import zhlm
from zhlm.cli import common
from zhlm.cli.training import Lines, listed, token_kind
from zhlm.io.corpus import files_in
from zhlm.lm.training import SMOOTHINGS


@click.command("compare")
@click.argument("files", nargs=-1, required=True)
@click.option("--held-out", required=True, multiple=True, metavar="FILE", help="The text to measure on.")
@common.options(token_kind, common.encoding, common.field)
@click.option("--orders", default="1,2,3", callback=listed(int), metavar="LIST", help="Default: 1,2,3.")
@click.option("--smoothings", default=",".join(SMOOTHINGS), callback=listed(str), metavar="LIST", help="Default: all.")
@click.option("--ks", default="1,0.1,0.01", callback=listed(float), metavar="LIST", help="Default: 1,0.1,0.01.")
def command(
    files: tuple[str, ...], held_out: tuple[str, ...], encoding: str | None, field: str | None, **settings: Any
) -> None:
    """Print the perplexity of several orders and smoothings.

    \b
    zhlm train compare corpus.txt --held-out test.txt --orders 2,3,4
    """
    texts = [Lines(paths, encoding, field) for paths in (files, held_out)]
    train, test = (lines if all(map(os.path.isfile, files_in(lines.files))) else list(lines) for lines in texts)
    print(zhlm.compare_models(train, test, **settings))
