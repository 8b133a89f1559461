"""The rules that `--select` turns on, in one table."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from zhlm.correction.results import Edit
from zhlm.linting.formats import Change, Format, Prose, Replacement
from zhlm.linting.formats.prose import WORD
from zhlm.linting.rules import english, invisible, names, pairs, punctuation, spacing, terms, widths
from zhlm.linting.rules.page import Page, Slip
from zhlm.linting.rules.terms import preferred, spellings

__all__ = ["GROUPS", "RULES", "Found", "Rule", "find", "preferred", "selected", "spellings"]
# What is shown on each side of a mark or a space: a Latin word, or two other characters.
_SIDE = re.compile(rf" ?(?:[A-Za-z0-9]{{1,16}}|[^\s{WORD}A-Za-z0-9]{{0,2}})")


@dataclass(frozen=True, slots=True)
class Rule:
    """One kind of finding. `en` and `zh` say what is wrong."""

    kind: str
    group: str
    slips: Callable[[Page], Iterable[Slip]]
    safe: bool  # whether a plain --fix makes its fixes
    en: str
    zh: str


# Where two findings overlap, that of the earlier rule stands.
_TABLE = (
    Rule("invisible", "style", invisible.invisible, True, "invisible character", "不可见字符"),
    Rule("doubled", "style", punctuation.doubled, True, "doubled punctuation", "标点重复"),
    Rule("half-width", "style", widths.half_width, True, "half-width punctuation in Chinese", "中文里的半角标点"),
    Rule("stray-space", "style", punctuation.stray_spaces, True, "space beside a full-width mark", "全角标点旁有空格"),
    Rule("unpaired", "style", pairs.unpaired, False, "quote or bracket without its partner", "引号或括号不成对"),
    Rule("name-case", "style", names.name_case, True, "wrong case in a well-known name", "专有名词大小写"),
    Rule("inconsistent", "style", terms.inconsistent, False, "spelt another way elsewhere", "用词不统一"),
    Rule(
        "missing-space",
        "spacing",
        spacing.missing_spaces,
        True,
        "no space between Chinese and Latin text",
        "中西文之间缺空格",
    ),
    Rule("english-typo", "english", english.typos, True, "misspelt English word", "英文拼写错误"),
)
RULES = {rule.kind: rule for rule in _TABLE}
GROUPS = tuple(dict.fromkeys(rule.group for rule in _TABLE))


class Found(NamedTuple):
    """A rule's finding. To show it, put `before` and `after` around the edit's own text."""

    edit: Edit  # of the prose's text; `right` is `wrong` if there is no fix
    change: Change  # of the source
    before: str
    after: str
    safe: bool  # whether a plain --fix makes it, unless the change is held


def selected(chosen: Iterable[str]) -> frozenset[str]:
    """Return the kinds that these names of groups and kinds stand for."""
    kinds = set[str]()
    for name in chosen:
        if name not in RULES and name not in GROUPS:
            raise ValueError(f"There is no rule or group {name!r}. Choose from {', '.join([*GROUPS, *RULES])}.")
        kinds.update(rule.kind for rule in _TABLE if name in (rule.kind, rule.group))
    return frozenset(kinds)


def _change(prose: Prose, slip: Slip) -> Change | None:
    """Return what a slip takes in the source, or None if it is written with markup or escapes, and so on purpose."""
    start, end, right, _, step, partner = slip
    if step:
        return prose.placed([step])
    wrong, low = prose.text[start:end], prose.span(start)[0]
    if prose.span(end - 1)[1] != low + len(wrong) or not prose.source.startswith(wrong, low):
        return None
    if prose.marked_up and prose.source[low - 1 : low] == "\\":
        return None
    change = prose.placed([Replacement(low, low + len(wrong), wrong if right is None else right)])
    if partner and not change.held:
        other = _change(prose, partner)
        return other and replace(change, held=other.held)
    return replace(change, held="there is no one fix") if right is None else change


def _side(text: str) -> str:
    return found[0] if (found := _SIDE.match(text)) else ""


def _found(prose: Prose, rule: Rule, slip: Slip, change: Change) -> Found:
    text, (start, end, right, doubtful, *_) = prose.text, slip
    wrong, before, after = text[start:end], "", ""
    if not wrong[:1].isalpha():
        before, after = _side(text[max(start - 17, 0) : start][::-1])[::-1], _side(text[end : end + 17])
    edit = Edit(start, end, wrong, wrong if right is None else right, 0.5 if doubtful else 1.0, rule.kind)
    return Found(edit, change, before, after, rule.safe and not doubtful)


def find(prose: Prose, format: Format, kinds: Collection[str], project: Mapping[str, str] | None = None) -> list[Found]:
    """Return what the rules of these kinds find, in order and apart.

    project: what `preferred` says of the document's project; None if the document stands alone.
    """
    page, found = Page(prose, format.name, project), []
    taken = bytearray(len(prose.text))  # characters that a finding replaces
    for rule in (rule for rule in _TABLE if rule.kind in kinds):
        for slip in rule.slips(page):
            if taken.find(1, slip.start, slip.end) < 0 and (change := _change(prose, slip)):
                taken[slip.start : slip.end] = b"\1" * (slip.end - slip.start)
                found.append(_found(prose, rule, slip, change))
    return sorted(found, key=lambda one: (one.edit.start, one.edit.end))
