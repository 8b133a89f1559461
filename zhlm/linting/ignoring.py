"""Which paths git ignores, by the rules of gitignore(5) as git applies them: to bytes, a path at a time."""

import codecs
import os
import re
import string
import subprocess
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

_GRAPHIC = string.digits + string.ascii_letters + string.punctuation
_CLASSES = {
    "alnum": string.digits + string.ascii_letters,
    "alpha": string.ascii_letters,
    "blank": " \t",
    "cntrl": "".join(map(chr, [*range(32), 127])),
    "digit": string.digits,
    "graph": _GRAPHIC,
    "lower": string.ascii_lowercase,
    "print": _GRAPHIC + " ",
    "punct": string.punctuation,
    "space": " \t\r\n",
    "upper": string.ascii_uppercase,
    "xdigit": string.hexdigits,
}
_MEMBER = r"\[:(?P<name>[^\]]*):\]|(?P<low>\\.|[^\\])(?:-(?P<high>\\.|[^\\\]]))?"
_TOKEN = re.compile(r"(?P<folders>(?<![^/])\*{2,}(?:/|(?=\\/)|\Z))|(?P<star>\*+)|\[[!^]?|\\?.", re.DOTALL)
_TRIMMED = re.compile(r"(?:\\.?|[^\\ ]| +(?=[^ ]))*", re.DOTALL)


def _as_bytes(name: str) -> str:
    """Return the name with a character for each of its bytes."""
    return os.fsencode(name).decode("latin-1")


def _bracket(pattern: str, start: int, negated: bool) -> tuple[str, int]:
    """Return the regular expression for the set that opened before `start`, and where it ends."""
    members, at = set[str](), start
    while at == start or pattern[at : at + 1] != "]":
        found = re.compile(_MEMBER, re.DOTALL).match(pattern, at)
        if not found or found["name"] not in (None, *_CLASSES):
            raise ValueError("a malformed set")
        if found["low"]:
            low, high = found["low"][-1], (found["high"] or found["low"])[-1]
            members |= {low, *map(chr, range(ord(low), ord(high) + 1))}
        else:
            members |= set(_CLASSES[found["name"]])
        at = found.end()
    return f"(?!/)[{'^' * negated}{re.escape(''.join(sorted(members)))}]", at + 1


def _translate(pattern: str) -> str:
    """Return the regular expression for a glob, or raise ValueError if it can match nothing."""
    parts, at, open_star = list[str](), 0, None
    while token := _TOKEN.match(pattern, at):
        text, at = token[0], token.end()
        if token["star"]:
            if open_star is not None:  # the first place where what follows a star fits will do, so never go back
                parts[open_star:] = [f"(?=(?P<s{at}>{''.join(parts[open_star:])}))(?P=s{at})"]
            open_star, part = len(parts), "[^/]*?"
        elif token["folders"]:
            open_star, part = None, "(?:[^/]*/)*" if text.endswith("/") else ".*"
        elif text.startswith("["):
            part, at = _bracket(pattern, at, len(text) == 2)
        elif text == "\\":
            raise ValueError("an escape of nothing")
        else:
            part = "[^/]" if text == "?" else re.escape(text[-1])
        parts.append(part)
    return "".join(parts)


class _Pattern(NamedTuple):
    regex: re.Pattern[str]
    ignores: bool  # or else it takes back what an earlier pattern ignored
    folders_only: bool
    anchored: bool  # it is matched against the whole path, not the last name


class Patterns:
    """The lines of one .gitignore, which start at the absolute path `folder`."""

    def __init__(self, folder: Path, lines: Iterable[str], *, fold_case: bool = False) -> None:
        self._prefix, self._patterns = os.path.join(folder, ""), list[_Pattern]()
        flags = re.DOTALL | re.ASCII | (re.IGNORECASE if fold_case else 0)
        for line in lines:
            line = _TRIMMED.findall(_as_bytes(line))[0]
            glob = line.removeprefix("!").removesuffix("/")
            if glob and not line.startswith("#"):
                try:
                    regex = re.compile(_translate(glob.removeprefix("/")), flags)
                except ValueError:
                    continue  # as git does
                self._patterns.append(_Pattern(regex, not line.startswith("!"), line.endswith("/"), "/" in glob))

    def verdict(self, path: str, is_folder: bool) -> bool | None:
        """Return whether the last pattern that matches the absolute path ignores it; None if none matches."""
        if self._patterns and path.startswith(self._prefix):
            relative = _as_bytes(path[len(self._prefix) :].replace(os.sep, "/"))
            name = relative.rpartition("/")[2]
            for regex, ignores, folders_only, anchored in reversed(self._patterns):
                if (is_folder or not folders_only) and regex.fullmatch(relative if anchored else name):
                    return ignores
        return None


def matches(stack: Sequence[Patterns], path: str, is_folder: bool) -> bool:
    """Return whether the path itself is ignored. The last patterns that speak of it decide."""
    for patterns in reversed(stack):
        if (verdict := patterns.verdict(path, is_folder)) is not None:
            return verdict
    return False


def repository_of(folder: Path) -> Path | None:
    """Return the top of the git repository that holds the absolute path."""
    return next((above for above in (folder, *folder.parents) if os.path.exists(above / ".git")), None)


def real_place(file: Path) -> Path:
    """Return the file that a link at this absolute path leads to, unless it lies outside the link's repository."""
    if not os.path.islink(file):
        return file
    real, top = Path(os.path.realpath(file)), repository_of(file.parent)
    return real if top is None or real.is_relative_to(top) else file


def _git(top: Path, *arguments: str) -> str:
    """Return git's answer, or nothing where there is no git."""
    try:
        done = subprocess.run(["git", "-C", top, *arguments], stdin=subprocess.DEVNULL, capture_output=True)
    except OSError:
        return ""
    return os.fsdecode(done.stdout).rstrip("\r\n")


class Ignored(NamedTuple):
    """The ignore files that bear on one folder, weakest first."""

    stack: tuple[Patterns, ...] = ()
    fold_case: bool = False

    @classmethod
    def above(cls, folder: Path) -> "Ignored":
        """Return what the folders above this absolute path say, up to the top of its repository."""
        ignored, top = cls(), repository_of(folder)
        for parent in reversed(folder.parents):
            if top and parent.is_relative_to(top):
                ignored = ignored.inside(parent)
        return ignored

    def inside(self, folder: Path) -> "Ignored":
        """Return what bears on the entries of a folder, given that this bears on the folder itself."""
        ignored = self
        if os.path.exists(folder / ".git"):  # a repository takes nothing from the one around it
            home = os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config")
            personal = _git(folder, "config", "--path", "core.excludesFile") or os.path.join(home, "git", "ignore")
            local = _git(folder, "rev-parse", "--git-path", "info/exclude") or ".git/info/exclude"
            ignored = Ignored((), _git(folder, "config", "--bool", "core.ignoreCase") == "true")
            ignored = ignored.reading(folder, personal).reading(folder, local)
        return ignored if os.path.islink(folder / ".gitignore") else ignored.reading(folder, ".gitignore")

    def reading(self, folder: Path, name: str) -> "Ignored":
        """Return this with the patterns of one more file, if it exists."""
        if not os.path.isfile(folder / name):
            return self
        lines = re.split(rb"\r?\n", (folder / name).read_bytes().removeprefix(codecs.BOM_UTF8) + b"\n")
        return self._replace(stack=(*self.stack, Patterns(folder, map(os.fsdecode, lines), fold_case=self.fold_case)))
