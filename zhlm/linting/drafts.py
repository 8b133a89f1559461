"""A text that is being written, checked as `zhlm check` would check it once saved."""

import os
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from zhlm.correction.corrector import for_editing
from zhlm.correction.results import Correction
from zhlm.linting import fixing, formats
from zhlm.linting.baseline import Baseline
from zhlm.linting.batches import is_report
from zhlm.linting.checking import Checker
from zhlm.linting.discovery import Excludes
from zhlm.linting.documents import format_of
from zhlm.linting.findings import Finding
from zhlm.linting.formats import Format
from zhlm.linting.links import Links
from zhlm.linting.settings import Finder, Settings


@lru_cache(maxsize=8)
def _loaded(settings: Settings, versions: object) -> tuple[Checker, Baseline | None]:
    return Checker(settings), Baseline.read(settings.baseline) if settings.baseline else None


def _versions(settings: Settings) -> object:
    """Return what changes when one of the settings' files does."""
    return tuple((status.st_mtime_ns, status.st_size) for status in map(os.stat, filter(Path.exists, settings.files())))


def loaded(settings: Settings) -> tuple[Checker, Baseline | None]:
    """Return the checker and baseline of these settings, made anew only when one of their files has changed."""
    return _loaded(settings, _versions(settings))


class Draft:
    """One file's text as it changes. It remembers its lines, so that a check after a small change is quick.

    path: absolute; the file need not exist.
    format: None for the one that the path shows.
    """

    def __init__(self, path: Path, format: Format | None = None) -> None:
        self.path, self.format = path, format or format_of(str(path))
        self._editing: tuple[Checker, Callable[[str], Correction]] | None = None

    def check(self, text: str, finder: Finder) -> list[Finding]:
        """Return the findings, under the settings, excludes and baseline that `finder` gives the file."""
        settings = finder.settings(self.path.parent)
        is_own = os.path.realpath(self.path) in map(os.path.realpath, finder.files()) or is_report(text)
        if is_own or formats.unread(self.path) or Excludes(finder).cover(self.path, False):
            return []
        checker, baseline = loaded(settings)
        if self._editing is None or self._editing[0] is not checker:
            self._editing = checker, for_editing(checker.corrector)
        found = checker.check(text, self.format, correct=self._editing[1])
        return baseline.new(self.path, found) if baseline else found

    def fix(self, text: str, finder: Finder) -> fixing.Fixed:
        """Return what `zhlm check --fix` would make of the text. No file is changed."""
        links, folder = Links((), None), self.path.parent

        def check(changed: str) -> list[Finding]:
            return links.hold(self.check(changed, finder), finder.root(folder))

        return fixing.fix(text, check(text), check, unsafe=bool(finder.settings(folder).unsafe_fixes))
