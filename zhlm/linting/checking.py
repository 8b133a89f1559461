"""check: from a document to its findings."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache

from zhlm.correction.corrector import Corrector
from zhlm.correction.results import Correction, Edit
from zhlm.io.checks import check_text
from zhlm.linting import formats, words
from zhlm.linting.findings import Context, Finding, Lines
from zhlm.linting.formats import Change, Format, Prose
from zhlm.linting.formats.prose import WORD
from zhlm.linting.settings import Settings
from zhlm.linting.silencing import Silence

_CONTEXT = 20  # characters on each side, within the sentence
_SENTENCE_END = re.compile("[\n。！？!?]")
_PLACEHOLDER = re.compile(f"{WORD}+")


def _made(source: str, start: int, end: int, change: Change | None) -> str | None:
    """Return source[start:end] with the change made, or None if the change does not lie inside it."""
    if change is None or change.replacements[0].start < start or change.replacements[-1].end > end:
        return None
    pieces = []
    for low, high, text in change.replacements:
        pieces += [source[start:low], text]
        start = high
    return "".join(pieces) + source[start:end]


def _in_source(prose: Prose, edit: Edit, change: Change) -> Edit:
    """Return an edit of the prose as one of the source. Markup inside it stands on both of its sides."""
    source, start, end = prose.source, change.start, change.end
    if source[start:end] != edit.wrong or _made(source, start, end, change) is None:
        start, end = change.replacements[0].start, change.replacements[-1].end
    others = (_made(source, start, end, prose.change(edit.start, edit.end, other)) for other in edit.alternatives)
    return replace(
        edit,
        start=start,
        end=end,
        wrong=source[start:end],
        right=_made(source, start, end, change) or "",
        alternatives=tuple(other for other in others if other is not None),
    )


def _context(text: str, edit: Edit) -> Context:
    before = _SENTENCE_END.split(text[max(edit.start - _CONTEXT, 0) : edit.start])[-1]
    after = _SENTENCE_END.split(text[edit.end : edit.end + _CONTEXT])[0]
    return Context(_PLACEHOLDER.sub("_", before), edit.wrong, _PLACEHOLDER.sub("_", after))


def _finding(prose: Prose, lines: Lines, edit: Edit, change: Change) -> Finding:
    moved = _in_source(prose, edit, change)
    before, after, phrase = words.around(prose.text, edit)
    start = prose.span(edit.start - len(before))[0] if before else change.start
    end = prose.span(edit.end + len(after) - 1)[1] if after else change.end
    return Finding(
        *lines.place(moved.start),
        word=before + edit.wrong + after,
        suggestion=before + edit.right + after,
        edit=moved,
        held=change.held,
        span=(min(start, moved.start), max(end, moved.end)),
        lead=len(before),
        phrase=phrase,
        context=_context(prose.text, edit),
        anchors=change.anchors,
    )


def _findings(prose: Prose, kind: Format, correct: Callable[[str], Correction]) -> list[Finding]:
    """Return the errors in the prose that no comment silences, in order."""
    edits = correct(prose.text).edits if prose.text else []
    if not edits:
        return []
    lines, found = Lines(prose.source), list[Finding]()
    silence = Silence(prose, lines, kind)
    for edit in edits:
        change = prose.change(edit.start, edit.end, edit.right)
        if change and change.start not in silence:
            found.append(_finding(prose, lines, edit, change))
    apart = list[Finding]()  # an edit across a tag can enclose one in the tag's attributes
    for finding in sorted(found, key=lambda finding: (finding.edit.start, finding.edit.end)):
        if not apart or apart[-1].edit.end <= finding.edit.start:
            apart.append(finding)
    return apart


class Checker:
    """The corrector and the accepted words that some settings describe."""

    def __init__(self, settings: Settings) -> None:
        protect = [*settings.protect, *(word for path in settings.protect_file for word in words.listed(path))]
        self._accepted = frozenset(protect)
        self.corrector = Corrector(
            settings.model,
            language=settings.language or "zh",
            threshold=settings.threshold,
            protect=protect,
            replacements=settings.replacements,
            channel=settings.channel,
            second_opinion=settings.second_opinion,
            ignore=settings.ignore,
        )

    def parse(self, source: str, kind: Format) -> Prose:
        """Return a document's prose."""
        return kind.parse(source, self.corrector.language)

    def findings(self, prose: Prose, kind: Format, correct: Callable[[str], Correction] | None = None) -> list[Finding]:
        """Return the errors, in order. `correct` stands in for the corrector's `document`."""
        found = _findings(prose, kind, correct or self.corrector.document)
        # Protecting a word does not keep an insertion from its edge.
        return [finding for finding in found if finding.phrase not in self._accepted]


@cache
def _default() -> Corrector:
    return Corrector()


def check(text: str, *, format: str = "text", corrector: Corrector | None = None) -> list[Finding]:
    """Return what `zhlm check` finds in a document, in order. No settings are read.

    format: the kind of document, by its name or suffix, such as "markdown" or ".py".
    corrector: None for the bundled one.
    """
    check_text(text)
    check_text(format, "format")
    if corrector is not None and not isinstance(corrector, Corrector):
        raise TypeError(f"corrector must be a Corrector, not {type(corrector).__name__}.")
    if (kind := formats.named(format)).binary:
        raise ValueError(f"a {kind.name} file is not text. Check it with 'zhlm check', or pass its text as 'text'.")
    source, corrector = text.removeprefix("\ufeff"), corrector or _default()
    found = _findings(kind.parse(source, corrector.language), kind, corrector.document)
    return found if len(source) == len(text) else [_after_mark(finding) for finding in found]


def _after_mark(finding: Finding) -> Finding:
    """A byte-order mark counts in offsets, and takes no column."""
    edit, (start, end) = finding.edit, finding.span
    return replace(finding, edit=replace(edit, start=edit.start + 1, end=edit.end + 1), span=(start + 1, end + 1))
