"""Find the files to check, leaving out what git ignores and what the settings exclude."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from zhlm.linting.ignoring import Ignored, Patterns, matches
from zhlm.linting.settings import Finder, Settings

_VERSION_CONTROL = {".git", ".hg", ".svn"}


class Target(NamedTuple):
    """A file to check."""

    path: str  # as the user would spell it; "-" is standard input
    folder: Path  # the absolute path of the folder that it is in
    settings: Settings
    named: bool  # on the command line, and not found in a folder

    @property
    def is_stream(self) -> bool:
        """Whether it can be read only once, as a pipe can."""
        return self.named and (self.path == "-" or (os.path.exists(self.path) and not os.path.isfile(self.path)))


def folder_of(path: str | Path) -> Path:
    """Return the absolute path of the folder that holds a file."""
    return Path(os.path.realpath(os.path.dirname(path)))


def _patterns(folder: Path, exclude: Iterable[str]) -> Patterns:
    """Unlike git, this takes "./vendor" for "/vendor", since a shell completes paths so."""
    return Patterns(folder, (line[1:] if line.startswith("./") else line for line in exclude))


class Excludes:
    """The `exclude` patterns. A path is judged by the settings of the folder that it is in, as in ruff."""

    def __init__(self, finder: Finder) -> None:
        self._finder = finder
        self._given = _patterns(finder.home, finder.given.exclude)
        self._saved: dict[Path, Patterns] = {}

    def of(self, folder: Path) -> list[Patterns]:
        """Return the patterns for the entries of a folder."""
        saved = self._finder.saved(folder)
        if saved is None or saved.file is None:
            return [self._given]
        if saved.file not in self._saved:
            self._saved[saved.file] = _patterns(saved.file.parent, saved.exclude)
        return [self._saved[saved.file], self._given]

    def cover(self, path: Path, is_folder: bool) -> bool:
        """Return whether the absolute path, or a folder of its project that holds it, is excluded."""
        saved = self._finder.saved(path if is_folder else path.parent)
        tops = [self._finder.home, *([saved.file.parent] if saved and saved.file else [])]
        return any(
            matches(self.of(step.parent), str(step), is_folder or step != path)
            for step in (path, *path.parents)
            if any(top in step.parents for top in tops)
        )


def walk(
    top: str, excludes: Callable[[Path], list[Patterns]], on_error: Callable[[Exception], None]
) -> Iterator[tuple[Path, list[str]]]:
    """Yield each folder's absolute path and its files, in order. Links to folders are not followed."""
    start = Path(os.path.realpath(top))
    pending = [(top, start, Ignored.above(start))]
    while pending:
        shown, folder, ignored = pending.pop()
        try:
            entries = sorted(os.scandir(shown), key=lambda entry: entry.name)
            ignored, excluded = ignored.inside(folder), excludes(folder)
        except OSError as error:
            on_error(error)
            continue
        files, folders = [], []
        for entry in entries:
            whole, is_folder = os.path.join(folder, entry.name), entry.is_dir(follow_symlinks=False)
            if entry.name in _VERSION_CONTROL or any(matches(s, whole, is_folder) for s in (ignored.stack, excluded)):
                continue
            path = entry.name if shown == os.curdir else entry.path
            if is_folder:
                folders.append((path, Path(whole), ignored))
            elif os.path.isfile(path):
                files.append(path)
        yield folder, files
        pending += reversed(folders)


def below(top: str, finder: Finder, excludes: Excludes, on_error: Callable[[Exception], None]) -> Iterator[Target]:
    """Yield the files in a folder. The command line's patterns start there as well as at the working folder."""
    given = _patterns(Path(os.path.realpath(top)), finder.given.exclude)
    for folder, files in walk(top, lambda folder: [*excludes.of(folder), given], on_error):
        settings = finder.settings(folder)
        yield from (Target(path, folder, settings, False) for path in files)
