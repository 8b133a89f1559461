"""The dialogue of `zhlm check --interactive`."""

import json
import os
import re
import sys
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from zhlm.cli import common, messages
from zhlm.cli.commands.check.console import Console
from zhlm.correction.results import Edit
from zhlm.io.table import printable
from zhlm.linting.answers import Answers, Question
from zhlm.linting.documents import Document
from zhlm.linting.findings import Finding
from zhlm.linting.messages import shown
from zhlm.linting.settings import Settings

_WORD = re.compile(r"\w(?:[\w.'-]*\w)?")  # that a list can hold, as a rule's punctuation is not
_SPELT_OUT = {"yes": "y", "no": "n", "next": "n", "all": "a", "edit": "e", "word": "w", "undo": "u", "quit": "q"}


class Review:
    """Asks about each finding. The end of the input is taken as "quit"."""

    def __init__(self, console: Console) -> None:
        self.quit = False
        self._console, self._answers = console, Answers()

    def ask(self, document: Document, findings: Sequence[Finding], settings: Settings, word_list: Path) -> None:
        """Ask until every finding so far has an answer. Undoing may lead back to an earlier file."""
        self._answers.add(document, findings, settings, word_list)
        while not self.quit and (question := self._answers.waiting):
            try:
                self._obey(question, *self._choice(question))
            except messages.ERRORS as error:  # the other findings can still be answered
                self._console.fail(error)

    def tally(self) -> None:
        """Put the answers in the summary."""
        self._answers.tally(self._console.summary)

    def _obey(self, question: Question, key: str, typed: str) -> None:
        answers, edit = self._answers, question.finding.edit
        if key == "q":
            self.quit = True
        elif key == "n":
            answers.leave()
        elif key in ("y", "a"):
            answers.fix(edit, rest=key == "a")
        elif key == "e":
            if own := self._typed(question, typed):
                answers.fix(own)
        elif key == "w":
            answers.accept()
            self._tell("added {0} to {1}.", question)
        elif key == "u":
            if unlisted := answers.undo():
                self._tell("took {0} out of {1} again.", unlisted)
        else:
            answers.fix(replace(edit, right=edit.alternatives[int(key) - 1]))

    def _choice(self, question: Question) -> tuple[str, str]:
        """Return the key that the user chooses, and what they type after it. Only a whole key or word counts."""
        console, (document, finding, settings, _) = self._console, question
        console.show(document, [finding], settings)
        opening, choices = self._offer(question)
        while True:
            line = self._read(f"{opening} {', '.join(choices.values())}: ")
            word, _, typed = ("q" if line is None else line).strip().partition(" ")
            key = unicodedata.normalize("NFKC", word).lower()  # an input method types ｙ
            if (key := _SPELT_OUT.get(key, key)) in choices and (key == "e" or not typed):
                return key, typed.strip()

    def _offer(self, question: Question) -> tuple[str, dict[str, str]]:
        say, finding = self._console.say, question.finding
        if reason := question.document.read_only:
            opening, choices = say("Not to be fixed here, as {0}.", say(reason)), {"n": say("[n]ext")}
        elif finding.fix == "absent":
            opening, choices = say("There is no suggestion."), {"n": say("[n]ext"), "e": say("[e]dit")}
        else:
            doubt = finding.held or ("it is doubtful" if finding.fix == "unsafe" else None)
            opening = say("Fix, though {0}?", say(doubt)) if doubt else say("Fix?")
            choices = {"y": say("[y]es"), "n": say("[n]o"), "a": say("[a]ll safe fixes in this file")}
            for number, right in enumerate(finding.edit.alternatives, 1):
                choices[str(number)] = f"[{number}] {shown(finding.worded(right))}"
            choices["e"] = say("[e]dit")
        if _WORD.fullmatch(finding.phrase):
            choices["w"] = say("add {0} to the [w]ord list", printable(finding.phrase))
        if self._answers.can_undo:
            choices["u"] = say("[u]ndo")
        return opening, choices | {"q": say("[q]uit")}

    def _typed(self, question: Question, typed: str) -> Edit | None:
        """Return the edit that puts the user's own text in the word's place."""
        word = self._answers.word()
        prompt = self._console.say("Replace {0} with (∅ deletes it, and nothing goes back): ", shown(word.wrong))
        typed = common.text(typed or self._read(prompt) or "").strip()
        if not typed or printable(typed) != typed:  # an arrow key, say
            return None
        if ".ipynb" in question.document.format.suffixes:  # its text stands in the strings of JSON
            typed = json.dumps(typed, ensure_ascii=False)[1:-1]
        return replace(word, right="" if typed == "∅" else typed)

    def _read(self, prompt: str) -> str | None:
        if sys.stdin.isatty() and sys.stdout.isatty():
            with suppress(ImportError):
                import readline  # noqa: F401  # with it, input() erases a wide character whole
            with suppress(EOFError):
                return input(prompt)
            self._console.write("\n")
            return None
        self._console.write(prompt)
        return None if self._console.closed else sys.stdin.readline() or None

    def _tell(self, what: str, question: Question) -> None:
        path = question.word_list
        name = os.path.relpath(path) if path.is_relative_to(os.getcwd()) else str(path)
        self._console.note(self._console.say(what, question.finding.phrase, name))
