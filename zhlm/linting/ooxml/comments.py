"""Comments (ECMA-376 part 1, 17.13.4). Word shows one only if its range is in the body, outside any text box."""

from collections.abc import Sequence
from itertools import dropwhile

from zhlm.linting.ooxml.package import Element, Package, like, name_of, new
from zhlm.linting.ooxml.reading import is_sealed
from zhlm.linting.ooxml.tracking import AUTHOR, Tracker, text_element

MAX_COMMENTS = 32_767  # Word opens no file with more ([MS-OI29500] 2.1.315)
_PLACES = {
    "zh": {"footnote": "脚注", "endnote": "尾注", "hdr": "页眉", "ftr": "页脚", "txbxContent": "文本框"},
    "en": {"footnote": "Footnote", "endnote": "Endnote", "hdr": "Header", "ftr": "Footer", "txbxContent": "Text box"},
}


def _outermost(element: Element) -> Element:
    """Return what holds the element among its paragraph's runs: itself, or the run that it is in."""
    for parent in list(element.iterancestors()):
        if name_of(parent) == "p":
            break
        if name_of(parent) in ("r", "AlternateContent"):
            element = parent
    return element


class Comments:
    """Adds comments after those that a document has."""

    def __init__(self, package: Package, tracker: Tracker, messages: str) -> None:
        self._root, self._body, self._tracker = package.comments(), package.stories[0], tracker
        self._places = _PLACES[messages]
        marks = self._body.iter("{*}footnoteReference", "{*}endnoteReference")
        self._marks = {(name_of(mark), mark.get(like(mark, "id"))): mark for mark in marks}

    def add(self, elements: Sequence[Element], text: str) -> None:
        """Comment on these elements, or on what stands for them in the body."""
        if places := [parent for parent in elements[0].iterancestors() if name_of(parent) in self._places]:
            elements, text = [self._stand_in(places[-1])], f"[{self._places[name_of(places[-1])]}] {text}"
        if any(next(element.iterancestors("{*}p"), None) is None for element in elements):  # a control of whole lines
            elements = [self._new_run(after=elements[0])]
        root = self._root
        root.append(comment := self._tracker.signed(root, "comment"))
        comment.set(like(root, "initials"), AUTHOR)
        comment.append(paragraph := new(root, "p"))
        for content in (new(root, "annotationRef"), text_element(root, text)):
            paragraph.append(run := new(root, "r"))
            run.append(content)
        number = comment.get(like(root, "id"))
        start, end, run = (
            new(root, "commentRangeStart", id=number),
            new(root, "commentRangeEnd", id=number),
            new(root, "r"),
        )
        run.append(new(root, "commentReference", id=number))
        first, last = _outermost(elements[0]), _outermost(elements[-1])
        first.addprevious(start)
        last.addnext(run)
        last.addnext(end)
        for mark in (run, end, start):
            self._tracker.lift(mark)

    def _stand_in(self, place: Element) -> Element:
        """Return the run that holds a text box, the mark of a note, or else a new run at the body's start."""
        if name_of(place) == "txbxContent":
            return place
        mark = self._marks.get((f"{name_of(place)}Reference", place.get(like(place, "id"))))
        return self._new_run(after=self._body) if mark is None else mark

    def _new_run(self, after: Element) -> Element:
        """Return an empty run at the start of the next paragraph that can hold a comment, or else of the first."""
        order = list(self._body.iter("{*}p", after.tag))
        for element in (*dropwhile(lambda each: each is not after, order), *order):
            shut = (is_sealed(parent) or name_of(parent) in self._places for parent in element.iterancestors())
            if element.tag == like(self._body, "p") and not any(shut):
                break
        else:
            self._body[-1].insert(0, element := new(self._body, "p"))
        element.insert(len(element.findall("{*}pPr")), run := new(element, "r"))
        return run
