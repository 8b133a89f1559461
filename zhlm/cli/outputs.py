"""Options that name a file to write. Each keeps its command from spoiling one that it reads."""

import functools
import os
import re
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

import click

from zhlm.io.corpus import files_in
from zhlm.io.files import COMPRESSORS, read_lines
from zhlm.io.writing import Stamp, StrPath, check_writable, descriptor_of, stamp

_STAMP = "zhlm.stamp"  # in the context's meta: that of the input which the output replaces
_PLAIN = ("", ".txt", ".text", ".utf8")
_HAS_SYNTAX = re.compile(r'\s*(?:(?:\[\s*)*[\[{]\s*"|<[?!a-zA-Z]|#!)')  # the start of JSON, markup or a script


class _Output(click.Option):
    def __init__(
        self, *args: Any, may_replace: str | None, unless: tuple[str, ...], keeps: tuple[str, ...], **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.may_replace, self.unless, self.keeps = may_replace, unless, keeps


def option(
    *names: str,
    may_replace: str | None = None,
    unless: tuple[str, ...] = (),
    keeps: tuple[str, ...] = (),
    folders: bool = False,
    **attributes: Any,
) -> Callable[[Any], Any]:
    """Return an option for a file to write. The command fails before it starts if that file is one of its inputs.

    The inputs are its arguments, its options whose metavar is FILE, and standard input.
    may_replace: the parameter whose files are of the output's kind, `unless` one of these parameters is set.
    keeps: the suffixes, besides those of plain text, of files that it can rewrite without harm to their syntax.
    folders: whether the command reads every file of a folder that it is given.
    """

    def decorate(function: Callable[..., Any]) -> Any:
        @functools.wraps(function)
        def guarded(*args: Any, **kwargs: Any) -> Any:
            _guard(click.get_current_context(), folders)
            return function(*args, **kwargs)

        attributes.setdefault("metavar", "FILE")
        return click.option(*names, cls=_Output, may_replace=may_replace, unless=unless, keeps=keeps, **attributes)(
            guarded
        )

    return decorate


def spare(paths: Iterable[StrPath]) -> None:
    """Raise if an output of the running command is one of these inputs, which the command found for itself."""
    outputs = list(_outputs(click.get_current_context()))
    for path in paths:
        for param, output in outputs:
            _refuse(param, output, os.fspath(path))


def stamp_of_replaced() -> Stamp | None:
    """Return the stamp that the running command's output had at the start, if that file is one of its inputs."""
    ctx = click.get_current_context(silent=True)
    return ctx.meta.get(_STAMP) if ctx else None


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


def _check_rewritable(ctx: click.Context, param: _Output, path: str) -> None:
    """Raise unless rewriting the command's input line by line leaves a file of the same kind."""
    if len(ctx.params["files"]) > 1 or ctx.params.get("texts"):
        raise ValueError(f"{path}: not rewritten: it would get the other inputs' lines too. Give one at a time.")
    if ctx.params.get("field") is not None:
        return
    from zhlm.linting import formats

    stem, suffix = os.path.splitext(name := os.path.realpath(path).lower())
    name = stem if suffix in COMPRESSORS else name
    suffix, is_known = os.path.splitext(name)[1], formats.for_file(name) not in (None, formats.TEXT)
    start = "".join(islice(filter(str.strip, read_lines(path, ctx.params.get("encoding"))), 3))
    if _HAS_SYNTAX.match(start) or (suffix not in param.keeps and (is_known or suffix not in _PLAIN)):
        raise ValueError(
            f"{path}: not rewritten: only plain text (.txt) is, and this file's syntax could be lost. Write to another "
            "file. For JSON Lines, name the text with --field; to fix spelling in a document, use 'zhlm check --fix'."
        )


def _guard(ctx: click.Context, folders: bool) -> None:
    inputs, seen = list(_inputs(ctx, folders)), dict[object, _Output]()
    for param, output in _outputs(ctx):
        in_place = output != "-" and descriptor_of(output) is None and not any(map(ctx.params.get, param.unless))
        for name, path in inputs:
            if not (in_place and name == param.may_replace and path != "-"):
                _refuse(param, output, path)
            elif (written := _identity(output, None)) and written == _identity(path, None):
                ctx.meta[_STAMP] = stamp(output)
                if name == "files":
                    _check_rewritable(ctx, param, output)
        if output != "-":
            check_writable(output)
        if output.lower().endswith((".zip", ".zst", ".7z", ".rar", ".tgz")):
            raise ValueError(f"{output}: zhlm cannot write this kind of archive. Text can go to .gz, .xz or .bz2.")
        new = output != "-" and not os.path.exists(output)
        place = os.path.realpath(output) if new else _identity(output, sys.stdout)
        if place and (other := seen.setdefault(place, param)) is not param:
            raise ValueError(f"{other.opts[-1]} and {param.opts[-1]} are the same file. Give each its own.")
