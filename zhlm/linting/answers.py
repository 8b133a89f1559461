"""A person's answers to findings. Each is saved at once, so that none is lost, and any can be undone."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from zhlm.correction.results import Edit
from zhlm.linting import words
from zhlm.linting.documents import Document, rewrite
from zhlm.linting.findings import Finding, fixable
from zhlm.linting.settings import Settings
from zhlm.linting.summary import Summary


class Question(NamedTuple):
    """A finding, and the list that would take its word."""

    document: Document
    finding: Finding
    settings: Settings
    word_list: Path


class _Write(NamedTuple):
    """A file's bytes before and after an answer. None: it was not there."""

    path: str
    before: bytes | None
    after: bytes


class _Answer(NamedTuple):
    edit: Edit | None = None
    accepted: bool = False  # its word is in the list
    rest: bool = False  # the file's later findings are fixed unasked, where --fix would
    write: _Write | None = None
    asked: bool = True  # or it follows from an earlier answer


class Answers:
    """The questions so far, of which the first have answers."""

    def __init__(self) -> None:
        self._questions: list[Question] = []
        self._answers: list[_Answer] = []

    @property
    def waiting(self) -> Question | None:
        """The first question without an answer."""
        return self._questions[len(self._answers)] if len(self._answers) < len(self._questions) else None

    @property
    def can_undo(self) -> bool:
        """Whether the person has given an answer."""
        return bool(self._answers)

    def add(self, document: Document, findings: Sequence[Finding], settings: Settings, word_list: Path) -> None:
        """Take a file's findings, in order."""
        self._questions += [Question(document, finding, settings, word_list) for finding in findings]
        self._answers += self._following(self._answers)

    def word(self) -> Edit:
        """Return what a typed text replaces: the waiting word, or only its edit if markup or another edit is in it."""
        at = len(self._answers)
        document, finding, *_ = self._questions[at]
        (start, end), taken = finding.span, self._edits(document, self._answers)
        taken += [each.finding.edit for each in self._questions[at + 1 : at + 2] if each.document is document]
        if document.text[start:end] != finding.word or any(start < each.end and each.start < end for each in taken):
            return finding.edit
        return replace(finding.edit, start=start, end=end, wrong=finding.word)

    def leave(self) -> None:
        """Leave the waiting finding as it is."""
        self._give(_Answer())

    def fix(self, edit: Edit, *, rest: bool = False) -> None:
        """Make this edit for the waiting finding. `rest` makes the file's later safe edits too."""
        self._give(_Answer(edit, rest=rest))

    def accept(self) -> None:
        """Add the waiting finding's word to its list."""
        _, finding, settings, path = self._questions[len(self._answers)]
        before = path.read_bytes() if path.exists() else None
        words.add(path, finding.phrase, settings.encoding)
        self._give(_Answer(accepted=True, write=_Write(str(path), before, path.read_bytes())))

    def undo(self) -> Question | None:
        """Take back the last answer, and all that followed from it. Return its question if it had listed a word."""
        last = max(at for at, answer in enumerate(self._answers) if answer.asked)
        answer, question = self._answers[last], self._questions[last]
        self._save(question.document, self._answers[:last])
        del self._answers[last:]
        if answer.write:
            path, before, after = answer.write
            rewrite(path, after, before or b"")
            with suppress(OSError):
                if before is None:
                    os.remove(path)
        return question if answer.accepted else None

    def tally(self, summary: Summary) -> None:
        """Count what was fixed, accepted and left."""
        summary.fixed += sum(answer.edit is not None for answer in self._answers)
        summary.accepted += sum(answer.accepted for answer in self._answers)
        done = {at for at, answer in enumerate(self._answers) if answer.edit or answer.accepted}
        summary.leave(question.finding for at, question in enumerate(self._questions) if at not in done)

    def _give(self, answer: _Answer) -> None:
        answers = [*self._answers, answer]
        answers += self._following(answers)
        self._save(self._questions[len(self._answers)].document, answers)
        self._answers = answers

    def _following(self, answers: list[_Answer]) -> list[_Answer]:
        """Return the answers that follow from these, up to the next question that must be asked."""
        given = list(zip(self._questions, answers, strict=False))
        listed = {(question.word_list, question.finding.phrase) for question, answer in given if answer.accepted}
        whole = {question.document.name for question, answer in given if answer.rest}
        following = []
        for document, finding, settings, word_list in self._questions[len(answers) :]:
            if (word_list, finding.phrase) in listed:
                following.append(_Answer(accepted=True, asked=False))
            elif document.name in whole and fixable([finding], unsafe=bool(settings.unsafe_fixes)):
                following.append(_Answer(finding.edit, asked=False))
            else:
                break
        return following

    def _edits(self, document: Document, answers: list[_Answer]) -> list[Edit]:
        given = zip(self._questions, answers, strict=False)
        return [answer.edit for question, answer in given if answer.edit and question.document is document]

    def _save(self, document: Document, answers: list[_Answer]) -> None:
        """Bring the file from what the standing answers made of it to what these do."""
        before, after = self._edits(document, self._answers), self._edits(document, answers)
        if before != after:
            rewrite(document.name, document.fixed(before), document.fixed(after))
