"""The dialogue of `zhlm check --interactive`."""

import os
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from zhlm.cli.commands.check.console import Console
from zhlm.correction.results import Edit
from zhlm.io.table import printable
from zhlm.linting import words
from zhlm.linting.documents import Document
from zhlm.linting.findings import Finding
from zhlm.linting.reports import shown


class Review:
    """Asks about each finding. The end of the input is taken as "quit"."""

    def __init__(self, console: Console) -> None:
        self.quit = False
        self._console, self._summary = console, console.summary
        self._added: set[tuple[Path, str]] = set()

    def edits(self, document: Document, findings: Sequence[Finding], word_list: Path) -> Iterator[Edit]:
        """Yield the edits that the user accepts. "All" leaves no doubtful edit unasked."""
        everything = False
        for finding in findings:
            if (word_list, finding.phrase) in self._added:
                self._summary.accepted += 1
                continue
            others = {str(number): right for number, right in enumerate(finding.edit.alternatives, 1)}
            answer = "y" if everything and not finding.held else self._ask(document, finding, others)
            everything |= answer == "a"
            if answer in ("y", "a", *others):
                yield replace(finding.edit, right=others.get(answer, finding.edit.right))
            elif answer == "w":
                self._add(word_list, finding.phrase)
            elif answer == "q":
                self.quit = True
                return

    def _ask(self, document: Document, finding: Finding, others: dict[str, str]) -> str:
        choices = {"y": "[y]es", "n": "[n]o", "a": "[a]ll in this file"}
        choices |= {number: f"[{number}] {shown(finding.worded(right))}" for number, right in others.items()}
        question = f"Fix, though {finding.held}?" if finding.held else "Fix?"
        if document.read_only:
            choices, question = {"n": "[n]ext"}, f"{document.read_only.capitalize()}."
        choices |= {"w": f"add {printable(finding.phrase)} to the [w]ord list", "q": "[q]uit"}
        self._console.write(self._console.report.add(document, [finding]))
        answer = ""
        while answer not in choices:
            self._console.write(f"{question} {', '.join(choices.values())}: ")
            answer = ("q" if self._console.closed else sys.stdin.readline() or "q").strip().lower()
            answer = answer[0] if answer.startswith(("y", "n", "a", "q")) else answer
        return answer

    def _add(self, word_list: Path, word: str) -> None:
        try:
            words.add(word_list, word)
        except (OSError, ValueError) as error:  # the answers so far must not be lost
            self._console.fail(error)
            return
        self._added.add((word_list, word))
        self._summary.accepted += 1
        here = word_list.is_relative_to(os.getcwd())
        self._console.note(f"added {word} to {os.path.relpath(word_list) if here else word_list}.")
