"""Jupyter notebooks: the sources of their cells, found by the standard library's JSON decoder."""

import json
import re
from collections.abc import Iterator
from typing import Any

from zhlm.linting.formats import code, lexer_for, markdown
from zhlm.linting.formats.builder import Builder
from zhlm.linting.formats.encoded import Encoded
from zhlm.linting.formats.prose import Prose

_decode = json.JSONDecoder().raw_decode
_NEXT = re.compile(r"[^\s,:]")


def _items(file: str, start: int) -> Iterator[tuple[Any, int, int]]:
    """Yield the items, or the keys and values by turns, of the valid array or object that opens here."""
    at = start + 1
    while (found := _NEXT.search(file, at)) and found[0] not in "]}":
        value, at = _decode(file, found.start())
        yield value, found.start(), at


def _member(file: str, start: int, key: str) -> tuple[int, int]:
    """Return the span of an object's value."""
    items = _items(file, start)
    return {name: (low, high) for (name, _, _), (_, low, high) in zip(items, items, strict=True)}[key]


def _strings(file: str, cell: int) -> list[tuple[int, int]]:
    """Return the inside of each string of a cell's source, which is one string or a list of them."""
    start, end = _member(file, cell, "source")
    spans = [(low, high) for _, low, high in _items(file, start)] if file[start] == "[" else [(start, end)]
    if any(file[low] != '"' for low, _ in spans):
        raise TypeError("a cell's source is not text")
    return [(low + 1, high - 1) for low, high in spans]


def parse(source: str, name: str) -> Prose:
    """Return the prose of Markdown cells, and the comments of code cells. Outputs and raw cells are left out."""
    if not source.strip():
        return Builder(source).finish()
    try:
        metadata = json.loads(source).get("metadata", {})
        language = metadata.get("language_info", {}).get("name") or metadata.get("kernelspec", {}).get("language")
        cells = list(_items(source, _member(source, source.index("{"), "cells")[0]))
        kinds = [cell["cell_type"] for cell, _, _ in cells]
        encoded = Encoded(source, (_strings(source, start) for _, start, _ in cells))
    except json.JSONDecodeError as error:
        raise ValueError(f"this notebook is not valid JSON at line {error.lineno}. Mend it there.") from None
    except (AttributeError, KeyError, TypeError, RecursionError):
        raise ValueError("this is not a notebook of format 4. Open it in Jupyter, and save it again.") from None
    out, lexer = Builder(encoded.text), lexer_for(str(language or "python"))
    for kind, (start, end) in zip(kinds, encoded.spans, strict=True):
        if kind == "markdown":
            out.include(markdown.parse(encoded.text[start:end], "markdown"), start)
        elif kind == "code" and lexer and not encoded.text.startswith("%%", start):  # a cell magic takes any language
            code.block(out, start, end, lexer)
    prose = out.finish()
    prose.encoded = encoded
    return prose
