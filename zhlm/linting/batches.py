"""Check a batch of files, in any process."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from zhlm.io.files import BinaryFileError
from zhlm.linting import baseline, formats, rules
from zhlm.linting.checking import Checker
from zhlm.linting.discovery import Target
from zhlm.linting.documents import Document, format_of
from zhlm.linting.findings import Finding
from zhlm.linting.formats import Prose, Unread
from zhlm.linting.reports import page, sarif
from zhlm.linting.settings import Settings

BINARY = "it is binary. If it is text, name its encoding (--encoding)"
UNDECODED = "it cannot be read as text. Name it on the command line to see why"
EXCLUDED, OWN = Unread("it is excluded", False), Unread("it is one of zhlm's own files", False)


class Result(NamedTuple):
    """What came of one file."""

    findings: Sequence[Finding] = ()
    document: Document | None = None  # if it has findings, or is a Word file, which can be copied without any
    skipped: Unread | None = None
    error: Exception | None = None
    known: int = 0  # findings that the baseline took out
    doubts: Sequence[Finding] = ()  # for a baseline that is being written


def is_report(text: str) -> bool:
    """Return whether zhlm wrote this: a baseline, a page of findings or a SARIF log."""
    return any(start.match(text) for start in (baseline.START, page.START, sarif.START))


def _attempt(step: Callable[[Target, Any], object], target: Target, so_far: object) -> object:
    try:
        return so_far if isinstance(so_far, Result) else step(target, so_far)
    except (OSError, ValueError, ImportError, MemoryError) as error:
        return Result(error=error)


def _through(targets: Sequence[Target], *steps: Callable[[Target, Any], object]) -> list[Any]:
    """Take each step for all the files before the next step, whose tables would push its own out of the cache."""
    states: list[Any] = [None] * len(targets)
    for step in steps:
        states = [_attempt(step, target, state) for target, state in zip(targets, states, strict=True)]
    return states


@dataclass(frozen=True)
class Batches:
    """The work on files. An error ends that of its own file only."""

    checkers: dict[Settings, Checker]
    stdin_name: str | None
    doubters: dict[Settings, Checker] = field(default_factory=dict)  # find the doubts for a baseline
    project: Mapping[str, str] | None = None  # what `rules.preferred` makes of the files' `spellings`

    def results(self, targets: Sequence[Target]) -> list[Result]:
        """Return each file's result."""
        return _through(targets, self._read, self._parse, self._find)

    def spellings(self, targets: Sequence[Target]) -> list[Counter[str]]:
        """Return how often each file that can be read writes each term."""
        return [rules.spellings(each.text) for each in _through(targets, self._skim) if not isinstance(each, Result)]

    def _skim(self, target: Target, _: None) -> Document | Result:
        """Naming a file's encoding costs more than counting its terms, and valid UTF-8 needs no naming."""
        with suppress(ValueError):
            if not is_report((document := Document.read(target.path, target.settings.encoding or "utf-8")).text):
                return document
        return self._read(target, None)

    def _read(self, target: Target, _: None) -> Document | Result:
        name = self.stdin_name if target.path == "-" else None
        try:
            document = Document.read(target.path, target.settings.encoding, name)
        except BinaryFileError:
            return Result(skipped=Unread(BINARY, format_of(target.path) is not formats.UNKNOWN))
        except ValueError:
            if target.named or format_of(target.path) is not formats.UNKNOWN:
                raise
            return Result(skipped=Unread(UNDECODED, True))
        return Result(skipped=OWN) if is_report(document.text) else document

    def _parse(self, target: Target, document: Document) -> tuple[Document, Prose]:
        try:
            return document, self.checkers[target.settings].parse(document.text, document.format)
        except ValueError as error:
            raise ValueError(f"{document.name}: {error}") from None

    def _find(self, target: Target, parsed: tuple[Document, Prose]) -> Result:
        (document, prose), doubter = parsed, self.doubters.get(target.settings)
        findings = self.checkers[target.settings].findings(prose, document.format, spellings=self.project)
        if document.read_only:
            findings = [replace(finding, held=document.read_only) for finding in findings]
        doubts = doubter.findings(prose, document.format, doubter.corrector) if doubter else ()
        return Result(findings, document if findings or document.format.binary else None, doubts=doubts)
