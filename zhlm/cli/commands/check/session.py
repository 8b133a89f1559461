"""What `zhlm check` does with each file's result: report it, fix it, or put it in a baseline."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from zhlm.cli import common
from zhlm.cli.commands.check.console import Console
from zhlm.cli.commands.check.review import Review
from zhlm.io.writing import atomic_write
from zhlm.linting.baseline import Baseline
from zhlm.linting.batches import BINARY, OWN, Result
from zhlm.linting.discovery import Target
from zhlm.linting.documents import Document
from zhlm.linting.findings import Finding, fixable
from zhlm.linting.links import Links
from zhlm.linting.project import Project
from zhlm.linting.reports import place
from zhlm.linting.reports.page import Page


def _to_update(path: Path) -> Baseline:
    """Return the baseline that is there, so that the files which are not checked now keep their entries."""
    with suppress(ValueError):
        if path.is_file():
            return Baseline.read(path)
    return Baseline(path)


class Session:
    """One run of the command. `html` and `baseline` name files to write."""

    def __init__(
        self,
        project: Project,
        console: Console,
        *,
        fix: bool,
        interactive: bool,
        html: str | None,
        baseline: str | None,
    ) -> None:
        self._project, self._console, self._summary = project, console, console.summary
        self._fix, self._review = fix, Review(console) if interactive else None
        self._html, self._page = html, Page()
        self._baseline = _to_update(Path(baseline)) if baseline else None
        self._links = Links((target.path for target in project.targets if target.path != "-"), project.encoding)
        self._refused = False

    def run(self, threads: int | None) -> int:
        """Check every file, and return the exit status."""
        console, targets = self._console, self._project.targets
        for error in self._project.errors:
            console.fail(error)
        with self._project.results(threads, baselines=self._baseline is None) as results:
            shown = results if self._review else console.progress(results, len(targets))
            for result, target in zip(shown, targets, strict=True):
                self._take(target, result)
                writes_files = self._fix or self._html or self._baseline
                if (self._review and self._review.quit) or (console.closed and not writes_files):
                    break
        self._finish()
        return 2 if self._refused and not self._summary.checked else self._summary.status

    def _take(self, target: Target, result: Result) -> None:
        summary = self._summary
        if result.error:
            self._console.fail(result.error)
        elif result.skipped:
            self._skip(target, result.skipped)
        else:
            summary.checked += 1
            summary.found += len(result.findings)
            summary.known += result.known
            if self._baseline:
                self._baseline.record(self._project.place(target), result.findings)
                summary.accepted += len(result.findings)
            if result.document and result.findings:
                self._act(target, result.document, result.findings)

    def _skip(self, target: Target, reason: str) -> None:
        if target.named:
            advice = " If it is text, name its encoding (--encoding)." * (reason == BINARY)
            self._console.note(f"{target.path}: skipped, as it is {reason}.{advice}")
            self._refused |= reason == BINARY
        if reason == BINARY:
            self._summary.skipped[os.path.splitext(target.path)[1].lower() or BINARY] += 1
        elif target.named:
            self._summary.skipped["of zhlm's own" if reason == OWN else reason] += 1

    def _act(self, target: Target, document: Document, findings: Sequence[Finding]) -> None:
        console, finder = self._console, self._project.finder
        if self._html:
            self._page.add(document, findings)
        if self._baseline:
            return
        if self._fix or self._review or console.form in ("diff", "sarif"):
            findings = self._links.hold(findings, finder.root(target.folder))
        safe = [] if document.read_only else fixable(findings, unsafe=bool(target.settings.unsafe_fixes))
        if self._review:
            edits = list(self._review.edits(document, findings, finder.list_for(target.folder)))
        else:
            console.write(console.report.add(document, safe if console.form == "diff" else findings))
            edits = [finding.edit for finding in safe if self._fix]
            for finding in findings if self._fix or console.form == "diff" else ():
                if reason := document.read_only or finding.held:
                    console.note(f"{place(document, finding)} {finding.word} is not fixed, as {reason}.")
        try:
            if edits:
                document.fix(edits)
                self._summary.fixed += len(edits)
        except common.ERRORS as error:
            console.fail(error)

    def _finish(self) -> None:
        summary = self._summary
        if self._baseline:
            self._baseline.write()
        if self._html:
            with atomic_write(self._html) as stream:
                stream.write(self._page.end(summary).encode())
        self._console.write(self._console.report.end(summary))
        if sys.stderr.isatty() or summary.fixed or summary.accepted or summary.skipped:
            self._console.note(f"{summary}.")
