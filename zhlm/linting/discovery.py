"""Find the files to check, leaving out what git ignores and what the settings exclude."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from pathspec import GitIgnoreSpec

Patterns = tuple[Path, GitIgnoreSpec]  # and the folder at which they start
_VERSION_CONTROL = {".git", ".hg", ".svn"}


def patterns(folder: Path, lines: Iterable[str]) -> Patterns:
    """Return .gitignore patterns. Like git, this passes over a pattern that means nothing."""
    valid: list[Any] = []
    for line in lines:
        try:
            valid += GitIgnoreSpec.from_lines([line]).patterns
        except ValueError:
            continue
    return folder.resolve(), GitIgnoreSpec(valid)


def _read(folder: Path, name: str = ".gitignore") -> list[Patterns]:
    if not (path := folder / name).is_file():
        return []
    # To git, patterns are bytes, as file names are.
    return [patterns(folder, os.fsdecode(path.read_bytes()).removeprefix("\ufeff").splitlines())]


def _inherited(folder: Path) -> list[Patterns]:
    """Return the patterns of the folders above, up to the top of the repository."""
    above = [folder.resolve(), *folder.resolve().parents]
    top = next((i for i, parent in enumerate(above) if (parent / ".git").exists()), None)
    if top is None:
        return []
    return _read(above[top], ".git/info/exclude") + [found for i in range(top, 0, -1) for found in _read(above[i])]


def _matches(stack: list[Patterns], path: Path, is_folder: bool) -> bool:
    """The innermost patterns that speak of the path decide."""
    whole = path.parent.resolve() / path.name
    for folder, spec in reversed(stack):
        if whole.is_relative_to(folder):
            verdict = spec.check_file(whole.relative_to(folder).as_posix() + "/" * is_folder).include
            if verdict is not None:
                return verdict
    return False


def files(target: Path, excluded: list[Patterns], on_error: Callable[[OSError], None]) -> Iterator[Path]:
    """Yield the files in order. A file given by name is checked even if git ignores it."""
    if not target.is_dir():
        if not _matches(excluded, target, False):
            yield target
        return
    stacks = {target: _inherited(target)}
    for name, folders, names in os.walk(target, onerror=on_error):
        stack = stacks.pop(folder := Path(name))
        try:
            stack = stack + _read(folder)
        except OSError as error:
            on_error(error)
        for entries, is_folder in ((folders, True), (names, False)):
            entries[:] = [
                entry
                for entry in sorted(set(entries) - _VERSION_CONTROL)
                if not any(_matches(rules, folder / entry, is_folder) for rules in (stack, excluded))
            ]
        stacks |= {folder / entry: stack for entry in folders}
        yield from (folder / entry for entry in names if (folder / entry).is_file())
