"""What the rules for punctuation share."""

import re

from zhlm.linting.rules.page import Page

WIDE = str.maketrans(",.;:?!()", "，。；：？！（）")
STOPS = "，。、；：？！"
OPENERS, CLOSERS = "（《〈「『【", "）》〉」』】"

_ADDRESS = re.compile(r"\]\([^()\s]*\)\Z")
_NAMED_BEFORE = re.compile(r"(?:[逗句分冒问問叹歎嘆括引点點顿頓符][号號]|字符|字元)\s?\Z")
_USED_BEFORE = re.compile(r"(?:[用以按由和或与與个個加的是为為把将將]|加上|通[过過]|[输輸]入|包含|例如|比如)\s?\Z")
_USED_AFTER = re.compile(
    r"\s?(?:[来來]|[进進]行|作[为為]?|做)?(?:分[隔割]|隔[开開]|[结結][尾束]|[开開][头頭]|拼接|括起|包[裹围圍]|[或和]['\"]|[号號]|符|字符|字元|[运運]算符|操作符)"
)


def is_mentioned(page: Page, start: int, end: int) -> bool:
    """Return whether the text speaks of the mark at text[start:end], as in 用,分隔."""
    before, after = page.before(start, 4), page.after(end, 6)
    if before.endswith(" ") and after.startswith(" ") and (_NAMED_BEFORE.search(before) or _USED_BEFORE.search(before)):
        return True
    quoted = before.rstrip().endswith(tuple("“‘「\"'（(")) and after.lstrip().startswith(tuple("”’」\"'）)"))
    return quoted or bool(_USED_BEFORE.search(before) and _USED_AFTER.match(after))


def closes_address(page: Page, index: int) -> bool:
    """Return whether the bracket at text[index] ends a link that was not parsed, as one with a template in it may."""
    end = page.prose.span(index)[1]
    return bool(_ADDRESS.search(page.prose.source, max(end - 300, 0), end))


def spaces_before(page: Page, index: int) -> int:
    """Return where the idle spaces before the mark at text[index] start."""
    before = page.before(index, 4)
    start = index - (len(before) - len(before.rstrip(" ")))
    return start if start < index and before.strip() and page.is_idle(start, index, start - 1) else index


def spaces_after(page: Page, index: int) -> int:
    """Return where the idle spaces after the mark that ends at `index` end."""
    after = page.after(index, 4)
    end = index + len(after) - len(after.lstrip(" "))
    return end if end > index and after.strip() and page.is_idle(index, end, end) else index
