"""The files that some paths stand for: each once, with its settings, or with the reason why it is not read."""

import os
import stat
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from zhlm.linting import discovery, formats
from zhlm.linting.batches import EXCLUDED, OWN
from zhlm.linting.discovery import Excludes, Target
from zhlm.linting.formats import Unread
from zhlm.linting.ignoring import real_place, repository_of
from zhlm.linting.settings import Finder


def _identity(path: str | Path | int) -> object:
    """Return what all the names of a file have in common."""
    status = os.stat(path)
    return (status.st_dev, status.st_ino) if status.st_ino or isinstance(path, int) else os.path.realpath(path)


class Selection:
    """stdin_name: the file that "-" stands for."""

    def __init__(self, paths: Sequence[str], finder: Finder, stdin_name: str | None = None) -> None:
        self.errors: list[Exception] = []  # of folders that could not be read
        self.skipped: dict[Target, Unread] = {}
        self.sizes = Counter[Target]()  # in bytes
        self._finder, self._excludes, self._stdin_name = finder, Excludes(finder), stdin_name
        self._folders: list[Path] = []  # of the paths
        self.targets = self._admitted([target for path in paths for target in self._found(path)])

    def place(self, target: Target) -> Path:
        """Return a file's absolute path, as its repository knows it."""
        return real_place(target.folder / os.path.basename(self._name(target.path)))

    def repositories(self) -> set[Path]:
        """Return the tops of the git repositories that the paths are in, or raise ValueError if one is in none."""
        tops = set()
        for folder in self._folders:
            if (top := repository_of(folder)) is None:
                raise ValueError(f"{folder}: this is not in a git repository, which --since needs.")
            tops.add(top)
        return tops

    def _name(self, path: str) -> str:
        return self._stdin_name or "-" if path == "-" else path

    def _found(self, path: str) -> Iterator[Target]:
        path = str(Path(path)) if path and Path(path) != Path("-") else path
        is_folder, name = path != "-" and os.path.isdir(path), self._name(path)
        whole = Path(os.path.realpath(path)) if is_folder else discovery.folder_of(name) / os.path.basename(name)
        self._folders.append(whole if is_folder else whole.parent)
        target = Target(path, whole.parent, self._finder.settings(self._folders[-1]), True)
        if name != "-" and (path == "-" or os.path.exists(path)) and self._excludes.cover(whole, is_folder):
            self.skipped[target] = EXCLUDED
            yield target
        elif is_folder:
            yield from discovery.below(path, self._finder, self._excludes, self.errors.append)
        else:
            yield target

    def _admitted(self, found: list[Target]) -> list[Target]:
        """Take each file once, by its own name if that is among them, and not by that of a link to it."""
        own, taken = self._own(), dict[object, Target]()
        for target in sorted(found, key=lambda target: os.path.islink(target.path)):
            identity: object = target.path
            if target not in self.skipped:
                with suppress(OSError):  # reading it will tell
                    if target.path != "-":
                        identity, self.sizes[target] = _identity(target.path), os.path.getsize(target.path)
                    if reason := OWN if identity in own else formats.unread(self._name(target.path)):
                        self.skipped[target] = reason
            if target.named or identity not in own:
                taken.setdefault(identity, target)
        kept = set(taken.values())
        return [target for target in dict.fromkeys(found) if target in kept]

    def _own(self) -> set[object]:
        """Return the identities of the settings' own files, and of the one that the output goes to."""
        own = set()
        for file in self._finder.files():
            with suppress(OSError):
                own.add(_identity(file))
        with suppress(OSError, ValueError):
            if stat.S_ISREG(os.stat(sys.stdout.fileno()).st_mode):
                own.add(_identity(sys.stdout.fileno()))
        return own
