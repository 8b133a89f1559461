"""Answer each line that a command reads, in blocks and in constant memory."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from operator import attrgetter
from typing import Any, TypeVar

from zhlm.cli.messages import ERRORS, progress
from zhlm.cli.reading import is_piped, lines_of, records_of
from zhlm.cli.writing import writer
from zhlm.io.records import to_json

T = TypeVar("T")
Answer = str | Mapping[str, Any]  # a line of text, or the fields of a JSON object
_BLOCK = 200_000  # characters that are worked on together
_SLOW_BLOCK = 500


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
