"""The options of the commands that correct."""

import click

from zhlm.cli.common import options, text
from zhlm.correction.neural.opinion import DEFAULT
from zhlm.correction.results import KINDS


def _neural(ctx: click.Context, param: click.Parameter, wanted: bool) -> None:
    if wanted:
        ctx.default_map = {**(ctx.default_map or {}), "second_opinion": DEFAULT}


basic = options(
    click.option("--language", type=click.Choice(["zh", "en"]), help="Default: zh."),
    click.option("--threshold", type=click.FloatRange(0, 1), metavar="P", help="The least confidence of an edit."),
    click.option("--channel", type=click.Choice(["learned", "ocr", "simple"]), help="Default: learned."),
)
masked_model = click.option(
    "--second-opinion", metavar="NAME", help="A masked language model; needs the 'neural' extra."
)
second_opinion = options(
    masked_model,
    click.option(
        "--neural",
        is_flag=True,
        expose_value=False,
        is_eager=True,
        callback=_neural,
        help=f"Short for --second-opinion {DEFAULT}.",
    ),
)
no_cache = click.option(
    "--no-cache", "cache", flag_value=False, default=True, help="Neither read nor keep the second opinion's results."
)
terms = click.option(
    "--terms", multiple=True, metavar="FILE", help="Correct toward the terms in this list, and keep them."
)
ignoring = click.option(
    "--ignore", multiple=True, type=click.Choice(KINDS), metavar="KIND", help=f"Leave out one of: {', '.join(KINDS)}."
)
protecting = options(
    click.option("--protect", type=text, multiple=True, metavar="WORD", help="Never change this word."),
    click.option("--protect-file", multiple=True, metavar="FILE", help="Never change the words in this list."),
    click.option("--replacements", metavar="FILE", help="Always make the (wrong, right) replacements in this file."),
)
