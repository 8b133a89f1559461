"""What `zhlm check` does with each file's result: report it, fix it, or put it in a baseline."""

import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from zhlm.cli import messages
from zhlm.cli.commands.check.console import Console
from zhlm.cli.commands.check.review import Review
from zhlm.io.writing import atomic_write
from zhlm.linting import formats
from zhlm.linting.baseline import Baseline
from zhlm.linting.batches import BINARY, EXCLUDED, OWN, Result
from zhlm.linting.discovery import Target
from zhlm.linting.documents import Document
from zhlm.linting.findings import Finding
from zhlm.linting.formats import Unread
from zhlm.linting.messages import shown
from zhlm.linting.project import Project
from zhlm.linting.reports import place
from zhlm.linting.reports.page import Page


@dataclass(frozen=True)
class Wishes:
    """What is asked for beside the report. The last three name files to write."""

    fix: bool = False
    diff: bool = False
    interactive: bool = False
    html: str | None = None
    baseline: str | None = None
    revised: str | None = None


class Session:
    """One run of the command."""

    def __init__(self, project: Project, console: Console, wishes: Wishes) -> None:
        self._project, self._console, self._summary, self._wishes = project, console, console.summary, wishes
        self._review = Review(console) if wishes.interactive else None
        self._page = Page()
        self._baseline = Baseline.to_update(Path(wishes.baseline)) if wishes.baseline else None
        self._refused = False  # a file was named that cannot be checked

    def run(self, threads: int | None) -> int:
        """Check every file, and return the exit status."""
        console, targets, wishes = self._console, self._project.targets, self._wishes
        for error in self._project.files.errors:
            console.fail(error)
        with self._project.results(threads, for_baseline=bool(self._baseline)) as results:
            counted = results if self._review else console.progress(results, len(targets))
            for result, target in zip(counted, targets, strict=True):
                self._take(target, result)
                writes_files = wishes.fix or wishes.html or wishes.baseline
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
                self._baseline.record(self._project.files.place(target), result.findings, result.doubts)
            if result.document and self._wishes.revised:
                self._revise(self._wishes.revised, result.document, result.findings, target.settings.messages)
            if result.document and result.findings:
                self._act(target, result.document, result.findings)

    def _skip(self, target: Target, why: Unread) -> None:
        console, by_choice = self._console, {EXCLUDED: "excluded", OWN: "of zhlm's own"}.get(why)
        if target.named or why.has_prose:
            console.note(said := console.say("{0}: skipped, as {1}.", target.path, console.say(why.reason)))
            self._summary.unread += [said] * why.has_prose
        if target.named or not by_choice:
            self._summary.skipped[by_choice or os.path.splitext(target.path)[1].lower() or "binary"] += 1
        # pre-commit names whatever was committed, and so does a script that finds files by their suffixes.
        if target.named and not by_choice and not os.environ.get("PRE_COMMIT"):
            self._refused |= why.reason == BINARY or formats.for_file(target.path) is None

    def _act(self, target: Target, document: Document, findings: Sequence[Finding]) -> None:
        console, project, wishes = self._console, self._project, self._wishes
        if wishes.fix or wishes.diff or self._review or console.writes_fixes:
            findings = project.held(target, findings)
        if wishes.html:
            self._page.add(document, findings, target.settings)
        if self._review:
            self._review.ask(document, findings, target.settings, project.finder.list_for(target.folder))
            return
        console.show(document, findings, target.settings, quietly=bool(self._baseline))
        if self._baseline:
            self._summary.accepted += len(findings)
        elif wishes.fix or wishes.diff:
            self._fix(target, document, findings)
        else:
            self._summary.leave(findings)

    def _fix(self, target: Target, document: Document, findings: Sequence[Finding]) -> None:
        console, summary = self._console, self._summary
        if document.read_only:
            console.note(console.say("{0}: not fixed, as {1}.", document.name, console.say(document.read_only)))
            summary.held += len(findings)
            summary.leave(findings)
            return
        try:
            fixed = self._project.fix(target, document, findings)
            if self._wishes.diff:
                console.write(console.diff.of(document, fixed.edits))
            if self._wishes.fix and fixed.edits:
                document.fix(fixed.edits)
        except messages.ERRORS as error:
            console.fail(error)
            return
        for text, later in fixed.later:
            summary.found += len(later)
            console.show(document.saying(text), later, target.settings)
        for finding in fixed.left:
            why = {"unsafe": "it is doubtful", "absent": "there is no suggestion"}.get(finding.fix, finding.held)
            where, reason = place(document, finding), console.say(why or "it is doubtful")
            console.note(console.say("{0} {1} is not fixed, as {2}.", where, shown(finding.word), reason))
            summary.doubtful += finding.fix == "unsafe"
            summary.held += finding.fix != "unsafe"
        summary.fixed += len(fixed.made) * self._wishes.fix
        summary.leave(fixed.left if self._wishes.fix else findings)

    def _revise(self, path: str, document: Document, findings: Sequence[Finding], language: str | None) -> None:
        from zhlm.linting.revised import revised

        data = revised(document.file.data, findings, language)
        with atomic_write(path) as stream:
            stream.write(data)
        self._console.note(
            self._console.say("wrote {0}, in which each finding is a tracked change or a comment.", path)
        )

    def _finish(self) -> None:
        console, summary = self._console, self._summary
        if self._review:
            self._review.tally()
        if self._baseline:
            self._baseline.write()
        if self._wishes.html:
            with atomic_write(self._wishes.html) as stream:
                stream.write(self._page.end(summary).encode())
        if self._wishes.revised and not (summary.checked or summary.errors):
            console.fail(ValueError(f"{self._wishes.revised}: not written, as no file was checked."))
        console.end()
        acted = summary.fixed or summary.accepted or summary.doubtful or summary.held
        if sys.stderr.isatty() or acted or summary.skipped or not summary.checked:
            console.note(f"{summary}{console.say('.')}")
