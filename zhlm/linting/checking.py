"""check: from a document to its findings."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain
from pathlib import Path

from zhlm.correction.corrector import Corrector
from zhlm.correction.results import KINDS, Correction, Edit
from zhlm.io.checks import check_many, check_text
from zhlm.io.once import once
from zhlm.io.pairs import read_replacements
from zhlm.linting import formats, kinds, rules, words
from zhlm.linting.findings import Context, Finding, Lines
from zhlm.linting.formats import Change, Format, Prose
from zhlm.linting.formats.encoded import Encoded
from zhlm.linting.formats.prose import WORD
from zhlm.linting.settings import Settings
from zhlm.linting.silencing import Silence
from zhlm.linting.words import Word

Correct = Callable[[str], Correction]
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
    if source[start:end] != edit.wrong or (right := _made(source, start, end, change)) is None:
        start, end = change.replacements[0].start, change.replacements[-1].end
        right = _made(source, start, end, change) or ""
    others = [_made(source, start, end, prose.change(edit.start, edit.end, other)) for other in edit.alternatives]
    alternatives = tuple(other for other in others if other is not None)
    return Edit(start, end, source[start:end], right, edit.confidence, edit.kind, alternatives)


def _context(text: str, edit: Edit) -> Context:
    before = _SENTENCE_END.split(text[max(edit.start - _CONTEXT, 0) : edit.start])[-1]
    after = _SENTENCE_END.split(text[edit.end : edit.end + _CONTEXT])[0]
    return Context(_PLACEHOLDER.sub("_", before), edit.wrong, _PLACEHOLDER.sub("_", after))


def _finding(prose: Prose, lines: Lines, edit: Edit, change: Change, word: Word, safe: bool) -> Finding:
    moved, (before, after, phrase) = _in_source(prose, edit, change), word
    start = prose.span(edit.start - len(before))[0] if before else change.start
    end = prose.span(edit.end + len(after) - 1)[1] if after else change.end
    seen = moved if edit.wrong == edit.right else edit  # an invisible character is in the source alone
    return Finding(
        *lines.place(moved.start),
        word=before + seen.wrong + after,
        suggestion=before + seen.right + after,
        edit=moved,
        held=change.held,
        span=(min(start, moved.start), max(end, moved.end)),
        lead=len(before),
        phrase=phrase,
        context=_context(prose.text, edit),
        anchors=change.anchors,
        safe=safe,
    )


def _place(finding: Finding) -> tuple[int, int]:
    return finding.edit.start, finding.edit.end


def _apart(*ranks: Iterable[Finding]) -> list[Finding]:
    """Return the findings in order, less each that overlaps one of an earlier rank, or an earlier one of its own."""
    kept = list[Finding]()
    for finding in chain.from_iterable(sorted(rank, key=_place) for rank in ranks):
        start, end = place = _place(finding)
        at = bisect_left(kept, place, key=_place)
        clear_before = at == 0 or kept[at - 1].edit.end <= start
        if clear_before and (at == len(kept) or (end <= kept[at].edit.start and _place(kept[at]) != place)):
            kept.insert(at, finding)
    return kept


def _in_file(finding: Finding, encoded: Encoded, lines: Lines) -> Finding:
    """Return a finding in what a file's strings say as one in the file."""
    edit = finding.edit
    start, end = encoded.span(edit.start, edit.end)
    right, *others = (encoded.rewritten(edit.start, edit.end, one) for one in (edit.right, *edit.alternatives))
    moved = replace(edit, start=start, end=end, wrong=encoded.file[start:end], right=right, alternatives=tuple(others))
    line, column = lines.place(start)
    return replace(finding, line=line, column=column, edit=moved, span=encoded.span(*finding.span))


def _listed(paths: Iterable[Path], encoding: str | None) -> list[str]:
    return [word for path in paths for word in words.listed(path, encoding)]


def _corrector(settings: Settings, protect: list[str], terms: list[str]) -> Corrector:
    pairs = settings.replacements
    return Corrector(
        settings.model,
        language=settings.language or "zh",
        threshold=settings.threshold,
        protect=protect,
        replacements=read_replacements(pairs, settings.encoding, settings.columns) if pairs else None,
        channel=settings.channel,
        second_opinion=settings.opinion,
        ignore=sorted(kinds.named(settings.ignore).intersection(KINDS)),
        cache=settings.cache is not False,
        terms=terms,
    )


class Checker:
    """The corrector, rules and accepted words that some settings describe. Threads may share it.

    corrector: stands in for the one that the settings describe.
    """

    def __init__(self, settings: Settings, corrector: Corrector | None = None) -> None:
        protect = [*settings.protect, *_listed(settings.protect_file, settings.encoding)]
        terms = _listed(settings.terms, settings.encoding)
        self._accepted = frozenset([*protect, *terms])
        self._lengths = frozenset(map(len, self._accepted))
        self._warned = kinds.named(settings.warn)
        self.corrector = corrector or _corrector(settings, protect, terms)
        selected = rules.selected(settings.select) - kinds.named(settings.ignore)
        self.rules = selected if self.corrector.language == "zh" else frozenset()

    def parse(self, source: str, kind: Format) -> Prose:
        """Return a document's prose."""
        return kind.parse(source, self.corrector.language)

    def check(
        self, text: str, kind: Format, *, correct: Correct | None = None, spellings: Mapping[str, str] | None = None
    ) -> list[Finding]:
        """Return the `findings` of a document's text. A byte-order mark counts in offsets, and takes no column."""
        source = text.removeprefix("\ufeff")
        found = self.findings(self.parse(source, kind), kind, correct, spellings)
        return found if len(source) == len(text) else [_after_mark(finding) for finding in found]

    def findings(
        self, prose: Prose, kind: Format, correct: Correct | None = None, spellings: Mapping[str, str] | None = None
    ) -> list[Finding]:
        """Return the errors that no comment silences, in order and apart. A misspelling wins over a rule's finding.

        correct: stands in for the corrector's `document`.
        spellings: the one that the project prefers for each of its others; None if the document stands alone.
        """
        if not prose.text:
            return []
        lines = Lines(prose.source)
        silence = Silence(prose, lines, kind)
        misspelt = self._misspelt(prose, lines, correct or self.corrector.document)
        broken = self._broken(prose, lines, kind, spellings)
        found = _apart(*([one for one in rank if one.edit.start not in silence] for rank in (misspelt, broken)))
        if prose.encoded:
            in_file = Lines(prose.encoded.file)
            found = [_in_file(one, prose.encoded, in_file) for one in found]
        return [replace(one, warning=True) if one.edit.kind in self._warned else one for one in found]

    def _misspelt(self, prose: Prose, lines: Lines, correct: Correct) -> Iterator[Finding]:
        for edit in correct(prose.text).edits:
            change, word = prose.change(edit.start, edit.end, edit.right), words.around(prose.text, edit)
            if change and word.phrase not in self._accepted:  # protecting a word keeps no insertion from its edge
                yield _finding(prose, lines, edit, change, word, self.corrector.is_safe(edit))

    def _broken(
        self, prose: Prose, lines: Lines, kind: Format, spellings: Mapping[str, str] | None
    ) -> Iterator[Finding]:
        for edit, change, before, after, safe in rules.find(prose, kind, self.rules, spellings) if self.rules else ():
            word = Word(before, after, before + edit.wrong + after)
            if word.phrase not in self._accepted and not self._is_in_accepted_word(prose.text, edit):
                yield _finding(prose, lines, edit, change, word, safe)

    def _is_in_accepted_word(self, text: str, edit: Edit) -> bool:
        gap = edit.start == edit.end  # an insertion is in a word only between two of its characters
        return any(
            text[start : start + length] in self._accepted
            for length in self._lengths
            for start in range(max(edit.end + gap - length, 0), edit.start - gap + 1)
        )


def _after_mark(finding: Finding) -> Finding:
    edit, (start, end) = finding.edit, finding.span
    return replace(finding, edit=replace(edit, start=edit.start + 1, end=edit.end + 1), span=(start + 1, end + 1))


def check(
    text: str, *, format: str = "text", corrector: Corrector | None = None, select: Iterable[str] = ()
) -> list[Finding]:
    """Return what `zhlm check` finds in a document, in order. No settings are read.

    format: the kind of document, by its name or suffix, such as "markdown" or ".py".
    corrector: None for the bundled one.
    select: rules to apply too: "style", "spacing", "english", or one rule's kind.
    """
    check_text(text)
    check_text(format, "format")
    check_many(select, "select")
    if corrector is not None and not isinstance(corrector, Corrector):
        raise TypeError(f"corrector must be a Corrector, not {type(corrector).__name__}.")
    if (kind := formats.named(format)).binary:
        raise ValueError(f"a {kind.name} file is not text. Check it with 'zhlm check', or pass its text as 'text'.")
    return Checker(Settings(select=tuple(select)), corrector or _default()).check(text, kind)


@once
def _default() -> Corrector:
    return Corrector()
