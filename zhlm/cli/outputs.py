"""Options that name a file to write. Each keeps its command from writing over a file that it reads."""

import functools
import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any

import click

from zhlm.io.corpus import files_in
from zhlm.io.writing import StrPath, check_writable, descriptor_of


class _Output(click.Option):
    def __init__(self, *args: Any, may_replace: str | None, unless: tuple[str, ...], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.may_replace, self.unless = may_replace, unless


def option(
    *names: str,
    may_replace: str | None = None,
    unless: tuple[str, ...] = (),
    folders: bool = False,
    **attributes: Any,
) -> Callable[[Any], Any]:
    """Return an option for a file to write. The command fails before it starts if that file is one of its inputs.

    The inputs are its arguments, its options whose metavar is FILE, and standard input.
    may_replace: the parameter whose files are of the output's kind, `unless` one of these parameters is set.
    folders: whether the command reads every file of a folder that it is given.
    """

    def decorate(function: Callable[..., Any]) -> Any:
        @functools.wraps(function)
        def guarded(*args: Any, **kwargs: Any) -> Any:
            _guard(click.get_current_context(), folders)
            return function(*args, **kwargs)

        attributes.setdefault("metavar", "FILE")
        return click.option(*names, cls=_Output, may_replace=may_replace, unless=unless, **attributes)(guarded)

    return decorate


def spare(paths: Iterable[StrPath]) -> None:
    """Raise if an output of the running command is one of these inputs, which the command found for itself."""
    outputs = list(_outputs(click.get_current_context()))
    for path in paths:
        for param, output in outputs:
            _refuse(param, output, os.fspath(path))


def _identity(path: str, stream: Any) -> tuple[int, int] | None:
    """Return what every name of a regular file has in common. "-" is `stream`."""
    with suppress(OSError, ValueError, AttributeError):
        status = os.fstat(stream.fileno()) if path == "-" else os.stat(path)
        if stat.S_ISREG(status.st_mode):
            return status.st_dev, status.st_ino
    return None


def _outputs(ctx: click.Context) -> Iterator[tuple[_Output, str]]:
    for param in ctx.command.params:
        if isinstance(param, _Output):
            path = ctx.params[str(param.name)]
            if path is not None or param.name == "output":
                yield param, "-" if path is None else os.fspath(path)


def _inputs(ctx: click.Context, folders: bool) -> Iterator[tuple[str, str]]:
    """Yield the parameter and the name of each file that the command reads."""
    for param in ctx.command.params:
        is_argument = isinstance(param, click.Argument)
        if not isinstance(param, _Output) and (is_argument or param.metavar == "FILE"):
            value = ctx.params.get(str(param.name))
            paths = [os.fspath(path) for path in (value if isinstance(value, tuple | list) else [value]) if path]
            if is_argument and not paths and not ctx.params.get("texts"):
                paths = ["-"]
            yield from ((str(param.name), path) for path in (files_in(paths) if folders else paths))


def _refuse(param: _Output, output: str, path: str) -> None:
    if (written := _identity(output, sys.stdout)) and written == _identity(path, sys.stdin):
        what = "standard output" if output == "-" else f"{param.opts[-1]} {output}"
        read = "standard input" if path == "-" else f"the input {path}"
        raise ValueError(f"{what} is the same file as {read}, which would be lost. Write to another file.")


def _guard(ctx: click.Context, folders: bool) -> None:
    inputs, seen = list(_inputs(ctx, folders)), dict[object, _Output]()
    for param, output in _outputs(ctx):
        in_place = output != "-" and descriptor_of(output) is None and not any(map(ctx.params.get, param.unless))
        for name, path in inputs:
            if not (in_place and name == param.may_replace):
                _refuse(param, output, path)
        if output != "-":
            check_writable(output)
        new = output != "-" and not os.path.exists(output)
        place = os.path.realpath(output) if new else _identity(output, sys.stdout)
        if place and (other := seen.setdefault(place, param)) is not param:
            raise ValueError(f"{other.opts[-1]} and {param.opts[-1]} are the same file. Give each its own.")
