"""How the linter does on documents with real typos: planted in edited text, and in the files where they stood."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, cycle, islice
from typing import Any, NamedTuple

from zhlm.correction.results import apply
from zhlm.linting.findings import Finding

SENTENCES = 30  # of edited text before each faulty one
_HAN = re.compile("[\u3400-\u9fff]")

Check = Callable[[str], Sequence[Finding]]


class Planted(NamedTuple):
    """A document whose last line, from `start` on, should be `target`."""

    text: str
    start: int
    target: str


class PlantedScore(NamedTuple):
    """The figures for some planted documents. Findings are counted on the other lines, in 10,000 Han characters."""

    fixed: float  # percent of the faulty sentences that come out exactly as their targets
    safely_fixed: float  # and that do so by the safe fixes alone
    wrong: float  # findings, those of kind "de" aside
    wrong_particles: float
    wrong_fixes: float  # percent of the distinct safe fixes on the other lines


class FileScore(NamedTuple):
    """The figures for whole files."""

    found: float  # percent of the marked typos for which one finding gives the fixed line
    findings: float  # for each 10,000 Han characters, those of kind "de" aside


def plant(pairs: Iterable[tuple[str, str]], edited: Sequence[str]) -> Iterator[Planted]:
    """Yield a document for each pair: the next sentences of the edited text, which wraps around, and the faulty one."""
    sentences = cycle(edited)
    for source, target in pairs:
        head = "".join(f"{sentence}\n\n" for sentence in islice(sentences, SENTENCES))
        yield Planted(head + source, len(head), target)


def _edited_line(lines: Sequence[str], finding: Finding) -> str:
    line, edit = lines[finding.line - 1], finding.edit
    return line[: finding.column - 1] + edit.right + line[finding.column - 1 + edit.end - edit.start :]


def score_planted(documents: Iterable[Planted], check: Check, accepted: set[str]) -> PlantedScore:
    """Return the figures. accepted: the lines of edited text, each after one edit that is right or arguable."""
    count = fixed = safely = characters = 0
    wrong, fixes = {False: 0, True: 0}, set[str]()
    for text, start, target in documents:
        found, lines = check(text), text.split("\n")
        own = [finding for finding in found if finding.edit.start >= start]
        fixed += apply(text, [finding.edit for finding in own])[start:] == target
        safely += apply(text, [finding.edit for finding in own if finding.fix == "safe"])[start:] == target
        for finding in (finding for finding in found if finding.edit.start < start):
            wrong[finding.edit.kind == "de"] += (edited := _edited_line(lines, finding)) not in accepted
            fixes.update([edited] * (finding.fix == "safe"))
        count, characters = count + 1, characters + len(_HAN.findall(text, 0, start))
    percent, rate = 100 / max(count, 1), 10_000 / max(characters, 1)
    wrong_fixes = 100 * len(fixes - accepted) / max(len(fixes), 1)
    return PlantedScore(fixed * percent, safely * percent, wrong[False] * rate, wrong[True] * rate, wrong_fixes)


def fixed(source: str, fixes: Iterable[Mapping[str, Any]]) -> str:
    """Return a text with some fixes made. Each has a `line` and a `column`, from 1, and `wrong` and `right`."""
    starts = list(accumulate((len(line) + 1 for line in source.split("\n")), initial=0))
    for fix in sorted(fixes, key=lambda fix: (fix["line"], fix["column"]), reverse=True):
        at = starts[fix["line"] - 1] + fix["column"] - 1
        source = source[:at] + fix["right"] + source[at + len(fix["wrong"]) :]
    return source


def score_files(records: Iterable[Mapping[str, Any]], check: Check) -> FileScore:
    """Return the figures for records that each have a `text`, and the `fixes` that were made to it."""
    typos = hits = findings = characters = 0
    for record in records:
        found = check(text := record["text"])
        results = {apply(text, [finding.edit]) for finding in found}
        hits += sum(fixed(text, [fix]) in results for fix in record["fixes"])
        typos, characters = typos + len(record["fixes"]), characters + len(_HAN.findall(text))
        findings += sum(finding.edit.kind != "de" for finding in found)
    return FileScore(100 * hits / max(typos, 1), 10_000 * findings / max(characters, 1))
