"""The streams that a command writes its results to."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

import click

from zhlm.cli.outputs import stamp_of_replaced
from zhlm.io.files import compressed
from zhlm.io.rewriting import rewriting
from zhlm.io.table import printable_lines
from zhlm.io.writing import atomic_write


class _Terminal(io.StringIO):
    """Standard output for a person, where no text may steer the terminal."""

    def write(self, text: str) -> int:
        return sys.stdout.write(printable_lines(text))

    def flush(self) -> None:
        sys.stdout.flush()


class _ByteTerminal(io.BytesIO):
    """The same for bytes."""

    def write(self, data: Any) -> int:
        sys.stdout.write(printable_lines(bytes(data).decode("utf-8", "backslashreplace")))
        return len(data)

    def flush(self) -> None:
        sys.stdout.flush()


@contextmanager
def byte_writer(path: str | None) -> Iterator[IO[bytes]]:
    """Yield standard output, or a file that appears when the block succeeds, compressed if its name says so."""
    if path is None or path == "-":
        yield _ByteTerminal() if sys.stdout.isatty() else sys.stdout.buffer
        return
    with atomic_write(path) as file, compressed(file, path, "wb") as stream:
        yield stream


@contextmanager
def writer(path: str | None) -> Iterator[IO[str]]:
    """Yield standard output, or a text file that appears when the block succeeds: UTF-8, or an input's own form."""
    if path is None or path == "-":
        yield _Terminal() if sys.stdout.isatty() else sys.stdout
        return
    if since := stamp_of_replaced():
        with rewriting(path, since, click.get_current_context().params.get("encoding")) as rewriter:
            yield rewriter
        return
    with byte_writer(path) as stream:
        out = io.TextIOWrapper(stream, "utf-8", "backslashreplace", newline="\n")
        try:
            yield out
        finally:
            out.detach()
