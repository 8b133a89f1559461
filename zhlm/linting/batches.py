"""Check a batch of files, in any process."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from zhlm.io.files import BinaryFileError
from zhlm.linting import baseline
from zhlm.linting.checking import Checker
from zhlm.linting.discovery import Target
from zhlm.linting.documents import Document
from zhlm.linting.findings import Finding
from zhlm.linting.formats import Prose
from zhlm.linting.reports import page, sarif
from zhlm.linting.settings import Settings

BINARY, EXCLUDED, OWN = "binary", "excluded", "one of zhlm's own files"


class Result(NamedTuple):
    """What came of one file."""

    findings: Sequence[Finding] = ()
    document: Document | None = None  # if it has findings
    skipped: str | None = None  # the file is BINARY, EXCLUDED or OWN
    error: Exception | None = None
    known: int = 0  # findings that the baseline took out


def is_report(text: str) -> bool:
    """Return whether zhlm wrote this: a baseline, a page of findings or a SARIF log."""
    return any(start.match(text) for start in (baseline.START, page.START, sarif.START))


def _attempt(step: Callable[[Target, Any], object], target: Target, so_far: object) -> object:
    try:
        return so_far if isinstance(so_far, Result) else step(target, so_far)
    except BinaryFileError:
        return Result(skipped=BINARY)
    except (OSError, ValueError, ImportError, MemoryError) as error:
        return Result(error=error)


@dataclass(frozen=True)
class Batches:
    """Takes each step for all the files before the next step, whose tables would push its own out of the cache."""

    checkers: dict[Settings, Checker]
    encoding: str | None
    stdin_name: str | None

    def __call__(self, targets: Sequence[Target]) -> list[Result]:
        """Return each file's result. An error ends the steps of its own file only."""
        states: list[Any] = [None] * len(targets)
        for step in (self._read, self._parse, self._find):
            states = [_attempt(step, target, state) for target, state in zip(targets, states, strict=True)]
        return states

    def _read(self, target: Target, _: None) -> Document | Result:
        document = Document.read(target.path, self.encoding, self.stdin_name if target.path == "-" else None)
        return Result(skipped=OWN) if is_report(document.text) else document

    def _parse(self, target: Target, document: Document) -> tuple[Document, Prose]:
        try:
            return document, self.checkers[target.settings].parse(document.text, document.format)
        except ValueError as error:
            raise ValueError(f"{document.name}: {error}") from None

    def _find(self, target: Target, parsed: tuple[Document, Prose]) -> Result:
        document, prose = parsed
        findings = self.checkers[target.settings].findings(prose, document.format)
        return Result(findings, document if findings else None)
