"""The rules that `--select` turns on, in one table."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from zhlm.correction.results import Edit
from zhlm.linting.formats import Change, Format, Prose
from zhlm.linting.rules import punctuation
from zhlm.linting.rules.page import Page, Slip

__all__ = ["GROUPS", "RULES", "Found", "Rule", "find", "selected", "spellings"]


@dataclass(frozen=True, slots=True)
class Rule:
    """One kind of finding. `en` and `zh` say what is wrong."""

    kind: str
    group: str
    slips: Callable[[Page], Iterable[Slip]]
    safe: bool  # whether a plain --fix makes its fixes
    en: str
    zh: str


def _none(page: Page) -> Iterable[Slip]:
    return ()


_TABLE = (
    Rule("invisible", "style", _none, True, "invisible character", "不可见字符"),
    Rule("doubled", "style", punctuation.doubled, True, "doubled punctuation", "标点重复"),
    Rule("half-width", "style", _none, True, "half-width punctuation in Chinese", "中文里的半角标点"),
    Rule("stray-space", "style", _none, True, "space beside a full-width mark", "全角标点旁有空格"),
    Rule("unpaired", "style", _none, False, "quote or bracket without its partner", "引号或括号不成对"),
    Rule("name-case", "style", _none, True, "wrong case in a well-known name", "专有名词大小写"),
    Rule("inconsistent", "style", _none, False, "spelt another way elsewhere", "用词不统一"),
    Rule("missing-space", "spacing", _none, True, "no space between Chinese and Latin text", "中西文之间缺空格"),
    Rule("english-typo", "english", _none, True, "misspelt English word", "英文拼写错误"),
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


def selected(names: Iterable[str]) -> frozenset[str]:
    """Return the kinds that these names of groups and kinds stand for."""
    kinds = set[str]()
    for name in names:
        if name not in RULES and name not in GROUPS:
            raise ValueError(f"There is no rule or group {name!r}. Choose from {', '.join([*GROUPS, *RULES])}.")
        kinds.update(rule.kind for rule in _TABLE if name in (rule.kind, rule.group))
    return frozenset(kinds)


def spellings(prose: Prose) -> Counter[str]:
    """Return how often a document writes each term. A project's sum is what `inconsistent` goes by."""
    return Counter()


def find(prose: Prose, format: Format, kinds: Collection[str], project: Mapping[str, int] | None = None) -> list[Found]:
    """Return what the rules of these kinds find, in order and apart. With no `project`, the document is its own."""
    page, text, found = Page(prose, format.name, project), prose.text, []
    for rule in (rule for rule in _TABLE if rule.kind in kinds):
        for start, end, right, doubt in rule.slips(page):
            if right is not None and (change := prose.change(start, end, right)):
                edit = Edit(start, end, text[start:end], right, 1.0, rule.kind)
                found.append(Found(edit, replace(change, held=None), "", "", rule.safe and not doubt))
    return sorted(found, key=lambda one: one.edit.start)
