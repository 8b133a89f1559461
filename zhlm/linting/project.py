"""One run over files and folders: what is found in each file, and what a fix makes of it."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TypeVar

from zhlm.linting import baseline, fixing, rules, workers
from zhlm.linting.baseline import Baseline
from zhlm.linting.batches import Batches, Result
from zhlm.linting.checking import Checker
from zhlm.linting.discovery import Target
from zhlm.linting.documents import Document
from zhlm.linting.findings import Finding
from zhlm.linting.ignoring import repository_of
from zhlm.linting.links import Links
from zhlm.linting.revisions import Revision
from zhlm.linting.selection import Selection
from zhlm.linting.settings import Finder, Settings
from zhlm.text.parallel import thread_count

R = TypeVar("R")


class Project:
    """The files at these paths. All settings are read at once, so that a wrong one stops a run before any fix.

    given: what the command line sets.
    stdin_name: the file that "-" stands for, whose name gives it a format and settings.
    since: a git revision. Only the lines that differ from it are reported and fixed.
    """

    def __init__(
        self, paths: Sequence[str], given: Settings, *, stdin_name: str | None = None, since: str | None = None
    ) -> None:
        self.finder = Finder(given, Path(os.path.realpath(os.curdir)))
        self.files = Selection(paths, self.finder, stdin_name)
        self._revisions = {} if since is None else {top: Revision(top, since) for top in self.files.repositories()}
        self.targets = [target for target in self.files.targets if since is None or self._differs(target)]
        self._work = Batches({}, stdin_name)
        self._baselines: dict[Settings, Baseline] = {}
        self._links = Links((target.path for target in self.files.targets if target.path != "-"), given.encoding)

    @property
    def messages(self) -> str | None:
        """The language of what is said of the whole run: that of the working folder, or else of the first file."""
        settings = [self.finder.settings(self.finder.home), *(target.settings for target in self.files.targets[:1])]
        return next((each.messages for each in settings if each.messages), None)

    @contextmanager
    def results(self, threads: int | None = None, *, for_baseline: bool = False) -> Iterator[Iterator[Result]]:
        """Yield each target's result, in order.

        threads: counts processes; None is one for each core.
        for_baseline: leave out no known finding, and find the doubts too.
        """
        skipped = self.files.skipped
        readable = [target for target in self.files.targets if target not in skipped]
        checkers = {each: Checker(each) for each in dict.fromkeys(target.settings for target in readable)}
        doubters = {each: Checker(baseline.doubting(each)) for each in checkers if for_baseline}
        read = cache(Baseline.read)
        self._baselines = {each: read(each.baseline) for each in checkers if each.baseline and not for_baseline}
        self._work = replace(self._work, checkers=checkers, doubters=doubters)
        self._count_spellings([each for each in readable if "inconsistent" in checkers[each.settings].rules], threads)
        with self._spread(self._work.results, [each for each in self.targets if each not in skipped], threads) as done:
            yield (
                Result(skipped=skipped[target]) if target in skipped else self._reported(target, next(done))
                for target in self.targets
            )

    def held(self, target: Target, findings: Sequence[Finding]) -> list[Finding]:
        """Return a file's findings, with those held that stand in a heading to which another file links."""
        return self._links.hold(findings, self.finder.root(target.folder))

    def fix(self, target: Target, document: Document, findings: Sequence[Finding]) -> fixing.Fixed:
        """Return what `--fix` makes of one of the `results`. No file is changed."""
        checker, changed = self._work.checkers[target.settings], self._changed(target, document)

        def check(text: str) -> list[Finding]:
            found = checker.check(text, document.format, spellings=self._work.project)
            return self.held(target, self._unknown(target, changed(found)))

        try:
            unsafe = bool(target.settings.unsafe_fixes)
            return fixing.fix(document.text, self.held(target, findings), check, unsafe=unsafe)
        except ValueError as error:
            raise ValueError(f"{document.name}: {error}") from None

    def _spread(
        self, work: Callable[[Sequence[Target]], list[R]], targets: Sequence[Target], threads: int | None
    ) -> AbstractContextManager[Iterator[R]]:
        # A second opinion is slow, and uses all cores itself. A pipe can be read in this process only.
        if any(target.settings.opinion or target.is_stream for target in targets):
            return workers.results(work, [[target] for target in targets], 1)
        return workers.results(work, workers.batched(targets, self.files.sizes), thread_count(threads))

    def _count_spellings(self, targets: Sequence[Target], threads: int | None) -> None:
        """Read the files once beforehand, since a term's right spelling is the one that most of them use."""
        if len(targets) > 1:
            total = Counter[str]()
            with self._spread(self._work.spellings, [each for each in targets if not each.is_stream], threads) as done:
                for spellings in done:
                    total.update(spellings)
            self._work = replace(self._work, project=rules.preferred(total))

    def _reported(self, target: Target, result: Result) -> Result:
        if result.document is None:
            return result
        new = self._unknown(target, result.findings)
        shown = self._changed(target, result.document)(new) if new else []
        return result._replace(findings=shown, known=len(result.findings) - len(new))

    def _unknown(self, target: Target, findings: Sequence[Finding]) -> Sequence[Finding]:
        known = self._baselines.get(target.settings)
        return known.new(self.files.place(target), findings) if known else findings

    def _revision(self, target: Target) -> Revision | None:
        top = repository_of(self.files.place(target).parent) if self._revisions else None
        return self._revisions.get(top) if top else None

    def _differs(self, target: Target) -> bool:
        """A repository inside the one that was named, such as a submodule, is no part of its change."""
        revision = self._revision(target)
        return target.is_stream or (revision.differs(self.files.place(target)) if revision else target.named)

    def _changed(self, target: Target, document: Document) -> Callable[[Sequence[Finding]], Sequence[Finding]]:
        """Return what keeps the findings on the lines that differ. A fix moves no line, so it holds after one too."""
        if (revision := self._revision(target)) is None:
            return list
        lines = revision.lines(self.files.place(target), document, target.settings.encoding)
        return lambda found: [finding for finding in found if finding.line in lines]
