"""What a command says on standard error: errors, warnings and progress."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from typing import TypeVar

from zhlm.io.table import printable

T = TypeVar("T")
ERRORS = (OSError, ValueError, ImportError, MemoryError)  # what a user can cause, and is told in one line


def describe(error: BaseException) -> str:
    """Return the error as one line."""
    if isinstance(error, OSError) and error.filename is not None:
        return f"{os.fsdecode(error.filename)}: {error.strerror}."
    return "out of memory." if isinstance(error, MemoryError) else str(error)


def warn(message: str) -> None:
    """Print a line on standard error."""
    with suppress(OSError):  # the terminal has hung up
        print(f"zhlm: {printable(message)}", file=sys.stderr)


def progress(items: Iterable[T], unit: str, *, streams: bool = False) -> Iterable[T]:
    """Show progress on a terminal after a second, unless the results stream to it as well."""
    if not sys.stderr.isatty() or (streams and sys.stdout.isatty()):
        return items
    from tqdm import tqdm

    return tqdm(items, unit=f" {unit}", unit_scale=True, delay=1, leave=False)
