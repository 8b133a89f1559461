"""A group of commands that is a folder of modules, each imported only when it is needed."""

import os
import pkgutil
import sys
from importlib import import_module
from typing import Any

import click

_WINDOWS = sys.platform == "win32"


def _expanded(ctx: click.Context, param: click.Parameter, paths: tuple[str, ...]) -> tuple[str, ...]:
    """Expand the patterns among the names of files, which no shell does on Windows."""
    if not _WINDOWS:
        return paths
    from glob import glob

    def matches(path: str) -> list[str]:
        return [] if os.path.lexists(path) else sorted(glob(os.path.expanduser(path), recursive=True))

    return tuple(match for path in paths for match in matches(path) or [path])


class Folder(click.Group):
    """The module `from_pinyin` of `package` holds the command `from-pinyin`."""

    def __init__(self, *args: Any, package: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.package = package

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [module.name.replace("_", "-") for module in pkgutil.iter_modules(import_module(self.package).__path__)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(f"{self.package}.{cmd_name.replace('-', '_')}").command
        for param in command.params:
            if isinstance(param, click.Argument) and param.nargs == -1:
                param.callback = param.callback or _expanded
        return command
