"""What the commands share: options, input, output, progress and messages."""

import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import IO, Any, TypeVar

import click

from zhlm import __version__
from zhlm.io.files import atomic_write, check_encoding, compressed, decode, read_lines
from zhlm.io.table import printable

T = TypeVar("T")
Decorator = Callable[[T], T]
ERRORS = (OSError, ValueError, ImportError, MemoryError)  # what a user can cause, and is told in one line
_BLOCK = 200_000  # characters that are worked on together


def describe(error: BaseException) -> str:
    """Return the error as one line."""
    if isinstance(error, OSError) and error.filename is not None:
        return f"{os.fsdecode(error.filename)}: {error.strerror}."
    return "out of memory." if isinstance(error, MemoryError) else str(error)


def warn(message: str) -> None:
    """Print a line on standard error."""
    print(f"zhlm: {printable(message)}", file=sys.stderr)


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
encoding = click.option("--encoding", callback=_encoding, metavar="NAME", help="Of the files read. Default: guessed.")
as_json = click.option("--json", "as_json", is_flag=True, help="Write a JSON object on each line.")
threads = click.option("--threads", type=click.IntRange(1, 1024), metavar="N", default=1, help="Default: 1.")
output = click.option("-o", "--output", metavar="FILE", help="Write here, atomically, not to standard output.")
inputs = options(
    click.argument("files", nargs=-1),
    click.option("--text", "texts", type=text, multiple=True, help="Text to use in place of files."),
    encoding,
)


def model(what: str) -> Decorator[Any]:
    """Return the --model option."""
    return click.option("--model", metavar="FILE", help=f"{what} Default: the bundled one.")


def words_in(paths: Iterable[str]) -> list[str]:
    """Return the words of these word lists."""
    from zhlm.segmentation.word_lists import parse

    return [entry.word for path in paths for entry in parse(read_lines(path), path)]


def progress(items: Iterable[T], unit: str, *, streams: bool = False) -> Iterable[T]:
    """Show progress on a terminal after a second, unless the results stream to it as well."""
    if not sys.stderr.isatty() or (streams and sys.stdout.isatty()):
        return items
    from tqdm import tqdm

    return tqdm(items, unit=f" {unit}", unit_scale=True, delay=1, leave=False)


def lines_of(files: Sequence[str], texts: Sequence[str], encoding: str | None) -> Iterator[str]:
    """Yield the lines of the texts and the files, or else of standard input."""
    for path in files:
        if path != "-":
            os.stat(path)  # a wrong name should not come to light after hours
    for given in texts:
        yield from (line.removesuffix("\n") for line in io.StringIO(given or "\n", newline=None))
    for path in files or ([] if texts else ["-"]):
        yield from read_lines(path, encoding)


@contextmanager
def writer(path: str | None) -> Iterator[IO[str]]:
    """Yield standard output, or a text file that appears when the block succeeds."""
    if path is None or path == "-":
        yield sys.stdout
        return
    with atomic_write(path) as file, compressed(file, path, "wb") as stream:
        out = io.TextIOWrapper(stream, "utf-8", "backslashreplace")
        try:
            yield out
        finally:
            out.detach()


def blocks(lines: Iterable[str], size: int = _BLOCK) -> Iterator[list[str]]:
    """Yield the lines in lists of about that many characters. Those before an error come out before it."""
    block, total = [], 0
    try:
        for line in lines:
            block.append(line)
            if (total := total + len(line) + 1) >= size:
                yield block
                block, total = [], 0
    except ERRORS:
        yield block
        raise
    if block:
        yield block


def stream(work: Callable[[list[str]], Iterable[str]], lines: Iterable[str], path: str | None, *, prompt: bool) -> None:
    """Write a line for each line read. With `prompt`, each is answered before the next is read."""
    with writer(path) as out:
        for block in blocks(progress(lines, "lines", streams=path is None), 1 if prompt else _BLOCK):
            out.writelines(f"{result}\n" for result in work(block))
            out.flush()


def is_piped(files: Sequence[str], texts: Sequence[str]) -> bool:
    """Return whether the lines come from a person or program that may wait for each answer."""
    return ("-" in files or not (files or texts)) and not sys.stdin.seekable()
