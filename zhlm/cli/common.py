"""The options that commands share."""

import os
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import click

from zhlm import __version__
from zhlm.cli import outputs
from zhlm.io.files import check_encoding, decode

T = TypeVar("T")
Decorator = Callable[[T], T]


def text(value: str) -> str:
    """Return an argument as the user typed it, even where the locale could not decode it."""
    undecoded = any("\udc80" <= character <= "\udcff" for character in value)
    return decode(os.fsencode(value), "the argument")[0] if undecoded else value


def _encoding(ctx: click.Context, param: click.Parameter, value: str | None) -> str | None:
    if value is not None:
        check_encoding(value)
    return value


def options(*decorators: Decorator[Any]) -> Decorator[Any]:
    """Return the options as one decorator."""

    def decorate(function: Any) -> Any:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


version = click.version_option(__version__, prog_name="zhlm", message="%(prog)s %(version)s")
encoding = click.option(
    "--encoding", callback=_encoding, metavar="NAME", help="Of all files read, lists too. Default: guessed."
)
columns = click.option(
    "--columns", type=text, metavar="LIST", help="Of the pairs or replacements: wrong,right or right,wrong, or by name."
)
as_json = click.option("--json", "as_json", is_flag=True, help="Write a JSON object on each line.")
threads = click.option("--threads", type=click.IntRange(1, 1024), metavar="N", default=1, help="Default: 1.")
field = click.option("--field", type=text, metavar="NAME", help="Read JSON Lines, whose text is in this field.")
_OUTPUT = "Write here, atomically, not to standard output."
output = outputs.option("-o", "--output", help=_OUTPUT)
corpus_output = outputs.option("-o", "--output", folders=True, help=_OUTPUT)
inputs = options(
    click.argument("files", nargs=-1),
    click.option("--text", "texts", type=text, multiple=True, help="Text to use in place of files."),
    encoding,
)


def output_in_place(*unless: str, keeps: tuple[str, ...] = ()) -> Decorator[Any]:
    """Return the -o option of a command that may rewrite its own input, unless one of these parameters is set.

    It rewrites plain text, JSON Lines with --field, and files with the suffixes whose syntax it `keeps`.
    """
    return outputs.option("-o", "--output", may_replace="files", unless=unless, keeps=keeps, help=_OUTPUT)


def model(what: str) -> Decorator[Any]:
    """Return the --model option."""
    return click.option("--model", metavar="FILE", help=f"{what} Default: the bundled one.")


def words_in(paths: Iterable[str], encoding: str | None = None) -> list[str]:
    """Return the words of these word lists."""
    from zhlm.lexicon.word_lists import read_words

    return [word for path in paths for word in read_words(path, encoding)]
