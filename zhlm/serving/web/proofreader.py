"""Checks clients' texts as `zhlm check` would in one folder, with what each client turns on or off."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from zhlm.linting import drafts, kinds, rules
from zhlm.linting.findings import Finding
from zhlm.linting.formats import Format
from zhlm.linting.settings import Finder, Settings

MAX_TEXT = 500_000  # characters
_SURROGATE = re.compile("[\ud800-\udfff]")
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")


class SettingsError(Exception):
    """The server's own settings, or a file that they name, cannot be used."""


class Utf16:
    """Counts a text's offsets as JavaScript and Java do."""

    def __init__(self, text: str) -> None:
        self._wide = [found.start() for found in _ASTRAL.finditer(text)]

    def __call__(self, offset: int) -> int:
        """Return the UTF-16 units before an offset."""
        return offset + bisect_left(self._wide, offset)


def whole(text: str) -> str:
    """Return the text with U+FFFD for each half of a character, which JSON can carry. Offsets stay as they are."""
    return _SURROGATE.sub("\ufffd", text)


def active(settings: Settings) -> frozenset[str]:
    """Return the kinds that these settings report."""
    return (frozenset(kinds.KINDS.keys() - rules.RULES) | rules.selected(settings.select)) - kinds.named(
        settings.ignore
    )


@dataclass(frozen=True)
class Proofreader:
    """`given` is what the command line sets. The folder's settings are read again for each text."""

    given: Settings
    folder: Path  # absolute

    def settings(self) -> Settings:
        """Return the settings as they now stand. Nothing about a client's text may be written to a cache."""
        try:
            return replace(Finder(self.given, self.folder).settings(self.folder), cache=False, baseline=None)
        except (OSError, ValueError) as error:
            raise SettingsError(error) from error

    def check(
        self, text: str, format: Format, wanted: Iterable[str], words: Iterable[str] = (), language: str | None = None
    ) -> list[Finding]:
        """Return the findings of the `wanted` kinds, sparing `words`. `language` is None for that of the settings."""
        settings, chosen = self.settings(), set(wanted)
        if language not in (None, settings.language or "zh"):  # what was made for the other language does not serve
            lists = Settings(protect=settings.protect, protect_file=settings.protect_file, encoding=settings.encoding)
            settings = replace(lists, language=language)
        settings = replace(
            settings,
            select=tuple(kind for kind in rules.RULES if kind in chosen),
            ignore=tuple(kind for kind in kinds.KINDS if kind not in chosen),
            protect=(*settings.protect, *words),
        )
        try:
            checker, _ = drafts.loaded(settings)
        except (OSError, ValueError, ImportError) as error:
            raise SettingsError(error) from error
        return checker.check(text, format)
