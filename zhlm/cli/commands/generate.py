"""zhlm generate"""

import click

from zhlm.cli import common
from zhlm.cli.commands.score import model_option, open_model
from zhlm.io.table import format_table, printable


@click.command("generate")
@model_option
@click.option("--text", type=common.text, default="", help="How the sentence starts.")
@click.option("--length", default=50, help="The most tokens to add. Default: 50.")
@click.option("--count", type=click.IntRange(1), default=1, metavar="N", help="Sentences. Default: 1.")
@click.option("--seed", type=click.IntRange(0), metavar="N", help="For the same result each time.")
@click.option("--temperature", default=1.0, help="Lower is safer; 0 takes the likeliest token. Default: 1.")
@click.option("--top-k", type=int, metavar="K", help="Draw from the K likeliest tokens only.")
@click.option("--predict", type=int, metavar="N", help="Instead, list the N likeliest next tokens.")
@common.version
def command(
    model: str | None,
    text: str,
    length: int,
    count: int,
    seed: int | None,
    temperature: float,
    top_k: int | None,
    predict: int | None,
) -> None:
    """Sample text from a language model.

    \b
    zhlm generate --text 今天 --seed 1 --top-k 20
    zhlm generate --model word --text 我想吃 --predict 5
    """
    language_model = open_model(model)
    if predict is not None:
        likeliest = language_model.predict(["<s>", *language_model.storage.split(text)], predict)
        print(format_table(["token", "p"], [(token, f"{p:.4f}") for token, p in likeliest]))
        return
    space = " " if language_model.token == "word" else ""
    for number in range(count):
        own_seed = None if seed is None else seed + number
        tokens = language_model.generate(text, length, own_seed, temperature=temperature, top_k=top_k)
        print(printable(space.join(filter(None, [text, *tokens]))))
