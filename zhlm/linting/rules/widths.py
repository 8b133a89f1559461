"""Half-width punctuation in Chinese."""

import re
from collections.abc import Iterator

from zhlm.lexicon.scripts import Writing
from zhlm.linting.formats.links import HAN
from zhlm.linting.formats.prose import WORD
from zhlm.linting.rules.marks import (
    CLOSERS,
    OPENERS,
    STOPS,
    WIDE,
    closes_address,
    is_mentioned,
    spaces_after,
    spaces_before,
)
from zhlm.linting.rules.page import Page, Slip
from zhlm.linting.rules.passages import HIDDEN, in_comment

_HAN = re.compile(f"[{HAN}]")
_LETTER = re.compile("[A-Za-z]")
_REACH = 60  # characters on each side that bear on a mark
_BRACKET = re.compile("[()（）\n]")
_FORMULA = re.compile(r"[=*^<>|\\]|\s[-+/]\s|\+")
_CALLED = re.compile(r"(?:\b[a-z]\w*|\b[A-Z]|[_.]\w*|\])\Z", re.ASCII)  # a function, and not a term before its gloss
_OPERATORS = tuple("=*^+/\\|<>×÷")
_QUOTED = re.compile('"([^"\n]{0,200})"')
_MARKS = re.compile(r"\.+|[?!]+|[,;:]+")
_CHINESE_END = re.compile(rf"[{HAN}{CLOSERS}][”’\"]? {{0,2}}\Z|[{STOPS}][”’] ?\Z")
_CHINESE_START = re.compile(rf" {{0,2}}[“‘\"]?[{HAN}{OPENERS}]")
_TERM_END = re.compile(rf"[A-Za-z0-9{WORD}{HIDDEN})%+#”\"] ?\Z")
_CLAUSE = re.compile(rf"[{STOPS}（;?!]|[.:] ")
_LABEL = re.compile(
    r"\s*(?:第?[一二三四五六七八九十]+|[甲乙丙丁]|[A-Za-z]|[IVXivx]+|[A-Z]?\d{1,3}(?:\.\d+)*)", re.ASCII
)
_ABBREVIATION = re.compile(r"(?:\b(?:[A-Za-z]|vs|etc|al|Inc|Ltd|Co|Corp|Mrs?|Dr|No|Jr|St)|\.[A-Za-z])\Z", re.ASCII)
_SENTENCE = re.compile(r"(?:[A-Za-z]+,? ){3}[A-Za-z]+\Z")  # English, within a Chinese passage
_NOT_A_STOP = re.compile(r"-?[()DP](?![^\s，。])|[=/\\]|\w+=", re.ASCII)  # after a mark: a face, an operator, a query
_FIELD = re.compile(rf"[{HAN}]{{1,5}}(?:[:\s\"”）)/@\]]|的?[格形方]式|$)")  # after the colon of 用户名:密码
_SYNTAX = re.compile(r"::|(?<=:):|!\[\[")  # reST's literal block, and a wiki's embedding
_MEMBER = re.compile(
    r"(?:名|名称|名稱|[对對]象|物件|[类類]|[实實]例|[变變]量|模[块塊])\Z"
)  # before the dot of 对象.属性


def _brackets(text: str) -> Iterator[tuple[int, int]]:
    """Yield the offsets of each pair of round brackets that should be full-width, and is not."""
    opened: list[int] = []
    for found in _BRACKET.finditer(text):
        if found[0] == "\n":
            opened.clear()
        elif found[0] in "(（":
            opened.append(found.start())
        elif opened:
            low, high = opened.pop(), found.start()
            pair, inside = text[low] + text[high], text[low + 1 : high]
            if pair == "()":
                before, after = text[max(low - 2, 0) : low], text[high + 1 : high + 3]
                attached = _CALLED.search(text, max(low - 40, 0), low)
                formula = before.strip().endswith(_OPERATORS) or after.strip().startswith(_OPERATORS)
                if _HAN.search(inside) and not (attached or formula or _FORMULA.search(inside)):
                    yield low, high
            elif pair != "（）" and inside.strip() and not (pair == "（)" and text[high - 1] in ":;："):
                yield low, high


def _is_full_stop(before: str, after: str) -> bool:
    """A dot also numbers an item, shortens a word, and starts a suffix or a member's name."""
    if before.endswith(" ") and after.strip():
        return False
    if _CHINESE_END.search(before):
        return (
            not after or after[0] in f" ”）{WORD}" or bool(_CHINESE_START.match(after) and not _MEMBER.search(before))
        )
    if before.endswith(" ") or _ABBREVIATION.search(before):
        return False
    return not after.strip() or (not before[-1].isdigit() and bool(_CHINESE_START.match(after)))


def _is_colon(before: str, after: str) -> bool:
    """A colon also joins the fields of a pattern, and the terms of a ratio."""
    if not _CHINESE_END.search(before):
        return not after.strip() or bool(_CHINESE_START.match(after))
    opens = len(before) <= 8 and " " not in before.strip() and ":" not in before + after
    return opens or not (_FIELD.match(after) or re.search(rf":[{HAN}]{{1,5}}\Z", before))


def _is_chinese(mark: str, before: str, after: str) -> bool:
    """Return whether a half-width mark punctuates Chinese, given the passage on its two sides."""
    if not before.strip() or _LABEL.fullmatch(before) or (mark != "," and _NOT_A_STOP.match(after)):
        return mark in ",:" and bool(_HAN.fullmatch(before))
    if after.lstrip().startswith(tuple(f"{STOPS},.;:?!")):
        return False
    if not _CHINESE_END.search(before):
        in_chinese = _HAN.search(_CLAUSE.split(before)[-1]) and not _SENTENCE.search(before)
        leads_on = _CHINESE_START.match(after)
        if not _TERM_END.search(before) or not (leads_on if mark == "," else in_chinese):
            return False
        if mark[0] in ";?!" and not (leads_on or (not after.strip() and before[-1] not in f"){HIDDEN}")):
            return False
    if mark == ".":
        return _is_full_stop(before, after)
    if mark == ":":
        return _is_colon(before, after)
    return mark[0] in "?!" or len(mark) == 1


def _is_unsure(mark: str, before: str, after: str) -> bool:
    """A dot between two Han characters may join names, as in 马克.吐温, unless the passage ends in a dot too."""
    return mark == "." and bool(_HAN.match(before[-1]) and _HAN.match(after)) and not after.endswith(".")


def _is_syntax(page: Page, at: int) -> bool:
    """Return whether a mark may be markup that the format leaves in the prose, or ends a comment's tag such as TODO."""
    source, start = page.prose.source, page.prose.span(at)[0]
    if _SYNTAX.match(source, start) or source[max(start - 8, 0) : start].rstrip(" \t>").endswith(("\n", "\r")):
        return True
    return page.text[at] == ":" and page.text[at - 1].isascii() and in_comment(page.prose, at)


def _paired(*slips: Slip) -> Iterator[Slip]:
    return (slip._replace(partner=other) for slip, other in zip(slips, reversed(slips), strict=True))


def _quotes(page: Page) -> Iterator[Slip]:
    """Yield straight quotes around Chinese. They may mark a string that a program takes, so the fix is doubtful."""
    text, marks = page.text, ""
    for found in _QUOTED.finditer(text):
        before, after = page.before(found.start(), 500), page.after(found.end(), 500)
        beside = _HAN.search(before[-2:] + after[:2]) and not before.rstrip().endswith(("=", "(", "\\"))
        if beside and _HAN.search(found[1]) and not (before.count('"') % 2 or after.count('"') % 2):
            corners = text.count("「") - text.count("“") if not marks else 0
            marks = marks or ("「」" if corners > 0 or (corners == 0 and Writing(text).is_traditional) else "“”")
            start, end = found.span()
            yield from _paired(Slip(start, start + 1, marks[0], True), Slip(end - 1, end, marks[1], True))


def _widened(page: Page, start: int, end: int, doubtful: bool = False) -> Slip:
    mark = page.text[start:end].translate(WIDE)
    return Slip(spaces_before(page, start), spaces_after(page, end), mark, doubtful)


def half_width(page: Page) -> Iterator[Slip]:
    """Yield each half-width mark that punctuates Chinese, with the spaces that it needed."""
    characters = list(page.text)
    for pair in _brackets(page.text):
        if closes_address(page, pair[1]):
            continue
        glossed = page.text[pair[0]] == "(" and bool(_LETTER.match(page.text, max(pair[0] - 1, 0)))
        yield from _paired(*(_widened(page, at, at + 1, glossed) for at in pair if page.text[at] in "()"))
        characters[pair[0]], characters[pair[1]] = "（）"
    for found in _MARKS.finditer(page.text):
        (start, end), mark = found.span(), found[0]
        if page.text[start - 1].isascii() and page.text[end].isascii() and page.text[end] not in ' \n"':
            continue  # as in 1,234.5 or 10:30
        before = "".join(characters[max(start - _REACH, 0) : start]).rpartition("\n")[2]
        after = "".join(characters[end : end + _REACH]).partition("\n")[0]
        if mark.startswith("..."):
            if _HAN.fullmatch(before[-1:]):
                yield Slip(start, end, "……", doubtful=True)
        elif _is_chinese(mark, before, after) and not (is_mentioned(page, start, end) or _is_syntax(page, start)):
            characters[start:end] = mark.translate(WIDE)
            yield _widened(page, start, end, _is_unsure(mark, before, after))
    yield from _quotes(page)
