"""zhlm check"""

import os
import re
import sys
from typing import Any

import click

from zhlm.cli import common, correcting, outputs
from zhlm.cli.commands.check.console import FORMATS, Console
from zhlm.cli.commands.check.session import Session
from zhlm.linting import baseline, rules
from zhlm.linting.project import Project
from zhlm.linting.reports import page
from zhlm.linting.settings import Settings


def _is_replaceable(path: str, start: re.Pattern[str]) -> bool:
    """Return whether an output may take this file's place, as it is empty or starts as that output does."""
    if not os.path.isfile(path):
        return True
    with open(path, "rb") as stream:
        head = stream.read(1000)
    return not head or bool(start.match(head.decode("utf-8-sig", "replace")))


def _spare_inputs(project: Project, written: dict[str | None, re.Pattern[str]]) -> None:
    """Raise if an output is one of the project's files, unless an earlier run left it there."""
    earlier = {os.path.realpath(path) for path, start in written.items() if path and _is_replaceable(path, start)}
    if len(earlier) < sum(map(bool, written)):
        inputs = [*(target.path for target in project.targets), *map(str, project.finder.files())]
        outputs.spare(path for path in inputs if os.path.realpath(path) not in earlier)


@click.command("check")
@click.argument("paths", nargs=-1)
@click.option("--fix", is_flag=True, help="Fix the files in place, wherever that is safe.")
@click.option("-i", "--interactive", is_flag=True, help="Ask about each finding: fix it, or accept its word.")
@click.option("--diff", is_flag=True, help="Write what --fix would do as a unified diff.")
@click.option("--format", "form", type=click.Choice(FORMATS), help="Of the output. Default: text.")
@click.option("--json", "as_json", is_flag=True, help="Short for --format json: an object on each line.")
@outputs.option("--html", help="Also write the findings as a web page.")
@click.option("--baseline", metavar="FILE", help="Report only the findings that are not in this baseline.")
@outputs.option("--write-baseline", may_replace="baseline", help="Accept today's findings, by writing them here.")
@click.option("--select", multiple=True, type=click.Choice([*rules.GROUPS, *rules.RULES]), metavar="RULES")
@click.option("--unsafe-fixes/--no-unsafe-fixes", default=None, help="Make the doubtful fixes too.")
@click.option("--exclude", multiple=True, metavar="PATTERN", help="Leave out files, as a .gitignore line would.")
@common.options(correcting.ignoring, correcting.protecting, correcting.basic, correcting.second_opinion)
@common.options(common.model("A corrector, or a language model."), common.encoding)
@click.option("--stdin-filename", metavar="NAME", help="The file that '-' stands for; it sets format and settings.")
@click.option("--threads", type=click.IntRange(1, 1024), metavar="N", help="Cores to use. Default: all.")
@common.version
def command(
    paths: tuple[str, ...],
    fix: bool,
    interactive: bool,
    diff: bool,
    form: str | None,
    as_json: bool,
    html: str | None,
    write_baseline: str | None,
    encoding: str | None,
    stdin_filename: str | None,
    threads: int | None,
    **given: Any,
) -> None:
    """Find spelling errors in files and folders (default: this folder).

    Settings come from the nearest zhlm.toml, or [tool.zhlm] in pyproject.toml. A comment with 'zhlm: ignore',
    'zhlm: ignore-next-line', or 'zhlm: off' and 'zhlm: on' silences findings.
    Exits 0 if no finding is left, 1 if any is, and 2 on an error.

    \b
    zhlm check docs/ README.md
    zhlm check --write-baseline zhlm-baseline.json
    zhlm check --baseline zhlm-baseline.json --format github
    zhlm check --fix --threshold 0.9 notes.txt
    """
    forms = {form or "text", "json" if as_json else "text"} - {"text"}
    if len(forms) + diff + interactive > 1:
        raise click.UsageError("give only one of --format, --json, --diff and --interactive.")
    if write_baseline and (fix or diff or interactive):
        raise click.UsageError("--write-baseline changes no text. Fix first, and then write the baseline.")
    paths = paths or ("-" if stdin_filename else ".",)
    if "-" in paths and (fix or interactive):
        raise click.UsageError("standard input cannot be fixed in place. Use 'zhlm correct'.")
    project = Project(paths, Settings.given(**given), encoding, stdin_filename)
    _spare_inputs(project, {html: page.START, write_baseline: baseline.START})
    console = Console("diff" if diff else min(forms, default="text"))
    session = Session(project, console, fix=fix, interactive=interactive, html=html, baseline=write_baseline)
    sys.exit(session.run(threads))
