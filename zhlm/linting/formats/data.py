"""Tables, and files whose syntax is not known. They are checked, and never fixed."""

import re

from zhlm.linting.formats import text
from zhlm.linting.formats.builder import Builder
from zhlm.linting.formats.prose import Prose

# The csv module keeps no offsets. Any usual separator ends a cell, so no file's dialect has to be guessed.
_CELL = re.compile(r'"((?:[^"]|"")*)"(?![^,;\t\r\n])|[^,;\t\r\n]+')
_FIELD = re.compile(r"[^\t\r\n]+")


def parse(source: str, name: str) -> Prose:
    """Return each cell, or else each line, as a passage. Any line can serve as a comment."""
    out = Builder(source, marked_up=False)
    out.hold(0, len(source), "it may be data" if name != "unknown" else "zhlm does not know this kind of file")
    for cell in (_CELL if name == "csv" else _FIELD).finditer(source):
        for line in _FIELD.finditer(source, *cell.span(cell.lastindex or 0)):
            out.text(*line.span())
            out.end()
    text.comments(out)
    return out.finish()
