"""Find the prose in each kind of file. A format's module, and its parser, are imported on first use."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from pathlib import PurePath

from zhlm.linting.formats.builder import Builder
from zhlm.linting.formats.links import HAN
from zhlm.linting.formats.prose import Change, Comment, Prose, Replacement
from zhlm.linting.formats.unread import Unread, unread

__all__ = [
    "FORMATS",
    "SUFFIXES",
    "TEXT",
    "UNKNOWN",
    "Change",
    "Comment",
    "Format",
    "Prose",
    "Replacement",
    "Unread",
    "for_file",
    "lexer_for",
    "named",
    "unread",
]
_HAN = re.compile(rf"[{HAN}]|\\u[3-9][0-9A-Fa-f]{{3}}")  # written out or escaped


@dataclass(frozen=True, slots=True)
class Format:
    """One kind of file."""

    name: str
    module: str  # has `parse(source, name) -> Prose`
    suffixes: tuple[str, ...]  # or whole names, in lower case
    aliases: tuple[str, ...] = ()  # other names, such as editors' language ids
    binary: bool = False  # its source comes from `extract`, and it is never rewritten

    def parse(self, source: str, language: str = "zh") -> Prose:
        """Return the prose. Malformed markup is read as well as it can be; ValueError says if it cannot be at all."""
        if language == "zh" and self.module in ("code", "yaml") and not _HAN.search(source):
            return Builder(source).finish()
        parse: Callable[[str, str], Prose] = import_module(f"{__name__}.{self.module}").parse
        return parse(source, self.name)

    def extract(self, data: bytes) -> str:
        """Return the source of a binary file, a paragraph on each line, or raise ValueError."""
        extract: Callable[[bytes], str] = import_module(f"{__name__}.{self.module}").extract
        return extract(data)


TEXT = Format("text", "text", (".txt", ".text", "readme", "changelog", "license"), ("plaintext", "txt"))
UNKNOWN = Format("unknown", "data", ())  # for a file that `for_file` does not know: every finding in it is held
FORMATS = (
    TEXT,
    Format("markdown", "markdown", (".md", ".markdown", ".mkd", ".mdown", ".qmd", ".rmd"), ("md", "quarto")),
    Format("mdx", "markdown", (".mdx",)),
    Format("html", "html", (".html", ".htm", ".xhtml", ".jinja", ".njk", ".ejs", ".hbs"), ("htmldjango",)),
    Format("xml", "html", (".xml",)),
    Format("vue", "html", (".vue",)),
    Format("svelte", "html", (".svelte",)),
    Format("rst", "rst", (".rst", ".rest"), ("restructuredtext",)),
    Format("latex", "latex", (".tex", ".ltx"), ("tex", "plaintex")),
    Format("asciidoc", "asciidoc", (".adoc", ".asciidoc")),
    Format("org", "org", (".org",)),
    Format("typst", "typst", (".typ",)),
    Format("po", "gettext", (".po", ".pot"), ("gettext",)),
    Format("srt", "subtitles", (".srt",), ("subrip",)),
    Format("vtt", "subtitles", (".vtt",), ("webvtt",)),
    Format("ass", "ass", (".ass", ".ssa")),
    Format("ipynb", "notebook", (".ipynb",), ("jupyter",)),
    Format("docx", "docx", (".docx",), binary=True),
    Format("csv", "data", (".csv",)),
    Format("tsv", "data", (".tsv",)),
    Format("yaml", "yaml", (".yaml", ".yml")),
    # These are named as Pygments names its lexers.
    Format("json", "code", (".json", ".jsonc", ".jsonl", ".ndjson")),
    Format("toml", "code", (".toml",)),
    Format("ini", "code", (".ini", ".cfg"), ("dosini",)),
    Format("properties", "code", (".properties",)),
    Format("python", "code", (".py", ".pyi", ".pyw")),
    Format("cython", "code", (".pyx", ".pxd")),
    Format("javascript", "code", (".js", ".mjs", ".cjs", ".json5")),
    Format("jsx", "code", (".jsx",), ("javascriptreact",)),
    Format("typescript", "code", (".ts", ".mts", ".cts")),
    Format("tsx", "code", (".tsx",), ("typescriptreact",)),
    Format("c", "code", (".c",)),
    Format("cpp", "code", (".h", ".cc", ".cpp", ".cxx", ".hh", ".hpp", ".cu")),
    Format("objective-c", "code", (".m", ".mm"), ("objc",)),
    Format("csharp", "code", (".cs",)),
    Format("java", "code", (".java",)),
    Format("kotlin", "code", (".kt", ".kts")),
    Format("scala", "code", (".scala",)),
    Format("groovy", "code", (".groovy", ".gradle")),
    Format("go", "code", (".go",)),
    Format("rust", "code", (".rs",)),
    Format("swift", "code", (".swift",)),
    Format("dart", "code", (".dart",)),
    Format("ruby", "code", (".rb",)),
    Format("php", "code", (".php",)),
    Format("perl", "code", (".pl", ".pm")),
    Format("lua", "code", (".lua",)),
    Format("r", "code", (".r",)),
    Format("julia", "code", (".jl",)),
    Format("haskell", "code", (".hs",)),
    Format("bash", "code", (".sh", ".bash", ".zsh"), ("shell", "shellscript")),
    Format("powershell", "code", (".ps1",)),
    Format("batch", "code", (".bat", ".cmd")),
    Format("sql", "code", (".sql",)),
    Format("css", "code", (".css",)),
    Format("scss", "code", (".scss", ".less")),
    Format("protobuf", "code", (".proto",)),
    Format("cmake", "code", (".cmake", "cmakelists.txt")),
    Format("make", "code", (".mk", "makefile")),
    Format("docker", "code", ("dockerfile",)),
)
_BY_SUFFIX = {suffix: kind for kind in FORMATS for suffix in kind.suffixes}
_BY_NAME = {name: kind for kind in FORMATS for name in (kind.name, *kind.aliases)}
SUFFIXES = frozenset(_BY_SUFFIX)
# Other names that documents give to the language of a block of code.
_LEXERS = {"c++": "cpp", "c#": "csharp", "golang": "go", "python3": "python", "ipython3": "python", "mysql": "sql"}
_LEXERS |= {"conf": "nginx", "nginx": "nginx", "html": "html", "vue": "html", "xml": "xml", "emacs-lisp": "elisp"}


def for_file(name: str | PurePath) -> Format | None:
    """Return the format that a file's name shows, if it shows one."""
    path = PurePath(name)
    return _BY_SUFFIX.get(path.name.lower()) or _BY_SUFFIX.get(path.suffix.lower())


def lexer_for(language: str) -> str | None:
    """Return the lexer for a block of code that is marked with this language, if its comments are known."""
    key = language.lower()
    kind = _BY_NAME.get(key) or _BY_SUFFIX.get(key) or _BY_SUFFIX.get(f".{key}")
    return kind.name if kind and kind.module in ("code", "yaml") else _LEXERS.get(key)


def named(name: str) -> Format:
    """Return the format with this name, language id or suffix."""
    key = name.lower()
    if kind := _BY_NAME.get(key) or _BY_SUFFIX.get(key) or _BY_SUFFIX.get(f".{key}"):
        return kind
    raise ValueError(f"There is no format {name!r}. Choose from {', '.join(kind.name for kind in FORMATS)}.")
