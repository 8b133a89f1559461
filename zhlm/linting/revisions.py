"""What has changed since a git revision.

Git names the files. Their lines are compared here, as decoded text, so that it works for UTF-16 and Word files too,
and so that a change of encoding or line ends changes no line.
"""

import os
import subprocess
from collections.abc import Sequence
from pathlib import Path

from zhlm.linting.documents import Document
from zhlm.linting.findings import Lines


def _lines(text: str) -> list[str]:
    lines = Lines(text)
    return [text[slice(*lines.bounds(number))] for number in range(1, len(lines.starts) + 1)]


def _common(old: Sequence[str], new: Sequence[str]) -> int:
    return next((i for i, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), min(len(old), len(new)))


def changed_lines(before: str, after: str) -> set[int]:
    """Return the numbers of the lines of `after` that are new or changed, counted from 1."""
    from difflib import SequenceMatcher

    old, new = _lines(before), _lines(after)
    head = _common(old, new)
    tail = _common(old[head:][::-1], new[head:][::-1])
    steps = SequenceMatcher(None, old[head : len(old) - tail], new[head : len(new) - tail]).get_opcodes()
    return {head + 1 + line for step, _, _, start, end in steps if step != "equal" for line in range(start, end)}


class Revision:
    """A commit, beside the working tree of the repository at `top`. Files are named by their absolute paths.

    name: as git takes it. With "..." after it, the commit at which HEAD branched from it.
    """

    def __init__(self, top: Path, name: str) -> None:
        self._top, given = top, name.removesuffix("...")
        try:
            self._commit = self._words("rev-parse", "--verify", "--end-of-options", f"{given}^{{commit}}")[0].strip()
            if given != name:
                self._commit = self._words("merge-base", self._commit, "HEAD")[0].strip()
        except ValueError as error:
            raise ValueError(
                f"--since {name}: there is no such commit in {top} ({error}). "
                "In a shallow clone, fetch it first (actions/checkout: fetch-depth: 0)."
            ) from None
        self._tracked = set(self._words("ls-files", "-z"))
        self._old_names: dict[str, str] = {}  # of the files that differ
        words = iter(self._words("diff", "--name-status", "-z", "--find-renames", "-l0", self._commit, "--")[:-1])
        for status in words:
            old = next(words)
            self._old_names[next(words) if status[0] in "RC" else old] = old

    def differs(self, file: Path) -> bool:
        """Return whether the file is changed, new or untracked."""
        name = file.relative_to(self._top).as_posix()
        return name in self._old_names or name not in self._tracked

    def lines(self, file: Path, document: Document, encoding: str | None) -> set[int]:
        """Return the numbers of the lines that differ. A file that was renamed is compared with its old self."""
        name = file.relative_to(self._top).as_posix()
        try:
            data = self._git("cat-file", "blob", f"{self._commit}:{self._old_names.get(name, name)}")
            before = Document.of(data, document.name, encoding).text
        except ValueError:  # it was not there, or held no text
            before = ""
        return changed_lines(before, document.text)

    def _words(self, *arguments: str) -> list[str]:
        return os.fsdecode(self._git(*arguments)).split("\0")

    def _git(self, *arguments: str) -> bytes:
        try:
            done = subprocess.run(["git", "-C", self._top, *arguments], stdin=subprocess.DEVNULL, capture_output=True)
        except FileNotFoundError:
            raise OSError("--since needs git, which is not on the PATH.") from None
        if done.returncode:
            raise ValueError(f"git {arguments[0]}: {' '.join(done.stderr.decode(errors='replace').split())}")
        return done.stdout
