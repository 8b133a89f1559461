"""What the training commands share."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import click

from zhlm.cli import common, outputs
from zhlm.io.corpus import read_corpus
from zhlm.text.tokens import TOKEN_KINDS


@dataclass(frozen=True)
class Lines:
    """The lines of files and folders, or else of standard input, that are not blank, read afresh each time."""

    files: Sequence[str]
    encoding: str | None
    field: str | None = None

    def __iter__(self) -> Iterator[str]:
        return iter(common.progress(read_corpus(self.files or ["-"], self.encoding, self.field), "lines"))


def listed(convert: Callable[[str], Any]) -> Callable[[Any, Any, str], list[Any]]:
    def parse(ctx: click.Context, param: click.Parameter, value: str) -> list[Any]:
        try:
            return [convert(item) for item in value.replace(",", " ").split()]
        except ValueError:
            raise click.BadParameter(f"{value!r} is not a list of numbers with commas between them.") from None

    return parse


def done(path: str, what: str) -> None:
    print(f"Wrote {path}: {what}, {os.path.getsize(path) / 1e6:.1f} MB.", file=sys.stderr)


output_model = outputs.option(
    "-o", "--output", required=True, may_replace="model", folders=True, help="The model to write."
)
token_kind = click.option(
    "--token", type=click.Choice(TOKEN_KINDS), default="char",
    help="Characters (default), words between spaces, or the segmenter's words.",
)  # fmt: skip
