"""A .docx file: a zip archive of XML files, which name each other in lists of relationships and content types."""

import posixpath
import re
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from itertools import count
from typing import Any, TypeAlias
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from lxml import etree

Element: TypeAlias = Any  # of lxml, which unlike the standard library keeps the prefixes that mc:Ignorable names

_STORIES = ("document", "footnotes", "endnotes", "header", "footer")
_MAX_XML = 1 << 28  # bytes, unpacked
_MAX_ALL = 1 << 31  # with pictures and films
_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_STRICT_RELATIONSHIPS = "http://purl.oclc.org/ooxml/officeDocument/relationships"
_COMMENTS_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.comments+xml"


def name_of(element: Element) -> str:
    """Return an element's name without its namespace."""
    return str(element.tag).rpartition("}")[2]


def like(element: Element, name: str) -> str:
    """Return a name in the element's namespace, which differs between Strict and Transitional documents."""
    return element.tag[: element.tag.rfind("}") + 1] + name


def new(beside: Element, name: str, **attributes: str) -> Element:
    """Return a new element. It and its attributes are in the namespace of `beside`."""
    return beside.makeelement(like(beside, name), {like(beside, key): value for key, value in attributes.items()})


def _written(root: Element) -> bytes:
    return etree.tostring(root.getroottree(), encoding="UTF-8", standalone=True)


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except (BadZipFile, etree.XMLSyntaxError, zlib.error, EOFError, RuntimeError, OSError) as error:
        raise ValueError(
            f"this is not a readable Word document ({error}). If it has a password or is a .doc, save it as .docx."
        ) from None


class Package:
    """`stories` are the roots of the files that hold text: the body, then notes, headers and footers."""

    def __init__(self, data: bytes) -> None:
        with _reading():
            self._archive = ZipFile(BytesIO(data))
            sizes = {entry.filename: entry.file_size for entry in self._archive.infolist()}
            names = [name for story in _STORIES for name in sizes if re.fullmatch(rf"word/{story}\d*\.xml", name)]
            if not names or "document" not in names[0]:
                raise BadZipFile("it has no word/document.xml")
        if sum(sizes.values()) > _MAX_ALL:
            raise ValueError(f"the document unpacks to over {_MAX_ALL >> 30} GB. Save it as plain text.")
        self._sizes, self._main, self._room = sizes, names[0], _MAX_XML
        self._roots: dict[str, Element] = {}
        self.stories = [self._root(name) for name in names]

    def comments(self) -> Element:
        """Return the root of the comments, which are added to the package if it has none."""
        folder, main = posixpath.split(self._main)
        links = self._root(f"{folder}/_rels/{main}.rels", "Relationships", {None: f"{_PACKAGE}/relationships"})
        namespace = etree.QName(self.stories[0]).namespace
        targets = (link.get("Target") for link in links.iterfind("*") if link.get("Type", "").endswith("/comments"))
        target = next(targets, None)
        if target is None:
            target, taken = "comments.xml", {link.get("Id") for link in links}
            free = next(name for number in count(1) if (name := f"rId{number}") not in taken)
            kind = _STRICT_RELATIONSHIPS if "purl.oclc.org" in namespace else _RELATIONSHIPS
            etree.SubElement(links, like(links, "Relationship"), Id=free, Type=f"{kind}/comments", Target=target)
        path = posixpath.normpath(posixpath.join("/", folder, target))
        types = self._root("[Content_Types].xml", "Types", {None: f"{_PACKAGE}/content-types"})
        if all(entry.get("PartName") != path for entry in types):
            etree.SubElement(types, like(types, "Override"), PartName=path, ContentType=_COMMENTS_TYPE)
        return self._root(path[1:], "comments", {"w": namespace})

    def to_bytes(self) -> bytes:
        """Return the package as it now stands. The files that were not changed keep every byte."""
        with _reading(), ZipFile(stream := BytesIO(), "w", ZIP_DEFLATED) as copy:
            for name in {**self._sizes, **self._roots}:
                xml = _written(self._roots[name]) if name in self._roots else None
                if xml and (name not in self._sizes or xml != _written(self._parse(name))):
                    copy.writestr(name, xml)
                else:
                    with self._archive.open(name) as old, copy.open(name, "w") as file:
                        shutil.copyfileobj(old, file)
        return stream.getvalue()

    def _parse(self, name: str) -> Element:
        with _reading():
            root = etree.fromstring(self._archive.read(name), etree.XMLParser(resolve_entities=False))
            if root.getroottree().docinfo.doctype:
                raise BadZipFile(f"{name} has a document type declaration, which Word forbids")
        return root

    def _root(self, name: str, tag: str = "", prefixes: dict[str | None, str] | None = None) -> Element:
        """Return a file's root. A missing file starts as an empty `tag`, in the one namespace of `prefixes`."""
        if name not in self._roots and name in self._sizes:
            self._room -= self._sizes[name]
            if self._room < 0:
                raise ValueError(f"the document's text unpacks to over {_MAX_XML >> 20} MB. Save it as plain text.")
            self._roots[name] = self._parse(name)
        elif name not in self._roots and prefixes:
            self._roots[name] = etree.Element(etree.QName(*prefixes.values(), tag), nsmap=prefixes)
        return self._roots[name]
