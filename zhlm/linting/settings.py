"""The settings in zhlm.toml or in [tool.zhlm] of pyproject.toml, and which of them apply to a folder."""

import os
import sys
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

from zhlm.correction.loading import CHANNELS, LANGUAGES
from zhlm.io.files import read_lines
from zhlm.linting import kinds, messages, rules
from zhlm.linting.ignoring import repository_of

FILE_NAMES = ("zhlm.toml", "pyproject.toml")  # in one folder, the first wins
WORD_LIST = "zhlm-words.txt"  # is read without being named


@dataclass(frozen=True, slots=True)
class Settings:
    """What a file, or the command line, sets. None and () set nothing."""

    file: Path | None = None  # that gave them; `exclude` starts at its folder
    threshold: float | None = None
    select: tuple[str, ...] = ()  # rules, and groups of them
    ignore: tuple[str, ...] = ()
    warn: tuple[str, ...] = ()
    unsafe_fixes: bool | None = None
    messages: str | None = None  # their language
    protect: tuple[str, ...] = ()
    protect_file: tuple[Path, ...] = ()  # new words go to the first
    exclude: tuple[str, ...] = ()
    baseline: Path | None = None
    model: Path | None = None
    replacements: Path | None = None
    language: str | None = None
    channel: str | None = None
    terms: tuple[Path, ...] = ()
    columns: str | None = None  # of the replacements
    neural: bool | None = None
    # Only the command line sets these.
    second_opinion: str | None = None  # so that no project's file can choose a model to download
    cache: bool | None = None
    encoding: str | None = None

    @classmethod
    def given(cls, **options: Any) -> "Settings":
        """Return the settings of a command line, whose paths are strings."""
        for name in {"baseline", "model", "replacements"} & options.keys():
            options[name] = None if options[name] is None else Path(options[name])
        for name in ("protect_file", "terms"):
            options[name] = tuple(map(Path, options.get(name, ())))
        return cls(**options)

    @property
    def opinion(self) -> str | None:
        """The masked model that gives a second opinion, if any does."""
        if self.second_opinion or not self.neural:
            return self.second_opinion
        from zhlm.correction.neural.opinion import DEFAULT

        return DEFAULT

    def over(self, weaker: "Settings") -> "Settings":
        """Return the two together: lists are joined, and of two values this one wins."""
        both = {field.name: (getattr(self, field.name), getattr(weaker, field.name)) for field in fields(self)}
        merged: dict[str, Any] = {
            name: a + b if isinstance(a, tuple) else b if a is None else a for name, (a, b) in both.items()
        }
        return Settings(**merged)

    def files(self) -> list[Path]:
        """Return the files that these settings are made of."""
        single = (self.file, self.baseline, self.model, self.replacements)
        return [*filter(None, single), *self.protect_file, *self.terms]


def _nearest(name: str, choices: Collection[str]) -> str:
    from difflib import get_close_matches

    close = get_close_matches(name.lower(), choices, 1)
    return f"Did you mean {close[0]!r}?" if close else f"Choose from {', '.join(choices)}."


def _probability(value: object, folder: Path) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= 1:
        raise ValueError(f"must be a number from 0 to 1, not {value!r}.")
    return value


def _strings(value: object, folder: Path) -> tuple[str, ...]:
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise ValueError(f"must be a list of strings, not {value!r}.")
    return tuple(value)


def _string(value: object, folder: Path) -> str:
    if not isinstance(value, str):
        raise ValueError(f"must be a string, not {value!r}.")
    return value


def _path(value: object, folder: Path) -> Path:
    if not isinstance(value, str) or not value or "\0" in value:
        raise ValueError(f"must be a path, not {value!r}.")
    return folder / value


def _paths(value: object, folder: Path) -> tuple[Path, ...]:
    return tuple(_path(item, folder) for item in (value if isinstance(value, list) else [value]))


def _choice(value: object, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"cannot be {value!r}. {_nearest(str(value), choices)}")
    return value


def _choices(choices: Collection[str]) -> Callable[[object, Path], tuple[str, ...]]:
    return lambda value, folder: tuple(_choice(name, choices) for name in _strings(value, folder))


def _switch(value: object, folder: Path) -> bool:
    if not isinstance(value, bool):
        raise ValueError(f"must be true or false, not {value!r}.")
    return value


_KEYS: dict[str, Callable[[object, Path], object]] = {
    "threshold": _probability,
    "ignore": _choices(kinds.NAMES),
    "select": _choices((*rules.GROUPS, *rules.RULES)),
    "warn": _choices(kinds.NAMES),
    "unsafe-fixes": _switch,
    "messages": lambda value, folder: _choice(value, messages.LANGUAGES),
    "protect": _strings,
    "protect-file": _paths,
    "exclude": _strings,
    "baseline": _path,
    "model": _path,
    "replacements": _path,
    "columns": _string,
    "terms": _paths,
    "neural": _switch,
    "language": lambda value, folder: _choice(value, LANGUAGES),
    "channel": lambda value, folder: _choice(value, CHANNELS),
}


def _table(path: Path) -> dict[str, Any] | None:
    """Return the file's settings as TOML gives them, or None if it is a pyproject.toml without any."""
    if sys.version_info >= (3, 11):
        import tomllib
    else:
        import tomli as tomllib

    shared = path.name == "pyproject.toml"
    text = "\n".join(read_lines(path))
    if shared and "zhlm" not in text:  # another tool's template or test need not be valid
        return None
    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise ValueError(f"{path}: this is not valid TOML: {error}.") from None
    except RecursionError:
        raise ValueError(f"{path}: this TOML is nested too deeply to be read.") from None
    if not shared:
        if "tool" in table or "zhlm" in table:
            raise ValueError(f"{path}: the settings stand at the top of this file. Remove the line in [brackets].")
        return table
    ours = table["tool"].get("zhlm") if isinstance(table.get("tool"), dict) else None
    if ours is not None and not isinstance(ours, dict):
        raise ValueError(f"{path}: tool.zhlm must be a table, under the line [tool.zhlm].")
    return ours


def read(path: Path) -> Settings | None:
    """Return the settings in a file, if it has any. Raises ValueError for a wrong key or value."""
    if (table := _table(path)) is None:
        return None
    values: dict[str, Any] = {}
    for key, value in table.items():
        if key not in _KEYS:
            raise ValueError(f"{path}: there is no setting {key!r}. {_nearest(key, _KEYS)}")
        try:
            values[key.replace("-", "_")] = _KEYS[key](value, path.parent)
        except ValueError as error:
            raise ValueError(f"{path}: {key} {error}") from None
        except RecursionError:
            raise ValueError(f"{path}: {key} is nested too deeply.") from None
    return Settings(path, **values)


class Finder:
    """Finds the settings of each folder, reading each file once. Folders are absolute paths.

    given: what the command line sets.
    home: the working folder, whose settings also serve folders that have none.
    """

    def __init__(self, given: Settings, home: Path) -> None:
        self.given, self.home = given, home
        self._saved: dict[Path, Settings | None] = {}
        self._lists: dict[Path, Path | None] = {}

    def saved(self, folder: Path) -> Settings | None:
        """Return the settings of the nearest file at or above the folder."""
        if folder not in self._saved:
            found = (read(folder / name) for name in FILE_NAMES if os.path.isfile(folder / name))
            own = next(filter(None, found), None)
            self._saved[folder] = own or (None if folder == folder.parent else self.saved(folder.parent))
        return self._saved[folder]

    def settings(self, folder: Path) -> Settings:
        """Return all that applies to the files in a folder."""
        settings = self.given.over(self.saved(folder) or self.saved(self.home) or Settings())
        found = self._word_list(folder)
        return replace(settings, protect_file=(*settings.protect_file, found)) if found else settings

    def root(self, folder: Path) -> Path:
        """Return the top of the project that a folder is in: where its settings are, or else its repository."""
        if (saved := self.saved(folder)) and saved.file:
            return saved.file.parent
        return repository_of(folder) or (self.home if folder.is_relative_to(self.home) else folder)

    def list_for(self, folder: Path) -> Path:
        """Return the word list that takes new words for the files in a folder. It may not exist yet."""
        return (*self.settings(folder).protect_file, self.root(folder) / WORD_LIST)[0]

    def files(self) -> Iterator[Path]:
        """Yield the files that all the settings seen so far are made of."""
        for settings in {self.given, *filter(None, self._saved.values())}:
            yield from settings.files()
        yield from set(filter(None, self._lists.values()))

    def _word_list(self, folder: Path) -> Path | None:
        if folder not in self._lists:
            if os.path.isfile(folder / WORD_LIST):
                self._lists[folder] = folder / WORD_LIST
            else:
                self._lists[folder] = None if folder == folder.parent else self._word_list(folder.parent)
        return self._lists[folder]
