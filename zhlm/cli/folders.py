"""A group of commands that is a folder of modules, each imported only when it is needed."""

import pkgutil
from importlib import import_module
from typing import Any

import click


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
        return import_module(f"{self.package}.{cmd_name.replace('-', '_')}").command
