"""The settings at the head of a Markdown file, of which a page's title and description are prose."""

import re

from zhlm.linting.formats.ahead import Ahead
from zhlm.linting.formats.builder import Builder

_CLOSERS = {"---": r"---|\.\.\.", "+++": r"\+\+\+", ";;;": ";;;"}
_SETTING = re.compile(r"[:=]|^[ \t]*#|\A\s*\Z", re.MULTILINE)
_KEY = re.compile(r"""(?<![^\r\n{,])[ \t]*(["']?)(title|subtitle|description|summary)\1[ \t]*[:=][ \t]*""")
_TABLE = re.compile(r"[\r\n]\[")  # of TOML: later keys are its own


def end_of(source: str) -> int:
    """Return where the front matter ends, or 0. Two rules with no setting between them are not front matter."""
    closer, opener = _CLOSERS.get(source[:3]), re.match(r"...(?:ya?ml|toml|json|js)?[ \t]*[\r\n]", source)
    if closer and opener:
        found = re.search(rf"[\r\n](?:{closer})[ \t]*(?![^\r\n])", source)
        return found.end() if found and _SETTING.search(source[opener.end() : found.start()]) else 0
    return Ahead(source).braces.get(0, 0) if re.match(r'\{\s*"', source) else 0


def read(out: Builder, end: int) -> None:
    """Add the values that readers see, from the front matter that ends here."""
    source = out.source
    for comment in re.finditer(r"(?:^|[ \t])#[^\r\n]*", source[:end], re.MULTILINE):
        out.comment(*comment.span())
    if not (keys := {key.end(): key[2] for key in _KEY.finditer(source, 0, end) if not _is_nested(source, key)}):
        return
    from zhlm.linting.formats import code, lexing, yaml  # slow to import, and most pages have no front matter

    if source.startswith("+++") or source.startswith("toml", 3):
        values = code.runs(source, "toml", 3, end)
    else:  # JSON is YAML
        values = yaml.runs(source[: end if source[0] == "{" else end - 3].replace(";;;", "   ", 1))
    for role, low, high in values:
        key = keys.get(low) or keys.get(len(source[:low].rstrip("\r\n \t").rstrip("|>+-")))  # a block has a header
        if key and role in ("string", "raw"):
            mark = out.mark()
            lexing.string(out, low, high, escapes=role == "string" and source[low] != "'")
            if key == "title":
                out.heading(low, high, mark)
            out.end()


def _is_nested(source: str, key: re.Match[str]) -> bool:
    """A title under another key may be that key's data."""
    if source[0] == "-" and not key[1]:
        return key.start() != key.start(2)
    return bool(_TABLE.search(source, 0, key.start()))
