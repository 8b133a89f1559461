"""Word documents: a zip archive of XML, read by the standard library."""

import re
import zlib
from collections.abc import Iterator
from io import BytesIO
from xml.etree import ElementTree
from zipfile import BadZipFile, ZipFile

from zhlm.linting.formats.builder import LINE, Builder
from zhlm.linting.formats.prose import WORD, Prose

_PARTS = ("document", "footnotes", "endnotes", "header", "footer")
_MAX_BYTES = 1 << 28  # of XML, unpacked
_LEFT_OUT = {"Fallback", "del", "moveFrom", "pPr", "rt"}  # a text box's second copy, deletions, settings and readings
_SIGNS = {"tab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-", "oMath": WORD}


def _paragraphs(root: ElementTree.Element) -> Iterator[str]:
    """Yield the text of each paragraph; that of a text box comes after the paragraph that holds it."""
    found: list[list[str]] = []
    stack: list[tuple[ElementTree.Element, list[str]]] = [(root, [])]
    while stack:
        element, parts = stack.pop()
        tag = element.tag.rpartition("}")[2]
        if tag == "p":
            found.append(parts := [])
        if tag == "t" or tag in _SIGNS:
            parts.append(_SIGNS.get(tag) or element.text or "")
        elif tag not in _LEFT_OUT:
            stack += ((child, parts) for child in reversed(element))
    return (re.sub(r"[\r\n]", " ", "".join(parts)) for parts in found)


def extract(data: bytes) -> str:
    """Return a paragraph on each line: the body's, then those of notes, headers and footers."""
    try:
        with ZipFile(BytesIO(data)) as archive:
            parts = [
                entry
                for part in _PARTS
                for entry in archive.infolist()
                if re.fullmatch(rf"word/{part}\d*\.xml", entry.filename)
            ]
            if not parts:
                raise BadZipFile("it has no word/document.xml")
            if sum(entry.file_size for entry in parts) > _MAX_BYTES:
                raise ValueError(f"the document unpacks to over {_MAX_BYTES >> 20} MB. Save it as plain text.")
            roots = (ElementTree.fromstring(archive.read(entry)) for entry in parts)
            return "".join(f"{paragraph}\n" for root in roots for paragraph in _paragraphs(root))
    except (BadZipFile, ElementTree.ParseError, zlib.error, EOFError, RuntimeError) as error:
        raise ValueError(
            f"this is not a readable Word document ({error}). If it has a password or is a .doc, save it as .docx."
        ) from None


def parse(source: str, name: str) -> Prose:
    """Return the prose of what `extract` gave."""
    out = Builder(source, marked_up=False)
    out.hold(0, len(source), "a Word document is never rewritten")
    for line in LINE.finditer(source):
        out.text(*line.span(1))
        out.end()
    return out.finish()
