"""The [tool.zhlm] table of pyproject.toml."""

import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from zhlm.io.files import read_lines

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

_TYPES: dict[str, Any] = {
    "threshold": (int | float, "a number"),
    "protect": (list, "a list of strings"),
    "exclude": (list, "a list of strings"),
    "model": (str, "a path"),
    "replacements": (str, "a path"),
    "language": (str, "'zh' or 'en'"),
    "channel": (str, "a channel's name"),
}


@dataclass(frozen=True, slots=True)
class Settings:
    """Paths and `exclude` patterns start at `root`, the folder of the file that gave them."""

    root: Path
    threshold: float | None = None
    protect: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    model: Path | None = None
    replacements: Path | None = None
    language: str = "zh"
    channel: str | None = None


def _table(path: Path) -> dict[str, Any] | None:
    try:
        table = tomllib.loads("\n".join(read_lines(path))).get("tool", {}).get("zhlm")
        return None if table is None else dict(table.items())
    except (tomllib.TOMLDecodeError, AttributeError) as error:
        raise ValueError(f"{path}: this is not valid TOML with a [tool.zhlm] table: {error}") from None


def _checked(path: Path, table: dict[str, Any]) -> Settings:
    values: dict[str, Any] = {}
    for key, value in table.items():
        if key not in _TYPES:
            raise ValueError(f"{path}: [tool.zhlm] has no setting {key!r}. It has {', '.join(_TYPES)}.")
        kind, wanted = _TYPES[key]
        if not isinstance(value, kind) or (kind is list and not all(isinstance(item, str) for item in value)):
            raise ValueError(f"{path}: {key} in [tool.zhlm] must be {wanted}, not {value!r}.")
        values[key] = tuple(value) if kind is list else path.parent / value if wanted == "a path" else value
    return Settings(path.parent, **values)


def find(target: Path) -> Settings:
    """Return the nearest settings at or above the target, else at or above the working folder."""
    for start in (target.absolute().resolve(), Path.cwd()):
        for folder in (start, *start.parents):
            if (path := folder / "pyproject.toml").is_file() and (table := _table(path)) is not None:
                return _checked(path, table)
    return Settings(Path.cwd())
