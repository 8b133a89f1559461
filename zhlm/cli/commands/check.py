"""zhlm check"""

import os
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any

import click

from zhlm.cli import common, correcting
from zhlm.correction.corrector import Corrector
from zhlm.correction.results import Edit
from zhlm.io.files import BinaryFileError, atomic_write
from zhlm.io.table import printable
from zhlm.linting import discovery, page, reports, settings
from zhlm.linting.documents import Document, Finding


@dataclass
class _Run:
    """What has happened so far."""

    checked: int = 0
    found: int = 0
    fixed: int = 0
    quit: bool = False
    errors: list[str] = field(default_factory=list)

    def fail(self, error: BaseException) -> None:
        self.errors.append(common.describe(error))
        common.warn(self.errors[-1])

    def summary(self) -> str:
        def counted(number: int, noun: str) -> str:
            return f"{number:,} {noun}{'s' * (number != 1)}"

        extra = [f"{self.fixed:,} fixed"] * bool(self.fixed) + [counted(len(self.errors), "error")] * bool(self.errors)
        return ", ".join([f"{counted(self.found, 'finding')} in {counted(self.checked, 'file')}", *extra])


def _targets(
    paths: Sequence[str], given: dict[str, Any], exclude: Sequence[str], run: _Run
) -> Iterator[tuple[Path, Corrector]]:
    """Yield each file once, with the corrector that its settings and the command line describe."""
    protect = [*given.pop("protect"), *common.words_in(given.pop("protect_file"))]

    @cache
    def corrector_for(saved: settings.Settings) -> Corrector:
        chosen: dict[str, Any] = {
            name: getattr(saved, name, None) if value is None else value for name, value in given.items()
        }
        return Corrector(**chosen, protect=[*saved.protect, *protect])

    seen = set()
    for target in map(Path, paths):
        saved = settings.find(target)
        excluded = [discovery.patterns(saved.root, saved.exclude), discovery.patterns(Path.cwd(), exclude)]
        if target.is_dir():
            excluded.append(discovery.patterns(target, exclude))
        for path in discovery.files(target, excluded, run.fail):
            if (real := os.path.realpath(path)) not in seen:
                seen.add(real)
                yield path, corrector_for(saved)


def _ask(findings: list[Finding], run: _Run, terminal: bool) -> Iterator[Edit]:
    """Yield the edits that the user accepts."""
    for number, finding in enumerate(findings):
        edit = finding.edit
        print(reports.as_line(finding, terminal=terminal))
        others = {str(n): right for n, right in enumerate(edit.alternatives, 1)}
        menu = "[y]es, [n]o, [a]ll in this file, [q]uit" + "".join(
            f", [{n}] {printable(r) or '∅'}" for n, r in others.items()
        )
        answer = ""
        while answer not in (*"ynaq", *others):
            print(f"Fix? {menu}: ", end="", flush=True)
            answer = (sys.stdin.readline() or "q").strip().lower()
            answer = answer if answer.isdigit() else answer[:1]
        if answer == "y" or answer in others:
            yield replace(edit, right=others.get(answer, edit.right))
        elif answer != "n":
            yield from (later.edit for later in findings[number:] if answer == "a")
            run.quit = answer == "q"
            return


@click.command("check")
@click.argument("paths", nargs=-1)
@common.options(common.encoding, common.model("A corrector, or a language model."))
@common.options(correcting.basic, correcting.second_opinion, correcting.protecting)
@click.option("--exclude", multiple=True, metavar="PATTERN", help="Leave out files, as a .gitignore line would.")
@common.as_json
@click.option("--diff", is_flag=True, help="Write the fixes as a unified diff.")
@click.option("--html", metavar="FILE", help="Also write the findings as a web page.")
@click.option("--fix", is_flag=True, help="Fix the files in place.")
@click.option("-i", "--interactive", is_flag=True, help="Ask about each finding, and fix those accepted.")
@common.version
def command(
    paths: tuple[str, ...],
    encoding: str | None,
    exclude: tuple[str, ...],
    as_json: bool,
    diff: bool,
    html: str | None,
    fix: bool,
    interactive: bool,
    **given: Any,
) -> None:
    """Find spelling errors in files and folders (default: this folder).

    Settings come from [tool.zhlm] in pyproject.toml. Exits 0 if no finding is left, 1 if any is, and 2 on an error.

    \b
    zhlm check docs/ README.md
    zhlm check --threshold 0.3 --html report.html
    zhlm check --fix --threshold 0.9 notes.txt
    """
    if as_json + diff + interactive > 1:
        raise click.UsageError("give only one of --json, --diff and --interactive.")
    if "-" in paths and (fix or interactive):
        raise click.UsageError("standard input cannot be fixed in place. Use 'zhlm correct'.")
    run, kept, terminal = _Run(), [], sys.stdout.isatty()
    for path, corrector in common.progress(_targets(paths or ["."], given, exclude, run), "files", streams=True):
        if html and os.path.realpath(path) == os.path.realpath(html):
            continue
        try:
            document = Document(path, encoding)
            findings = document.findings(corrector)
            run.checked, run.found = run.checked + 1, run.found + len(findings)
            kept += findings if html else []
            if diff:
                print(reports.as_diff(document, findings, terminal=terminal), end="")
            for finding in [] if diff or interactive else findings:
                print(reports.as_json(finding) if as_json else reports.as_line(finding, terminal=terminal))
            edits = list(_ask(findings, run, terminal)) if interactive else [f.edit for f in findings if fix]
            if edits:
                document.fix(edits)
                run.fixed += len(edits)
        except BinaryFileError:
            if str(path) in map(os.path.normpath, paths):
                common.warn(f"{path}: skipped, as it is binary. If it is text, name its encoding (--encoding).")
        except BrokenPipeError:
            raise
        except common.ERRORS as error:
            run.fail(error)
        if run.quit:
            break
    if html:
        with atomic_write(html) as stream:
            stream.write(page.render(kept, run.summary(), run.errors).encode())
    if sys.stderr.isatty() or run.fixed:
        common.warn(f"{run.summary()}.")
    sys.exit(2 if run.errors else 1 if run.found > run.fixed else 0)
