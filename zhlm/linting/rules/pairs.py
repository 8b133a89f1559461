"""Quotes and brackets without their partners."""

import re
from collections import defaultdict
from collections.abc import Iterator

from zhlm.linting.formats.prose import WORD
from zhlm.linting.rules.marks import closes_address, is_mentioned
from zhlm.linting.rules.page import Page, Slip

_OPENER_OF = dict(zip("）)》〉」』】”’", "（（《〈「『【“‘", strict=True))
_MARK = re.compile("[（(《〈「『【“‘）)》〉」』】”’\n]")
_DOUBLE_QUOTE = re.compile('[“”"]')
_APART = 4  # passages that a pair may span: a line break, an image or a formula ends a passage and not its sentence
_ITEM = re.compile(r"(?:^|[^\w.(（])(?:\d{1,2}(?:\.\d+)*|[A-Za-z]|[ivx]+|[一二三四五六七八九十]+)\.? ?\Z", re.ASCII)
_FACE = re.compile(r"[:;：；=^][-^ ]?\Z|[_^▽∀ω´`°╯][^\w\s]?\Z")
_INTERVAL = re.compile(
    r"\[[^\[\]()（）\n]{1,30}[,，][^\[\]()（）\n]{1,30}[)）]|[(（][^\[\]()（）\n]{1,30}[,，][^\[\]()（）\n]{1,30}\]"
)
_URL = re.compile(f"{WORD}{{8,}}")


def _is_no_partner(text: str, at: int) -> bool:
    """Return whether a mark may need none: it numbers an item, or is an apostrophe, a unit or part of a face."""
    mark, before = text[at], text[max(at - 8, 0) : at].rpartition("\n")[2]
    if mark in '’‘"':
        return before[-1:].isascii() and (before[-1:].isdigit() or (mark != '"' and before[-1:].isalpha()))
    if mark in "(（":
        return before.endswith((":", ":-", ";")) or text[at + 1] == "。"
    return mark in ")）" and bool(_ITEM.search(before) or _FACE.search(before))


def _brackets_shown(page: Page) -> str:
    """Return the prose without its half-open intervals, and with the brackets that a bare URL took for its own."""
    prose = page.prose

    def written(url: re.Match[str]) -> str:
        start = prose.span(url.start())[0]
        source = prose.source[start : start + len(url[0])]
        return re.sub("[^()]", WORD, source) if "://" in source or source.startswith("www.") else url[0]

    return _INTERVAL.sub(lambda interval: WORD * len(interval[0]), _URL.sub(written, prose.text))


def _lone(text: str) -> Iterator[int]:
    """Yield the offset of each bracket or curly quote that has no partner nearby."""
    opened: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)  # offsets, with their passages' numbers
    passage = items = 0  # of the passage's closed pairs, those that an item's number may have closed
    for found in _MARK.finditer(text):
        mark, at = found[0], found.start()
        if mark == "\n":
            passage, items = passage + 1, 0
            continue
        stack = opened[_OPENER_OF.get(mark, "（" if mark == "(" else mark)]
        if mark not in _OPENER_OF:
            if mark in "“「" and stack and stack[-1][1] == passage - 1 and text[at - 1] == "\n":
                stack.pop()  # each paragraph of a long quotation opens it again
            stack.append((at, passage))
        elif stack and stack[-1][1] == passage:
            stack.pop()
            items += mark in "）)’" and _is_no_partner(text, at)
        elif not _is_no_partner(text, at):
            if items and mark in "）)’":
                items -= 1
            elif stack and passage - stack[-1][1] <= _APART:
                stack.pop()
            else:
                yield at
    yield from (at for stack in opened.values() for at, _ in stack)


def _lone_straight(text: str) -> Iterator[int]:
    """Yield the last straight quote of each passage that has an odd number of them, unless one nearby has too."""
    odd, at = list[tuple[int, int]](), 0
    for number, passage in enumerate(text.split("\n") if '"' in text else ()):
        if passage.count('"') % 2:
            if odd and number - odd[-1][1] <= _APART:
                odd.pop()
            else:
                odd.append((at + passage.rindex('"'), number))
        at += len(passage) + 1
    return (at for at, _ in odd)


def _turned(text: str, start: int, end: int) -> list[Slip]:
    """Return the fixes that make a passage's double quotes open and close in turn, if they are even in number."""
    places = [found.start() for found in _DOUBLE_QUOTE.finditer(text, start, end)]
    pairs = [] if len(places) % 2 else zip(places[::2], places[1::2], strict=True)
    mixed = (pair for pair in pairs if text[pair[0]] + text[pair[1]] != '""')
    return [Slip(at, at + 1, mark) for pair in mixed for at, mark in zip(pair, "“”", strict=True) if text[at] != mark]


def unpaired(page: Page) -> Iterator[Slip]:
    """Yield the first mark without a partner in each Chinese passage. Markup between two marks does not part them."""
    text, end = _brackets_shown(page), 0
    for at in sorted([*_lone(text), *_lone_straight(text)]):
        spared = _is_no_partner(text, at) or is_mentioned(page, at, at + 1) or closes_address(page, at)
        if at >= end and page.text[at] == text[at] and not spared:
            start, end = text.rfind("\n", 0, at) + 1, text.index("\n", at)
            yield from (text[at] in '“”"' and _turned(page.text, start, end)) or [Slip(at, at + 1, None)]
