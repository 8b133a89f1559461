"""Find the prose in each kind of file. A format's module, and its parser, are imported on first use."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from pathlib import PurePath

from zhlm.linting.formats.builder import has_han
from zhlm.linting.formats.prose import Change, Comment, Prose, Replacement

__all__ = ["FORMATS", "SUFFIXES", "TEXT", "Change", "Comment", "Format", "Prose", "Replacement", "for_file", "named"]


@dataclass(frozen=True, slots=True)
class Format:
    """One kind of file."""

    name: str
    module: str  # has `parse(source, name) -> Prose`
    suffixes: tuple[str, ...]
    aliases: tuple[str, ...] = ()  # other names, such as editors' language ids
    binary: bool = False  # its source comes from `extract`, and it is never rewritten

    def parse(self, source: str, language: str = "zh") -> Prose:
        """Return the prose. Malformed markup is read as well as it can be."""
        if language == "zh" and self.module in ("code", "data") and not has_han(source):
            return Prose(source)
        parse: Callable[[str, str], Prose] = import_module(f"{__name__}.{self.module}").parse
        return parse(source, self.name)

    def extract(self, data: bytes) -> str:
        """Return the source of a binary file, a paragraph on each line, or raise ValueError."""
        extract: Callable[[bytes], str] = import_module(f"{__name__}.{self.module}").extract
        return extract(data)


TEXT = Format("text", "text", (".txt", ".text"), ("plaintext", "txt"))
FORMATS = (
    TEXT,
    Format("markdown", "markdown", (".md", ".markdown", ".mkd", ".mdown", ".qmd", ".rmd"), ("md", "quarto")),
    Format("mdx", "markdown", (".mdx",)),
)
_BY_SUFFIX = {suffix: kind for kind in FORMATS for suffix in kind.suffixes}
_BY_NAME = {name: kind for kind in FORMATS for name in (kind.name, *kind.aliases)}
SUFFIXES = frozenset(_BY_SUFFIX)


def for_file(name: str | PurePath) -> Format | None:
    """Return the format that a file's name shows, if it shows one."""
    path = PurePath(name)
    return _BY_SUFFIX.get(path.name.lower()) or _BY_SUFFIX.get(path.suffix.lower())


def named(name: str) -> Format:
    """Return the format with this name, language id or suffix."""
    key = name.lower()
    if kind := _BY_NAME.get(key) or _BY_SUFFIX.get(key) or _BY_SUFFIX.get(f".{key}"):
        return kind
    raise ValueError(f"There is no format {name!r}. Choose from {', '.join(kind.name for kind in FORMATS)}.")
