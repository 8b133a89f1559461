"""Tracked changes in a paragraph's runs (ECMA-376 part 1, 17.13.5)."""

from collections.abc import Iterable
from copy import deepcopy
from datetime import datetime
from itertools import count

from zhlm.linting.ooxml.package import Element, like, name_of, new
from zhlm.linting.ooxml.reading import Paragraph, Stretch

AUTHOR = "zhlm"
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_INSERTIONS = ("ins", "moveTo")


def text_element(beside: Element, text: str) -> Element:
    """Return a new w:t, whose spaces count."""
    element = new(beside, "t")
    element.text = text
    element.set(_SPACE, "preserve")
    return element


def _is_text(stretch: Stretch) -> bool:
    return not stretch.sealed and name_of(stretch.element) == "t" and name_of(stretch.element.getparent()) == "r"


def _covered(paragraph: Paragraph, start: int, end: int) -> list[tuple[Stretch, int, int]]:
    """Return the stretches that text[start:end] lies in, with its bounds in each. An insertion goes into one."""
    found, at = [], 0
    for stretch in paragraph.stretches:
        low, high = max(start - at, 0), min(end - at, len(stretch.text))
        if low < high or (low == high and start == end):
            found.append((stretch, low, high))
        at += len(stretch.text)
    return found if start < end else sorted(found, key=lambda each: (not _is_text(each[0]), each[0].linked))[:1]


class Tracker:
    """Makes changes from a paragraph's end to its start: a run that is cut keeps the text before the cut."""

    def __init__(self, roots: Iterable[Element]) -> None:
        taken = {value for root in roots for value in root.xpath("//@*[local-name() = 'id']", smart_strings=False)}
        self._ids = (name for name in map(str, count(1)) if name not in taken)
        self._date = datetime.now().isoformat(timespec="seconds")  # Word shows it as it stands, whatever its zone
        self._cut: list[Element] = []

    def signed(self, beside: Element, name: str) -> Element:
        """Return a new revision or comment, with an id of its own."""
        return new(beside, name, id=next(self._ids), author=AUTHOR, date=self._date)

    def replace(self, paragraph: Paragraph, start: int, end: int, right: str | None) -> list[Element]:
        """Put `right` for text[start:end], and return the elements in that place.

        Each character keeps the format of the one that it replaces. With None, or where more than a run's text
        would have to go, nothing changes.
        """
        covered, made = _covered(paragraph, start, end), list[Element]()
        if not all(_is_text(stretch) for stretch, _, _ in covered):
            return [element for stretch, _, _ in covered for element in stretch.sealed or [stretch.element]]
        for stretch, low, high in reversed(covered):
            run = self._isolate(stretch.element, low, high)
            if right is None:
                made.insert(0, run)
                self._cut += run[-1], run
            else:
                end -= high - low
                right, share = right[: end - start], right[end - start :]
                made[:0] = self._revise(run, share)
        return made

    def lift(self, element: Element) -> None:
        """Move an element out of the earlier insertions that hold it, by cutting them in two."""
        while name_of(parent := element.getparent()) in _INSERTIONS:
            rest = parent.makeelement(parent.tag, parent.attrib)
            rest.set(like(rest, "id"), next(self._ids))
            rest.extend(list(element.itersiblings()))
            parent.addnext(rest)
            parent.addnext(element)
            self._cut += parent, rest

    def tidy(self) -> None:
        """Remove what the cuts left empty."""
        for name in ("t", "r", *_INSERTIONS):
            for element in self._cut:
                if name_of(element) == name and (parent := element.getparent()) is not None:
                    empty = not element.text if name == "t" else all(name_of(child) == "rPr" for child in element)
                    if empty:
                        parent.remove(element)

    def _run_like(self, run: Element, content: Iterable[Element]) -> Element:
        copy = run.makeelement(run.tag, run.attrib)
        copy.extend([*map(deepcopy, run.iterchildren(like(run, "rPr"))), *content])
        for change in copy.iterfind("{*}rPr/{*}rPrChange"):
            change.set(like(change, "id"), next(self._ids))
        return copy

    def _isolate(self, element: Element, low: int, high: int) -> Element:
        """Cut a w:t and its run in three, and return the middle run."""
        run, text, rest = element.getparent(), element.text, text_element(element, element.text[high:])
        element.text = text[:low]
        if element.text[-1:].isspace():
            element.set(_SPACE, "preserve")
        middle = self._run_like(run, [text_element(element, text[low:high])])
        after = self._run_like(run, [rest, *element.itersiblings()])
        run.addnext(after)
        run.addnext(middle)
        self._cut += element, run, rest, after
        return middle

    def _revise(self, run: Element, right: str) -> list[Element]:
        """Turn a run into its deletion, and the insertion of `right`. Either is left out if it would be empty."""
        made = []
        if right:
            added = self._run_like(run, [text_element(run, right)])
            for change in added.findall("{*}rPr/{*}rPrChange"):
                change.getparent().remove(change)
            run.addnext(insertion := self.signed(run, "ins"))
            insertion.append(added)
            self.lift(insertion)
            made.append(insertion)
        if run[-1].text:
            run[-1].tag = like(run, "delText")
            run.addnext(deletion := self.signed(run, "del"))
            deletion.append(run)
            return [deletion, *made]
        run.getparent().remove(run)
        return made
