"""What the commands share: options, input, output, progress and messages."""

import io
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from operator import attrgetter
from typing import IO, Any, TypeVar

import click

from zhlm import __version__
from zhlm.cli import outputs
from zhlm.io.files import atomic_write, check_encoding, compressed, decode, is_pipe, name_of, read_lines
from zhlm.io.records import Record, to_json
from zhlm.io.table import printable

T = TypeVar("T")
Decorator = Callable[[T], T]
Answer = str | Mapping[str, Any]  # a line of text, or the fields of a JSON object
ERRORS = (OSError, ValueError, ImportError, MemoryError)  # what a user can cause, and is told in one line
_BLOCK = 200_000  # characters that are worked on together
_SLOW_BLOCK = 500


def describe(error: BaseException) -> str:
    """Return the error as one line."""
    if isinstance(error, OSError) and error.filename is not None:
        return f"{os.fsdecode(error.filename)}: {error.strerror}."
    return "out of memory." if isinstance(error, MemoryError) else str(error)


def warn(message: str) -> None:
    """Print a line on standard error."""
    with suppress(OSError):  # the terminal has hung up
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
columns = click.option(
    "--columns", type=text, metavar="LIST", help="Of the pairs or replacements: wrong,right or right,wrong, or by name."
)
as_json = click.option("--json", "as_json", is_flag=True, help="Write a JSON object on each line.")
threads = click.option("--threads", type=click.IntRange(1, 1024), metavar="N", default=1, help="Default: 1.")
field = click.option("--field", type=text, metavar="NAME", help="Read JSON Lines, whose text is in this field.")
_OUTPUT = "Write here, atomically, not to standard output."
output = outputs.option("-o", "--output", help=_OUTPUT)
inputs = options(
    click.argument("files", nargs=-1),
    click.option("--text", "texts", type=text, multiple=True, help="Text to use in place of files."),
    encoding,
)


def output_in_place(*unless: str) -> Decorator[Any]:
    """Return the -o option of a command that may rewrite its own input, unless one of these parameters is set."""
    return outputs.option("-o", "--output", may_replace="files", unless=unless, help=_OUTPUT)


def model(what: str) -> Decorator[Any]:
    """Return the --model option."""
    return click.option("--model", metavar="FILE", help=f"{what} Default: the bundled one.")


def words_in(paths: Iterable[str], encoding: str | None = None) -> list[str]:
    """Return the words of these word lists."""
    from zhlm.lexicon.word_lists import read_words

    return [word for path in paths for word in read_words(path, encoding)]


def progress(items: Iterable[T], unit: str, *, streams: bool = False) -> Iterable[T]:
    """Show progress on a terminal after a second, unless the results stream to it as well."""
    if not sys.stderr.isatty() or (streams and sys.stdout.isatty()):
        return items
    from tqdm import tqdm

    return tqdm(items, unit=f" {unit}", unit_scale=True, delay=1, leave=False)


def require(files: Sequence[str]) -> None:
    """Raise if a file is missing, which should not come to light after hours."""
    for path in files:
        try:
            if path != "-":
                os.stat(path)
        except OSError as error:
            ctx = click.get_current_context(silent=True)
            if ctx and "texts" in ctx.params and not re.search(r"[/\\]|\.[A-Za-z0-9]+$", path):
                error.strerror = f"{error.strerror}. If this is the text itself, put --text before it"
            raise


def sources(files: Sequence[str], texts: Sequence[str], encoding: str | None) -> Iterator[tuple[str, Iterator[str]]]:
    """Yield the name and the lines of each text and file, or else of standard input."""
    require(files)
    for given in texts:
        yield "--text", (line.removesuffix("\n") for line in io.StringIO(given or "\n", newline=None))
    for path in files or ([] if texts else ["-"]):
        yield name_of(path), read_lines(path, encoding)


def lines_of(files: Sequence[str], texts: Sequence[str], encoding: str | None) -> Iterator[str]:
    """Yield the lines of the texts and the files, or else of standard input."""
    for _, lines in sources(files, texts, encoding):
        yield from lines


def records_of(files: Sequence[str], texts: Sequence[str], encoding: str | None, field: str) -> Iterator[Record]:
    """Yield `lines_of` as the records of JSON Lines."""
    for name, lines in sources(files, texts, encoding):
        for number, line in enumerate(lines, 1):
            yield Record.read(line, field, f"{name}:{number}")


@contextmanager
def byte_writer(path: str | None) -> Iterator[IO[bytes]]:
    """Yield standard output, or a file that appears when the block succeeds, compressed if its name says so."""
    if path is None or path == "-":
        yield sys.stdout.buffer
        return
    with atomic_write(path) as file, compressed(file, path, "wb") as stream:
        yield stream


@contextmanager
def writer(path: str | None) -> Iterator[IO[str]]:
    """Yield standard output, or a text file that appears when the block succeeds."""
    if path is None or path == "-":
        yield sys.stdout
        return
    with byte_writer(path) as stream:
        out = io.TextIOWrapper(stream, "utf-8", "backslashreplace", newline="\n")
        try:
            yield out
        finally:
            out.detach()


def blocks(lines: Iterable[T], size: int = _BLOCK, length: Callable[[Any], int] = len) -> Iterator[list[T]]:
    """Yield the lines in lists of about that many characters. Those before an error come out before it."""
    block, total = [], 0
    try:
        for line in lines:
            block.append(line)
            if (total := total + length(line) + 1) >= size:
                yield block
                block, total = [], 0
    except ERRORS:
        yield block
        raise
    if block:
        yield block


def as_line(result: Answer) -> str:
    """Return an answer as it is written, with its line end."""
    return f"{result if isinstance(result, str) else to_json(result)}\n"


def answer(
    work: Callable[[list[str]], Iterable[Answer]],
    files: Sequence[str],
    texts: Sequence[str],
    encoding: str | None,
    field: str | None,
    output: str | None,
    threads: int = 1,
    *,
    slow: bool = False,
    order: Callable[[list[str]], Iterable[int]] | None = None,
) -> None:
    """Write an answer for each line read. `work` answers a block of texts; a mapping is written as JSON.

    With `field`, each line is a JSON object. A str then replaces its text, and a mapping is added to its fields.
    `slow` work gets small blocks, so that its results and progress keep coming.
    `order` is given all the texts of lines that are not blank, and returns their indices as they should come out.
    """
    size = 1 if threads == 1 and is_piped(files, texts) and not order else _SLOW_BLOCK if slow else _BLOCK
    read: Iterable[Any] = (
        lines_of(files, texts, encoding) if field is None else records_of(files, texts, encoding, field)
    )
    text_of: Callable[[Any], str] = str if field is None else attrgetter("text")
    with writer(output) as out:
        read = progress(read, "lines", streams=output is None)
        if order:
            held = [item for item in read if (item if field is None else item.line).strip()]
            read = [held[i] for i in order(list(map(text_of, held)))]
        for block in blocks(read, size, len if field is None else lambda record: len(record.line)):
            results = work(list(map(text_of, block)))
            if field is not None:
                fields = ({field: result} if isinstance(result, str) else result for result in results)
                results = [record.updated(values) for record, values in zip(block, fields, strict=True)]
            out.writelines(map(as_line, results))
            out.flush()


def is_piped(files: Sequence[str], texts: Sequence[str]) -> bool:
    """Return whether the lines come from a person or program that may wait for each answer."""
    return ("-" in files or not (files or texts)) and is_pipe(sys.stdin)
