"""The options of the commands that lint. Each is a keyword of `Settings.given`."""

from collections.abc import Sequence
from typing import Any

import click

from zhlm.cli import common, correcting
from zhlm.linting import kinds, messages, rules


def _kinds(name: str, choices: Sequence[str], purpose: str) -> common.Decorator[Any]:
    """Return an option that may be repeated, or given a list with commas as in ruff."""

    def split(ctx: click.Context, param: click.Parameter, values: tuple[str, ...]) -> tuple[str, ...]:
        listed = (one.strip() for value in values for one in value.split(","))
        return tuple(click.Choice(choices).convert(one, param, ctx) for one in listed)

    return click.option(name, multiple=True, callback=split, metavar="KIND", help=purpose)


options = common.options(
    _kinds("--select", [*rules.GROUPS, *rules.RULES], f"Apply rules too: {', '.join(rules.GROUPS)}, or one's kind."),
    _kinds("--ignore", kinds.NAMES, f"Leave out one of: {', '.join(kinds.KINDS)}."),
    _kinds("--warn", kinds.NAMES, "Report this kind, or group of rules, without failing the run."),
    click.option("--messages", type=click.Choice(messages.LANGUAGES), help="Their language. Default: en."),
    correcting.protecting,
    common.columns,
    correcting.terms,
    correcting.basic,
    click.option("--neural/--no-neural", default=None, help="Ask a masked model too; needs the 'neural' extra."),
    correcting.masked_model,
    correcting.no_cache,
)
