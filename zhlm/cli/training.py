"""What the training commands share."""

import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import click

from zhlm.cli import messages, outputs
from zhlm.io.container import check_model_name
from zhlm.io.corpus import read_corpus
from zhlm.io.table import printable
from zhlm.io.writing import check_unchanged
from zhlm.text.tokens import TOKEN_KINDS


@dataclass(frozen=True)
class Lines:
    """The lines of files and folders, or else of standard input, that are not blank, read afresh each time."""

    files: Sequence[str]
    encoding: str | None
    field: str | None = None

    def __iter__(self) -> Iterator[str]:
        return iter(messages.progress(read_corpus(self.files or ["-"], self.encoding, self.field), "lines"))


def listed(convert: Callable[[str], Any]) -> Callable[[Any, Any, str], list[Any]]:
    def parse(ctx: click.Context, param: click.Parameter, value: str) -> list[Any]:
        try:
            return [convert(item) for item in value.replace(",", " ").split()]
        except ValueError:
            raise click.BadParameter(f"{value!r} is not a list of numbers with commas between them.") from None

    return parse


def is_arpa(path: str) -> bool:
    """Return whether a name asks for ARPA text."""
    return bool(re.search(r"\.arpa(\.(gz|xz|bz2))?$", path, re.IGNORECASE))


def save(write: Callable[[str], None], path: str, what: str) -> None:
    """Write a model and say so, unless it would replace one that was saved during the run."""
    if since := outputs.stamp_of_replaced():
        check_unchanged(path, since)
    write(path)
    print(f"Wrote {printable(path)}: {what}, {os.path.getsize(path) / 1e6:.1f} MB.", file=sys.stderr)


def _model_name(ctx: click.Context, param: click.Parameter, path: str) -> str:
    if path == "-":
        raise click.BadParameter("a model does not go to standard output. Name a file, such as model.zhlm.")
    if not (ctx.command.name == "lm" and is_arpa(path)):
        check_model_name(path)
    return path


output_model = outputs.option(
    "-o", "--output", required=True, may_replace="model", folders=True, callback=_model_name, help="The model to write."
)
token_kind = click.option(
    "--token", type=click.Choice(TOKEN_KINDS), default="char",
    help="Characters (default), words between spaces, or the segmenter's words.",
)  # fmt: skip
