"""One run over files and folders: which files are checked, with which settings, and what is found in each."""

import os
import stat
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from zhlm.linting import discovery, workers
from zhlm.linting.baseline import Baseline
from zhlm.linting.batches import EXCLUDED, OWN, Batches, Result
from zhlm.linting.checking import Checker
from zhlm.linting.discovery import Excludes, Target
from zhlm.linting.settings import Finder, Settings
from zhlm.text.parallel import thread_count


def _identity(path: str | Path | int) -> object:
    """Return what all the names of a file have in common."""
    status = os.stat(path)
    return (status.st_dev, status.st_ino) if status.st_ino or isinstance(path, int) else os.path.realpath(path)


def _is_stream(target: Target) -> bool:
    return target.named and (target.path == "-" or (os.path.exists(target.path) and not os.path.isfile(target.path)))


class Project:
    """The files at these paths. All settings are read at once, so that a wrong one stops a run before any fix.

    given: what the command line sets.
    stdin_name: the file that "-" stands for, whose name gives it a format and settings.
    """

    def __init__(
        self, paths: Sequence[str], given: Settings, encoding: str | None = None, stdin_name: str | None = None
    ) -> None:
        self.finder = Finder(given, Path(os.path.realpath(os.curdir)))
        self.errors: list[Exception] = []  # of folders that could not be read
        self.targets: list[Target] = []
        self.encoding, self._stdin_name = encoding, stdin_name
        self._skipped: dict[Target, str] = {}
        self._sizes = Counter[Target]()
        excludes = Excludes(self.finder)
        self._admit([target for path in paths for target in self._found(path, excludes)])

    def place(self, target: Target) -> Path:
        """Return a file's absolute path."""
        return target.folder / os.path.basename(self._stdin_name or "-" if target.path == "-" else target.path)

    @contextmanager
    def results(self, threads: int | None = None, *, baselines: bool = True) -> Iterator[Iterator[Result]]:
        """Yield each target's result, in order. `threads` counts processes; None is one for each core."""
        todo = [target for target in self.targets if target not in self._skipped]
        settings = dict.fromkeys(target.settings for target in todo)
        work = Batches({each: Checker(each) for each in settings}, self.encoding, self._stdin_name)
        read = cache(Baseline.read)
        known = {each: read(each.baseline) for each in settings if each.baseline and baselines}
        # A second opinion is slow, and uses all cores itself. A pipe can be read in this process only.
        singly = self.finder.given.second_opinion or any(_is_stream(target) for target in todo)
        batches = [[target] for target in todo] if singly else workers.batched(todo, self._sizes)
        with workers.results(work, batches, 1 if singly else thread_count(threads)) as done:
            yield (
                Result(skipped=self._skipped[target])
                if target in self._skipped
                else self._new(target, next(done), known.get(target.settings))
                for target in self.targets
            )

    def _new(self, target: Target, result: Result, known: Baseline | None) -> Result:
        if known is None or not result.findings:
            return result
        new = known.new(self.place(target), result.findings)
        return result._replace(findings=new, known=len(result.findings) - len(new))

    def _found(self, path: str, excludes: Excludes) -> Iterator[Target]:
        path = str(Path(path)) if path and Path(path) != Path("-") else path
        is_folder = path != "-" and os.path.isdir(path)
        name = self._stdin_name or "-" if path == "-" else path
        whole = Path(os.path.realpath(path)) if is_folder else discovery.folder_of(name) / os.path.basename(name)
        target = Target(path, whole.parent, self.finder.settings(whole if is_folder else whole.parent), True)
        if name != "-" and (path == "-" or os.path.exists(path)) and excludes.cover(whole, is_folder):
            self._skipped[target] = EXCLUDED
            yield target
        elif is_folder:
            yield from discovery.below(path, self.finder, excludes, self.errors.append)
        else:
            yield target

    def _admit(self, found: list[Target]) -> None:
        """Take each file once. The settings' own files, and the one that the output goes to, are left out."""
        own, seen = set(), set()
        for file in self.finder.files():
            with suppress(OSError):
                own.add(_identity(file))
        with suppress(OSError, ValueError):
            if stat.S_ISREG(os.stat(sys.stdout.fileno()).st_mode):
                own.add(_identity(sys.stdout.fileno()))
        for target in found:
            identity: object = target.path
            if target.path != "-" and target not in self._skipped:
                with suppress(OSError):  # reading it will tell
                    identity = _identity(target.path)
                    self._sizes[target] = os.path.getsize(target.path)
            if identity in own:
                self._skipped[target] = OWN
            if identity not in seen and (target.named or identity not in own):
                seen.add(identity)
                self.targets.append(target)
