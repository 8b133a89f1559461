"""Workflow commands, which GitHub Actions shows as annotations in a pull request."""

import os
from collections.abc import Sequence
from pathlib import Path

from zhlm.io.table import printable
from zhlm.linting.documents import Document
from zhlm.linting.findings import Finding
from zhlm.linting.reports import Report, message, place
from zhlm.linting.summary import Summary

_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def _command(text: str, **properties: object) -> str:
    listed = ",".join(f"{key}={printable(str(value).translate(_IN_PROPERTY))}" for key, value in properties.items())
    return f"::error {listed}::{printable(text.translate(_IN_MESSAGE))}\n"


def from_checkout(name: str) -> Path:
    """Return a file's path as GitHub needs it: from the top of the checkout, or else from the working folder."""
    whole = Path(os.path.abspath(name))
    for top in map(Path, filter(None, [os.environ.get("GITHUB_WORKSPACE"), os.getcwd()])):
        if whole.is_relative_to(top):
            return whole.relative_to(top)
    return Path(name)


class GitHub(Report):
    """The message repeats the place, since the job's log shows the message alone."""

    def add(self, document: Document, findings: Sequence[Finding]) -> str:
        file, commands = from_checkout(document.name).as_posix(), []
        for finding in findings:
            end = min(finding.edit.end, document.lines.bounds(finding.line)[1])
            columns = {"col": finding.column, "endColumn": document.lines.place(end)[1]}
            where = {} if document.format.binary else {"line": finding.line, **columns}
            text = f"{place(document, finding)} {message(finding)}"
            commands.append(_command(text, file=file, **where, title=f"zhlm ({finding.edit.kind})"))
        return "".join(commands)

    def end(self, summary: Summary) -> str:
        return "".join(_command(error, title="zhlm") for error in summary.errors)
