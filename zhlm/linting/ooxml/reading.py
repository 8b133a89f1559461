"""The text of a Word document as a reader sees it, with earlier revisions accepted."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from zhlm.linting.ooxml.package import Element, Package, like, name_of

BREAK = "\v"  # a line break within a paragraph
OBJECT = "\ufffc"  # a formula, a symbol or a picture in the line

_OBJECTS = "oMath oMathPara sym symEx object contentPart pgNum dayShort dayLong monthShort monthLong yearShort yearLong"
_SIGNS = {"tab": "\t", "ptab": "\t", "br": BREAK, "cr": BREAK, "noBreakHyphen": "-"}
_SIGNS |= dict.fromkeys(_OBJECTS.split(), OBJECT)
_UNSEEN = {"del", "moveFrom", "pPr", "rPr", "rt"}  # deletions, settings, and the readings above characters
_DRAWN_FIELD = re.compile(r"\s*(EQ|SYMBOL|FORMCHECKBOX|FORMDROPDOWN|MACROBUTTON)\b", re.I)  # they store no result
_WRITTEN_FIELD = re.compile(r"\s*(HYPERLINK|TOC|ADDIN|FORMTEXT)\b", re.I)  # the others compute their result
_VALUES = {"text", "dataBinding", "comboBox", "dropDownList", "date"}  # content controls that hold one bare value


class Stretch(NamedTuple):
    """Characters that come from one element."""

    text: str
    element: Element
    linked: bool = False  # it is in a field or a link, which text put beside it should stay out of
    sealed: Sequence[Element] = ()  # the ends of the computed field or bare control that it is in, which hold no change


@dataclass
class _Field:
    marks: list[Element]
    code: str = ""
    shown: bool = False  # its result has begun


@dataclass(eq=False)
class Paragraph:
    """`copies` say the same in a text box's fallback, for programs that cannot show the box itself."""

    stretches: list[Stretch] = field(default_factory=list)
    copies: list["Paragraph"] = field(default_factory=list)

    @property
    def text(self) -> str:
        """What it says."""
        return "".join(stretch.text for stretch in self.stretches)


def _has(element: Element, *path: str) -> bool:
    """Return whether the property at the end of this path is there, and not switched off."""
    for name in path:
        if (element := next(element.iterchildren(like(element, name)), None)) is None:
            return False
    return element.get(like(element, "val")) not in ("0", "false", "off")


def is_sealed(element: Element) -> bool:
    """Return whether an element's text is one value, which LibreOffice garbles if it holds a change or a comment."""
    if name_of(element) == "fldSimple":
        return not _WRITTEN_FIELD.match(element.get(like(element, "instr"), ""))
    return any(name_of(setting) in _VALUES for setting in element.iterfind("{*}sdtPr/*"))


def _is_unseen(element: Element, name: str) -> bool:
    if name == "r":
        return _has(element, "rPr", "vanish")
    return name in _UNSEEN or (name == "tr" and _has(element, "trPr", "del"))


def _runs_on(paragraph: Element) -> bool:
    """Return whether the paragraph's mark is deleted, so that the next one goes on with its last sentence."""
    if not (_has(paragraph, "pPr", "rPr", "del") or _has(paragraph, "pPr", "rPr", "moveFrom")):
        return False
    following = next(paragraph.itersiblings("{*}p", "{*}tbl", "{*}sdt"), None)
    return following is not None and name_of(following) == "p"


def _floats(picture: Element) -> bool:
    return any(name_of(shape) == "anchor" or "absolute" in shape.get("style", "") for shape in picture.iterfind("*"))


class _Reader:
    """Reads one flow of text. The paragraphs of a text box come after the paragraph that holds it."""

    def __init__(self) -> None:
        self.paragraphs: list[Paragraph] = []
        self._paragraph = Paragraph()
        self._joined = False
        self._fields: list[_Field] = []  # that are open

    def read(self, parent: Element) -> "_Reader":
        for element in parent.iterchildren("{*}*"):
            if not _is_unseen(element, name := name_of(element)):
                self._take(element, name)
        return self

    def _take(self, element: Element, name: str) -> None:
        if name == "t":
            self._add(re.sub(r"[\r\n]", " ", element.text or ""), element)
        elif name in _SIGNS:
            self._add(_SIGNS[name], element)
        elif name == "p":
            self._read_paragraph(element)
        elif name in ("drawing", "pict"):
            self._add("" if _floats(element) else OBJECT, element)
            self.paragraphs += _Reader().read(element).paragraphs
        elif name == "AlternateContent":
            self._read_alternatives(element)
        elif name == "fldChar":
            self._step_field(element)
        elif name == "instrText" and self._fields:
            self._fields[-1].code += element.text or ""
        elif name == "fldSimple" and _DRAWN_FIELD.match(element.get(like(element, "instr"), "")):
            self._add(OBJECT, element)
        elif name == "altChunk":
            raise ValueError("some of the document's text is embedded HTML or RTF. Open it in Word, and save it again.")
        else:
            self.read(element)

    def _add(self, text: str, element: Element) -> None:
        if text and all(each.shown for each in self._fields):
            holders = list(element.iterancestors("{*}hyperlink", "{*}fldSimple", "{*}sdt"))
            sealed = [[holder] for holder in reversed(holders) if is_sealed(holder)]
            sealed += [each.marks for each in self._fields if not _WRITTEN_FIELD.match(each.code)]
            self._paragraph.stretches.append(Stretch(text, element, bool(self._fields or holders), *sealed[:1]))

    def _read_paragraph(self, element: Element) -> None:
        if not self._joined:
            self._paragraph = Paragraph()
            self.paragraphs.append(self._paragraph)
            self._fields = [each for each in self._fields if each.shown]  # one that is never closed hides no more
        self.read(element)
        self._joined = _runs_on(element)

    def _read_alternatives(self, element: Element) -> None:
        versions, before = element.findall("*"), len(self.paragraphs)
        for first in versions[:1]:
            self.read(first)
        for other in versions[1:]:
            for shown, copy in zip(self.paragraphs[before:], _Reader().read(other).paragraphs, strict=False):
                if shown.text == copy.text:
                    shown.copies += copy, *copy.copies

    def _step_field(self, mark: Element) -> None:
        if (step := mark.get(like(mark, "fldCharType"))) == "begin":
            self._fields.append(_Field([mark]))
        elif self._fields:
            (current := self._fields[-1]).shown = True
            if step == "end":
                current.marks.append(mark)
                self._add(OBJECT if _DRAWN_FIELD.match(current.code) else "", mark)
                self._fields.pop()


def paragraphs(package: Package) -> Iterator[Paragraph]:
    """Yield the paragraphs of the body, then those of notes, headers and footers."""
    for story in package.stories:
        yield from _Reader().read(story).paragraphs


def text_of(data: bytes) -> str:
    """Return a .docx file's text, with a line feed after each paragraph. Raises ValueError if it cannot be read."""
    return "".join(f"{paragraph.text}\n" for paragraph in paragraphs(Package(data)))
