"""What is said of a finding, in English ("en") or Chinese ("zh")."""

import re

from zhlm.io.table import printable
from zhlm.linting.chinese import SAID
from zhlm.linting.findings import Finding
from zhlm.linting.kinds import KINDS
from zhlm.linting.rules import RULES

LANGUAGES = ("en", "zh")
_INVISIBLE = re.compile("[\xad\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")


def say(english: str, language: str | None = None) -> str:
    """Return one of the linter's phrases, such as a finding's `held`, in that language."""
    return SAID.get(english, english) if language == "zh" else english


def shown(text: str) -> str:
    """Return one side of an edit for people to read: ∅ for nothing, ␣ for a space alone, a code for the invisible."""
    if text and not text.strip(" \u3000\xa0"):
        return "␣" * len(text)
    return printable(_INVISIBLE.sub(lambda found: f"<U+{ord(found[0]):04X}>", text)) or "∅"


def reason(kind: str, language: str | None = None) -> str:
    """Return what is wrong in a finding of this kind, in a writer's words."""
    return KINDS[kind].zh if language == "zh" else KINDS[kind].en


def detail(finding: Finding, language: str | None = None) -> str:
    """Return "(confidence, kind)". Chinese gives the reason for the kind, and English adds it to a rule's."""
    kind, confidence = finding.edit.kind, f"{finding.edit.confidence:.2f}"
    if language == "zh":
        return f"({confidence}, {reason(kind, language)})" + " [警告]" * finding.warning
    return f"({confidence}, {kind})" + f" {reason(kind)}" * (kind in RULES) + " [warning]" * finding.warning


def change(wrong: str, right: str) -> str:
    """Return "wrong -> right", or only what is wrong if nothing is suggested."""
    return shown(wrong) if wrong == right else f"{shown(wrong)} -> {shown(right)}"


def message(finding: Finding, language: str | None = None) -> str:
    """Return "word -> suggestion (confidence, kind)"."""
    return f"{change(finding.word, finding.suggestion)} {detail(finding, language)}"
