"""A baseline: the findings that a project had when it began to check, so that only new ones are reported."""

import json
import os
import re
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

from zhlm.io.files import read_lines
from zhlm.io.writing import atomic_write
from zhlm.linting.findings import Context, Finding

VERSION = 1
START = re.compile(r'\s*\{\s*"zhlm-baseline"')  # of the file
_CLAUSE_END = re.compile(r"[^\w\s]")


def _clause(context: Context) -> Context:
    before, after = _CLAUSE_END.split(context.before)[-1], _CLAUSE_END.split(context.after)[0]
    return Context("".join(before.split()), context.wrong, "".join(after.split()))


def _dump(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


class Baseline:
    """Each file's findings by their context, never by their line. Names start at the baseline's own folder."""

    def __init__(self, path: Path) -> None:
        self.path, self._folder = path, os.path.realpath(path.parent)
        self._known: dict[str, list[Context]] = {}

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
                    baseline._known[name] = [Context(*map(str, entry)) for entry in entries]
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
            where = f":{error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
            raise ValueError(f"{path}{where}: this is not a baseline. Make one with --write-baseline.") from None
        if version != VERSION:
            raise ValueError(f"{path}: this baseline has version {version!r}. Upgrade zhlm, or write it again.")
        return baseline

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
        return left

    def record(self, file: Path, findings: Sequence[Finding]) -> None:
        """Let these be the file's known findings."""
        self._known[self._name(file)] = [finding.context for finding in findings]

    def write(self) -> None:
        """Write the file atomically: sorted, and with a finding on each line, so that it merges well."""
        files = [
            f"  {_dump(name)}: [\n" + ",\n".join(f"    {_dump(context)}" for context in sorted(known)) + "\n  ]"
            for name, known in sorted(self._known.items())
            if known and os.path.exists(os.path.join(self._folder, name))
        ]
        text = f'{{"zhlm-baseline": {VERSION}, "files": {{\n' + ",\n".join(files) + "\n}}\n"
        with atomic_write(self.path) as stream:
            stream.write(text.encode("utf-8", "backslashreplace"))

    def _name(self, file: Path) -> str:
        same_drive = os.path.splitdrive(file)[0].lower() == os.path.splitdrive(self._folder)[0].lower()
        return Path(os.path.relpath(file, self._folder) if same_drive else file).as_posix()
