"""A copy of a Word document in which each fix is a tracked change, with a comment that says why."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from zhlm.linting.ooxml.comments import MAX_COMMENTS, Comments
from zhlm.linting.ooxml.package import Package
from zhlm.linting.ooxml.reading import paragraphs
from zhlm.linting.ooxml.tracking import Tracker


class Revision(NamedTuple):
    """Put `right` for text[start:end] of the document. If `right` is None or the same, there is only the comment."""

    start: int
    end: int
    right: str | None
    comment: str


def revise(data: bytes, revisions: Sequence[Revision], messages: str = "zh") -> bytes:
    """Return a .docx file with the revisions tracked. They are in order and apart, each within one paragraph.

    messages: the language, "zh" or "en", in which a comment names the note, header or text box that it is about.
    """
    package = Package(data)
    if not revisions:
        return data
    if len(package.comments()) + len(revisions) > MAX_COMMENTS:
        raise ValueError(f"Word opens no file with over {MAX_COMMENTS:,} comments. Check for fewer kinds at a time.")
    if any(one.end > other.start for one, other in pairwise(revisions)):
        raise ValueError("the revisions must be in order, and must not overlap.")
    found = list(paragraphs(package))
    starts = [0, *accumulate(len(paragraph.text) + 1 for paragraph in found)]
    tracker, marked = Tracker([*package.stories, package.comments()]), []
    for start, end, right, comment in reversed(revisions):
        index = bisect_right(starts, start) - 1
        if not (0 <= index < len(found) and start <= end < starts[index + 1] and found[index].stretches):
            raise ValueError(f"the characters from {start} to {end} are not in one paragraph of the document.")
        paragraph, start, end = found[index], start - starts[index], end - starts[index]
        if right == paragraph.text[start:end]:
            right = None
        for copy in paragraph.copies:
            tracker.replace(copy, start, end, right)
        marked.append((tracker.replace(paragraph, start, end, right), comment))
    comments = Comments(package, tracker, messages)
    for elements, comment in reversed(marked):
        comments.add(elements, comment)
    tracker.tidy()
    return package.to_bytes()
