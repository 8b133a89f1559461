"""zhlm check"""

import os
import re
import sys
from typing import Any

import click

from zhlm.cli import answering as answering
from zhlm.cli import common, linting, outputs
from zhlm.cli import messages as messages
from zhlm.cli import reading as reading
from zhlm.cli import writing as writing
from zhlm.cli.commands.check.console import FORMATS, Console
from zhlm.cli.commands.check.session import Session, Wishes
from zhlm.linting import baseline
from zhlm.linting.documents import COMPRESSED, format_of
from zhlm.linting.project import Project
from zhlm.linting.reports import page
from zhlm.linting.settings import Settings

_IN_HOOK = " Under pre-commit, use the hook zhlm-check-neural, which installs it."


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
        inputs = [*(target.path for target in project.files.targets), *map(str, project.finder.files())]
        outputs.spare(path for path in inputs if os.path.realpath(path) not in earlier)


class _Check(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Take a file such as -x.md for a file: pre-commit and shell patterns name files with no "--" before them."""
        options = {"-", "--", *(name for each in self.get_params(ctx) for name in (*each.opts, *each.secondary_opts))}
        is_file = [name.startswith("-") and name not in options and os.path.lexists(name) for name in args]
        return super().parse_args(
            ctx, [f"./{name}" if file else name for name, file in zip(args, is_file, strict=True)]
        )


@click.command("check", cls=_Check)
@click.argument("paths", nargs=-1)
@click.option("--fix", is_flag=True, help="Make the fixes that are nearly always right, in place.")
@click.option("--unsafe-fixes/--no-unsafe-fixes", default=None, help="Let --fix and --diff make doubtful fixes too.")
@click.option("-i", "--interactive", is_flag=True, help="Ask about each finding: fix it, or accept its word.")
@click.option("--diff", is_flag=True, help="Write what --fix would do as a unified diff.")
@linting.options
@click.option("--since", metavar="REV", help="Report only lines that differ from this git revision, and new files.")
@click.option("--format", "form", type=click.Choice(FORMATS), help="Of the output. Default: text.")
@click.option("--json", "as_json", is_flag=True, help="Short for --format json: an object on each line.")
@click.option("--statistics", is_flag=True, help="Count the findings of each kind, in place of listing them.")
@outputs.option("--html", help="Also write the findings as a web page.")
@outputs.option("--revised", help="Write a copy of one Word file, with each fix as a tracked change.")
@click.option("--baseline", metavar="FILE", help="Report only the findings that are not in this baseline.")
@outputs.option("--write-baseline", may_replace="baseline", help="Accept today's findings, by writing them here.")
@click.option("--exclude", multiple=True, metavar="PATTERN", help="Leave out files, as a .gitignore line would.")
@common.options(common.model("A corrector, or a language model."), common.encoding)
@click.option("--stdin-filename", metavar="NAME", help="The file that '-' stands for; it sets format and settings.")
@click.option("--threads", type=click.IntRange(1, 1024), metavar="N", help="Cores to use. Default: all.")
@common.version
def command(
    paths: tuple[str, ...],
    fix: bool,
    interactive: bool,
    diff: bool,
    since: str | None,
    form: str | None,
    as_json: bool,
    statistics: bool,
    html: str | None,
    revised: str | None,
    write_baseline: str | None,
    stdin_filename: str | None,
    threads: int | None,
    **given: Any,
) -> None:
    """Find spelling errors in files and folders (default: this folder).

    Settings come from the nearest zhlm.toml, or [tool.zhlm] in pyproject.toml. A comment with 'zhlm: ignore',
    'zhlm: ignore-next-line', or 'zhlm: off' and 'zhlm: on' silences findings.
    Exits 0 if no finding is left but warnings, 1 if any is, and 2 on an error.

    \b
    zhlm check docs/ README.md
    zhlm check --write-baseline zhlm-baseline.json
    zhlm check --baseline zhlm-baseline.json --format github
    zhlm check --fix --select style --select spacing notes.md
    zhlm check report.docx --revised report-checked.docx
    zhlm check --since origin/main --warn de --messages zh
    """
    forms = {form or "text", "json" if as_json else "text"} - {"text"}
    if len(forms) + diff + interactive > 1:
        raise click.UsageError("give only one of --format, --json, --diff and --interactive.")
    if write_baseline and (fix or diff or interactive):
        raise click.UsageError("--write-baseline changes no text. Fix first, and then write the baseline.")
    if write_baseline and since is not None:
        raise click.UsageError("a baseline holds all of a file's findings. Write it without --since.")
    if statistics and interactive:
        raise click.UsageError("give only one of --statistics and --interactive.")
    paths = paths or ("-" if stdin_filename else ".",)
    if "-" in paths and (fix or interactive):
        raise click.UsageError("standard input cannot be fixed in place. Use 'zhlm correct'.")
    if revised and (fix or diff or interactive or write_baseline):
        raise click.UsageError("--revised writes a copy. Give it without --fix, --diff, -i and --write-baseline.")
    if revised and not (len(paths) == 1 and format_of(stdin_filename or paths[0]).name == "docx"):
        raise click.UsageError("--revised takes one Word file, as in: zhlm check a.docx --revised b.docx")
    for name in filter(None, (html, write_baseline, revised)):
        if name == "-" or name.lower().endswith(COMPRESSED):
            raise click.UsageError(f"{name}: a page, a baseline or a Word file is written to a plain file. Name one.")
    project = Project(paths, Settings.given(**given), stdin_name=stdin_filename, since=since)
    _spare_inputs(project, {html: page.START, write_baseline: baseline.START})
    console = Console(None if diff else min(forms, default="text"), project.messages, statistics=statistics)
    wishes = Wishes(fix=fix, diff=diff, interactive=interactive, html=html, baseline=write_baseline, revised=revised)
    try:
        sys.exit(Session(project, console, wishes).run(threads))
    except ImportError as error:
        raise ImportError(f"{error}{_IN_HOOK * bool(os.environ.get('PRE_COMMIT'))}") from None
