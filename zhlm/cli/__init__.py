"""The zhlm command. Its subcommands are the modules of `commands`."""

import os
import sys
import warnings
from typing import Any

import click

from zhlm import __version__
from zhlm.cli import streams
from zhlm.cli.folders import Folder
from zhlm.cli.messages import ERRORS, describe, warn
from zhlm.io.table import printable_lines


class _Commands(Folder):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except BrokenPipeError:  # the reader has all that it wants
            ctx.exit(1 if ctx.invoked_subcommand == "check" else 0)
        except ERRORS as error:
            warn(describe(error))
            ctx.exit(2)
        except click.ClickException as error:  # it may quote an argument, such as a file's name
            error.message = printable_lines(error.message)  # type: ignore[misc]
            raise
        except (KeyboardInterrupt, click.Abort):
            warn("interrupted.")
            ctx.exit(130)


@click.group(
    cls=_Commands,
    package="zhlm.cli.commands",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="zhlm", message="%(prog)s %(version)s")
def cli() -> None:
    """Segment and correct Chinese text, and work with n-gram language models.

    \b
    zhlm segment --text 今天学习比较枯燥
    zhlm correct --text 蓝球比赛
    zhlm check docs/
    """


def main() -> None:
    """Run the command. Its output is UTF-8 in any locale."""
    streams.prepare()
    os.environ.setdefault("TRANSFORMERS_VERBOSITY", "error")
    warnings.showwarning = lambda message, *_, **__: warn(f"warning: {message}")
    try:
        cli(prog_name="zhlm", windows_expand_args=False)  # click would expand patterns in --text too
    except OSError as error:  # from writing --help
        warn(describe(error))
        sys.exit(2)
    finally:
        streams.abandon_output()
