"""Workflow commands, which GitHub Actions shows as annotations in a pull request."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from zhlm.io.table import printable
from zhlm.linting.documents import Document
from zhlm.linting.findings import Finding
from zhlm.linting.ignoring import real_place, repository_of
from zhlm.linting.messages import message, say
from zhlm.linting.reports import Report, place
from zhlm.linting.settings import Settings
from zhlm.linting.summary import Summary

_MOST = 10  # annotations of each level that GitHub keeps for a step
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


class _Annotation(NamedTuple):
    level: str
    text: str
    properties: dict[str, object]

    def command(self) -> str:
        listed = ",".join(f"{key}={str(value).translate(_IN_PROPERTY)}" for key, value in self.properties.items())
        return printable(f"::{self.level} {listed}::{self.text.translate(_IN_MESSAGE)}") + "\n"

    def logged(self) -> str:
        """A runner takes "::" at a line's start for a command, and "##[" anywhere in it."""
        return f"{self.level}: {printable(self.text).replace('##[', '## [')}\n"


def from_checkout(name: str) -> Path:
    """Return a file's path as GitHub needs it: from the top of its repository, and not through a link.

    That is the outermost repository in the job's workspace. Failing one, the path starts at the workspace or here.
    """
    whole = real_place(Path(os.path.realpath(os.path.dirname(name)), os.path.basename(name)))
    here = Path(os.path.realpath(os.curdir))
    tops = [repository_of(here), repository_of(whole.parent), here]
    if given := os.environ.get("GITHUB_WORKSPACE"):
        workspace = Path(os.path.realpath(given))
        inside = (folder for folder in reversed(whole.parents) if folder.is_relative_to(workspace))
        tops[:0] = [*(folder for folder in inside if os.path.exists(folder / ".git")), workspace]
    return next((whole.relative_to(top) for top in tops if top and whole.is_relative_to(top)), Path(name))


class GitHub(Report):
    """The message repeats the place, since the job's log shows the message alone.

    What GitHub would drop is written as plain lines of the log, and a notice counts them.
    """

    def __init__(self) -> None:
        self._found: list[_Annotation] = []

    def add(self, document: Document, findings: Sequence[Finding], settings: Settings) -> str:
        file = from_checkout(document.name).as_posix()
        for finding in findings:
            end = min(finding.edit.end, document.lines.bounds(finding.line)[1])
            columns = {"col": finding.column, "endColumn": document.lines.place(end)[1]}
            where = {} if document.format.binary else {"line": finding.line, **columns}
            text = f"{place(document, finding)} {message(finding, settings.messages)}"
            properties: dict[str, object] = {"file": file, **where, "title": f"zhlm ({finding.edit.kind})"}
            self._found.append(_Annotation("warning" if finding.warning else "error", text, properties))
        return ""

    def end(self, summary: Summary) -> str:
        def of_the_run(level: str, texts: Sequence[str]) -> list[_Annotation]:
            return [_Annotation(level, text, {"title": "zhlm"}) for text in texts]

        room, lines, unseen = dict.fromkeys(("error", "warning"), _MOST), [], 0
        for each in [*of_the_run("error", summary.errors), *self._found, *of_the_run("warning", summary.unread)]:
            room[each.level] -= 1
            unseen += room[each.level] < 0
            lines.append(each.logged() if room[each.level] < 0 else each.command())
        more = say("{:,} more findings are in the log, as GitHub shows 10 of a level.", summary.language).format(unseen)
        return "".join(lines + [notice.command() for notice in of_the_run("notice", [more] * bool(unseen))])
