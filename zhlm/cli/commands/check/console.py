"""Where `zhlm check` writes: the report on standard output, and notes and progress on standard error."""

import os
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any, TypeVar

from zhlm.cli import messages
from zhlm.linting.documents import Document
from zhlm.linting.findings import Finding
from zhlm.linting.messages import say
from zhlm.linting.reports import Report
from zhlm.linting.reports.diff import Diff
from zhlm.linting.reports.github import GitHub
from zhlm.linting.reports.json_lines import JsonLines
from zhlm.linting.reports.plain import Plain
from zhlm.linting.reports.sarif import Sarif
from zhlm.linting.reports.statistics import Statistics
from zhlm.linting.reports.terminal import Terminal
from zhlm.linting.settings import Settings
from zhlm.linting.summary import Summary

T = TypeVar("T")
_REPORTS: dict[str, type[Report]] = {"text": Plain, "json": JsonLines, "github": GitHub, "sarif": Sarif}
FORMATS = tuple(_REPORTS)


def _colour() -> bool:
    return not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def _report(form: str) -> Report:
    if form == "text" and sys.stdout.isatty():
        return Terminal(shutil.get_terminal_size().columns, colour=_colour())
    return _REPORTS[form]()


class Console:
    """A reader that leaves, as `head` does, sets `closed` and stops nothing by itself.

    form: one of FORMATS, or None if no finding is to be listed.
    statistics: count the findings by kind: in the place of text or JSON, and else on standard error.
    """

    def __init__(self, form: str | None, language: str | None, *, statistics: bool = False) -> None:
        self._counts = Statistics(as_json=form == "json") if statistics else None
        self._counts_alone = statistics and form in ("text", "json")
        self._report = None if form is None or self._counts_alone else _report(form)
        self.diff = Diff(terminal=sys.stdout.isatty(), colour=_colour())
        self.writes_fixes = form == "sarif"
        self.summary, self.closed = Summary(language), False
        self._bar: Any = None

    def say(self, english: str, *values: str) -> str:
        """Return a phrase in the run's language, with the values in its places."""
        said = say(english, self.summary.language)
        return said.format(*values) if values else said

    def show(
        self, document: Document, findings: Sequence[Finding], settings: Settings, *, quietly: bool = False
    ) -> None:
        """Count a file's findings, and unless `quietly`, report them."""
        if self._counts:
            self._counts.add(document, findings, settings)
        if self._report and not quietly:
            self.write(self._report.add(document, findings, settings))

    def end(self) -> None:
        """Write what is left of the report."""
        self.write(self._report.end(self.summary) if self._report else "")
        counts = self._counts.end(self.summary) if self._counts else ""
        if self._counts_alone:
            self.write(counts)
        for note in [*([] if self._counts_alone else counts.splitlines()), *self.summary.notes]:
            self.note(note)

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
                messages.warn(message)
        except BrokenPipeError:
            self._drop(sys.stderr.fileno())

    def fail(self, error: BaseException) -> None:
        """Tell of an error that does not stop the other files."""
        self.summary.errors.append(messages.describe(error))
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
