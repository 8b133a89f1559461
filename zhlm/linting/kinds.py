"""Every kind of finding, the corrector's and the rules', and what it is called."""

from collections.abc import Iterable
from typing import NamedTuple

from zhlm.linting.rules import GROUPS, RULES


class Kind(NamedTuple):
    """What is wrong, in English and in Chinese."""

    en: str
    zh: str


KINDS = {
    "homophone": Kind("a character that sounds the same as the one meant", "同音字"),
    "near-sound": Kind("a character that sounds like the one meant", "近音字"),
    "shape": Kind("a character that looks like the one meant", "形近字"),
    "other": Kind("a wrong character", "别字"),
    "de": Kind("one of 的, 地 and 得 for another", "的地得"),
    "idiom": Kind("a wrong character in an idiom", "成语错字"),
    "homophone-word": Kind("a word that sounds the same as the one meant", "同音词"),
    "extra": Kind("a character too many", "多字"),
    "missing": Kind("a missing character", "漏字"),
    "swap": Kind("two characters in the wrong order", "字序颠倒"),
    "spelling": Kind("a misspelt English word", "英文拼写错误"),
    "term": Kind("a misspelling of one of the project's terms", "术语有误"),
    "replacement": Kind("text that the project's own replacements change", "固定替换"),
    **{kind: Kind(rule.en, rule.zh) for kind, rule in RULES.items()},
}
NAMES = (*KINDS, *GROUPS)  # that `ignore` and `warn` take


def named(names: Iterable[str]) -> frozenset[str]:
    """Return the kinds that these names of kinds and of groups of rules stand for."""
    given = set(names)
    return frozenset(kind for kind in KINDS if kind in given or (kind in RULES and RULES[kind].group in given))
