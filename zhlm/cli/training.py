"""What the training commands share."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import click

from zhlm.cli import common
from zhlm.text.tokens import TOKEN_KINDS


@dataclass(frozen=True)
class Lines:
    """The lines that are not blank, read afresh each time."""

    files: Sequence[str]
    encoding: str | None

    def __iter__(self) -> Iterator[str]:
        return (
            line for line in common.progress(common.lines_of(self.files, (), self.encoding), "lines") if line.strip()
        )


def listed(convert: Callable[[str], Any]) -> Callable[[Any, Any, str], list[Any]]:
    def parse(ctx: click.Context, param: click.Parameter, value: str) -> list[Any]:
        try:
            return [convert(item) for item in value.replace(",", " ").split()]
        except ValueError:
            raise click.BadParameter(f"{value!r} is not a list of numbers with commas between them.") from None

    return parse


def _writable(ctx: click.Context, param: click.Parameter, path: str) -> str:
    if os.path.isdir(path) or not os.access(os.path.dirname(os.path.realpath(path)), os.W_OK):
        raise ValueError(f"{path}: the model cannot be written there. Name a file in a folder that you may write to.")
    return path


def done(path: str, what: str) -> None:
    print(f"Wrote {path}: {what}, {os.path.getsize(path) / 1e6:.1f} MB.", file=sys.stderr)


output_model = click.option(
    "-o", "--output", required=True, metavar="FILE", callback=_writable, help="The model to write."
)
token_kind = click.option(
    "--token", type=click.Choice(TOKEN_KINDS), default="char",
    help="Characters (default), words between spaces, or the segmenter's words.",
)  # fmt: skip
