"""Where `zhlm check` writes: the report on standard output, and notes and progress on standard error."""

import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import Any, TypeVar

from zhlm.cli import common
from zhlm.linting.reports import Report
from zhlm.linting.reports.diff import Diff
from zhlm.linting.reports.github import GitHub
from zhlm.linting.reports.json_lines import JsonLines
from zhlm.linting.reports.plain import Plain
from zhlm.linting.reports.sarif import Sarif
from zhlm.linting.reports.terminal import Terminal
from zhlm.linting.summary import Summary

T = TypeVar("T")
_REPORTS: dict[str, type[Report]] = {"text": Plain, "json": JsonLines, "github": GitHub, "sarif": Sarif}
FORMATS = tuple(_REPORTS)


def _report(form: str) -> Report:
    terminal = sys.stdout.isatty()
    colour = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    if form == "diff":
        return Diff(terminal=terminal, colour=colour)
    if form == "text" and terminal:
        return Terminal(shutil.get_terminal_size().columns, colour=colour)
    return _REPORTS[form]()


class Console:
    """A reader that leaves, as `head` does, sets `closed` and stops nothing by itself."""

    def __init__(self, form: str) -> None:
        self.form, self.report, self.closed = form, _report(form), False
        self.summary = Summary()
        self._bar: Any = None

    def write(self, text: str) -> None:
        """Write on standard output."""
        if not text or self.closed:
            return
        try:
            with self._over_bar(sys.stdout.isatty()):
                print(text, end="", flush=True)
        except BrokenPipeError:
            self._drop(sys.stdout.fileno())

    def note(self, message: str) -> None:
        """Write a line on standard error."""
        try:
            with self._over_bar(True):
                common.warn(message)
        except BrokenPipeError:
            self._drop(sys.stderr.fileno())

    def fail(self, error: BaseException) -> None:
        """Tell of an error that does not stop the other files."""
        self.summary.errors.append(common.describe(error))
        self.note(self.summary.errors[-1])

    def progress(self, items: Iterable[T], total: int) -> Iterator[T]:
        """Yield the items, with a bar on a terminal once they have taken half a second."""
        if total < 2 or not sys.stderr.isatty():
            yield from items
            return
        from tqdm import tqdm

        self._bar = tqdm(items, total=total, unit=" files", delay=0.5, leave=False)
        yield from self._bar

    def _over_bar(self, same_screen: bool) -> AbstractContextManager[object]:
        showing = self._bar is not None and self._bar.last_print_t >= self._bar.start_t + self._bar.delay
        return self._bar.external_write_mode() if same_screen and showing else nullcontext()

    def _drop(self, descriptor: int) -> None:
        os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
        self.closed |= descriptor == sys.stdout.fileno()
