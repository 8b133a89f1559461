"""A baseline: the findings that a project had when it began to check, so that only new ones are reported.

A typo's confidence depends on the rest of its document, so a change in one place can lift an old clause over the
threshold in another. A baseline therefore holds doubts too: a digest of each clause that is suspected on its own.
"""

import json
import os
import re
import zlib
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from zhlm.io.files import read_lines
from zhlm.io.writing import atomic_write
from zhlm.linting.findings import Context, Finding
from zhlm.linting.ignoring import real_place
from zhlm.linting.rules import RULES
from zhlm.linting.settings import Settings

VERSION = 1
START = re.compile(r'\s*\{\s*"zhlm-baseline"')  # of the file
_MARK = '"zhlm-baseline"'
_DOUBT = 0.05  # of a sentence's own confidence; no document lifts an edit with less over its threshold
_CERTAIN = {"replacement", "term", *RULES}
_CLAUSE_END = re.compile(r"[^\w\s]")


def _clause(context: Context) -> Context:
    before, after = _CLAUSE_END.split(context.before)[-1], _CLAUSE_END.split(context.after)[0]
    return Context("".join(before.split()), context.wrong, "".join(after.split()))


def _digests(findings: Sequence[Finding]) -> list[str | None]:
    """Return the digest of each finding's clause, or None for one that is certain and so was never in doubt."""
    clauses = ("".join(_clause(finding.context)).encode("utf-8", "surrogatepass") for finding in findings)
    return [
        None if finding.edit.kind in _CERTAIN else f"{zlib.crc32(clause):08x}"
        for finding, clause in zip(findings, clauses, strict=True)
    ]


def doubting(settings: Settings) -> Settings:
    """Return the settings under which a document's sentences, each taken alone, give its doubts."""
    return replace(settings, threshold=min(settings.threshold or _DOUBT, _DOUBT), select=())


def _dump(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


class Baseline:
    """Each file's findings by their context, never by their line. Names start at the baseline's own folder."""

    def __init__(self, path: Path) -> None:
        self.path, self._folder = path, os.path.realpath(path.parent)
        self._known: dict[str, list[Context]] = {}
        self._doubts: dict[str, list[str]] = {}

    @classmethod
    def read(cls, path: Path) -> "Baseline":
        """Return the baseline in a file, or raise ValueError."""
        if not path.exists():
            raise ValueError(f"{path}: there is no such baseline. Make it with --write-baseline.")
        baseline, text = cls(path), "\n".join(read_lines(path))
        try:
            saved = json.loads(text)
            if (version := saved["zhlm-baseline"]) == VERSION:
                for name, entries in saved["files"].items():
                    baseline._known[baseline._saved_name(name)] = [Context(*map(str, entry)) for entry in entries]
                for name, digests in saved.get("doubts", {}).items():
                    baseline._doubts[baseline._saved_name(name)] = digests.split()
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
            where = f":{error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
            remedy = "Mend it, or delete it and" if _MARK in text else "Choose another name, and"
            remedy += " make one with --write-baseline."
            raise ValueError(f"{path}{where}: this is not a baseline. {remedy}") from None
        if version != VERSION:
            raise ValueError(
                f"{path}: this baseline has version {version!r}. Upgrade zhlm, or delete it and write it again."
            )
        return baseline

    @classmethod
    def to_update(cls, path: Path) -> "Baseline":
        """Return the baseline that is there, so that files not checked now keep their entries, or else a new one."""
        return cls.read(path) if path.is_file() and path.stat().st_size else cls(path)

    def new(self, file: Path, findings: Sequence[Finding]) -> list[Finding]:
        """Return the findings that are not known. Each entry excuses one: in its sentence, or else in its clause."""
        known, left = self._known.get(self._name(file), []), list(findings)
        keys: list[Callable[[Context], Context]] = [lambda context: context, _clause]
        for key in keys:
            spare = Counter(map(key, known))
            unmatched = []
            for finding in left:
                spare[key(finding.context)] -= 1
                if spare[key(finding.context)] < 0:
                    unmatched.append(finding)
            known, left = [context for context, n in spare.items() for _ in range(n)], unmatched
        doubts, new = Counter[str | None](self._doubts.get(self._name(file), ())), []
        for finding, digest in zip(left, _digests(left), strict=True):
            doubts[digest] -= 1
            if doubts[digest] < 0:
                new.append(finding)
        return new

    def record(self, file: Path, findings: Sequence[Finding], doubts: Sequence[Finding] = ()) -> None:
        """Let these be the file's known findings. `doubts` are its findings under the `doubting` settings."""
        self._known[self._name(file)] = [finding.context for finding in findings]
        others = Counter(_digests(doubts)) - Counter(_digests(findings))
        self._doubts[self._name(file)] = sorted(filter(None, others.elements()))

    def write(self) -> None:
        """Write the file atomically: sorted, and with a finding on each line, so that it merges well."""
        names = sorted(name for name in {*self._known, *self._doubts} if os.path.exists(Path(self._folder, name)))
        files = ",\n".join(
            f"  {_dump(name)}: [\n" + ",\n".join(f"    {_dump(context)}" for context in sorted(known)) + "\n  ]"
            for name in names
            if (known := self._known.get(name))
        )
        doubts = ",\n".join(
            f"  {_dump(name)}: {_dump(' '.join(digests))}" for name in names if (digests := self._doubts.get(name))
        )
        text = f'{{{_MARK}: {VERSION}, "files": {{\n{files}\n}}, "doubts": {{\n{doubts}\n}}}}\n'
        with atomic_write(self.path) as stream:
            stream.write(text.encode("utf-8", "backslashreplace"))

    def _saved_name(self, name: str) -> str:
        return self._name(Path(os.path.normpath(Path(self._folder, name))))

    def _name(self, file: Path) -> str:
        file = real_place(file)
        same_drive = os.path.splitdrive(file)[0].lower() == os.path.splitdrive(self._folder)[0].lower()
        return Path(os.path.relpath(file, self._folder) if same_drive else file).as_posix()
