"""Where sentences end. Every function here takes time linear in the length of the text."""

import re
from collections import Counter
from collections.abc import Iterator

_PAIRS = dict(zip("“‘「『｢（([［【〔〖{《〈«", "”’」』｣))]]】〕〗}》〉»", strict=True))
_NARROW = {"）": ")", "］": "]"}  # people open with one width and close with the other
OPENERS, CLOSERS = "".join(_PAIRS), "".join({*_PAIRS.values(), *_NARROW})
STOPS = "。｡！？!?‼⁇⁈⁉．.…⋯"
PAUSES = "，,、；;：:"
_FULL_STOPS, _TITLES, _QUOTES = "。｡．.", "《〈", '“‘「『｢«"'
_HAN = "\u2e80-\u2fdf\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"
_NEAR = 24  # characters on each side of a mark that decide what it is

_LINE = re.compile(r"\S[^\n\r\v\f\x85\u2028\u2029]*\s*")
_MARK = re.compile(f'[{re.escape(OPENERS + CLOSERS)}"]')
# Code and addresses are matched only to be passed over. An address does not take the mark that follows it.
_STOP = re.compile(
    rf"`[^`]{{1,200}}`|(?:://|www\.)[!-~]*[\w/]"
    rf"|(?P<stop>[{STOPS}]+)(?P<closers>(?:[{re.escape(CLOSERS)}][{STOPS}]*)*)",
    re.ASCII,
)
# What a sentence keeps after its last mark: notes such as [1], emoji, Markdown's closing stars and white space.
_TRAILER = re.compile(
    r"(?:\[\d{1,3}\]|[~～\u0300-\u036f\u200b-\u200d\u2600-\u27bf\ufe0f\U0001f000-\U0001faff]|\*+(?=\s|$))*\s*"
)
_ABBREVIATION = re.compile(
    r"(?<![A-Za-z])(?:[A-Z]|(?:[A-Za-z]\.)+[A-Za-z]|Mrs?|Ms|Dr|Prof|St|Jr|Sr|Mt|No|Vol|Figs?|Eq|Inc|Ltd|Co|Corp|Ph\.D"
    r"|vs|cf|al|pp?|spp?|var|approx)$"
)
_LIST_NUMBER = re.compile(
    rf"(?:^|[{PAUSES}。！？]\s*|^[#>*\s-]+)(?:\d{{1,3}}(?:\.\d+)*|[一二三四五六七八九十]+|[a-z])$"
)
_AFTER_POINT = re.compile(rf"\s*[{_HAN}“「《]|\s+[^\sa-z]")
_IN_CODE = re.compile(r"[!-~][!?]+[\w=.:(\[]|.?!\[|\s[!?]+[!-~]", re.ASCII)
_GOES_ON = re.compile("的(?![确確士])|之[类類]|等(?![一我你他她到了着会候待])")
_SAYS = r"(?:[说說问問喊叫嚷]|(?<![知味街通])道)"
_LEAD_IN = re.compile(rf"(?:[：:，,]|{_SAYS})\s*$")
_SPEAKER = re.compile(rf"[{_HAN}]{{1,14}}(?<![没不]){_SAYS}[着著]?[。，,.]|是|[这這][句个個]|——|\s[a-z]")
_CLAUSE = re.compile(r"[\w、]*$")


def paired(line: str) -> list[tuple[int, int]]:
    """Return the (start, end) of the outermost quotations and brackets. A mark with no partner encloses nothing."""
    spans: list[tuple[int, int]] = []
    unclosed: list[tuple[int, str]] = []
    awaited = Counter[str]()
    for match in _MARK.finditer(line):
        at, mark = match.start(), _NARROW.get(match[0], match[0])
        if mark == "’" and line[at - 1 : at].isascii() and re.match("[a-z]", line[at + 1 : at + 2]):
            continue
        if awaited[mark]:
            closer = None
            while closer != mark:
                start, closer = unclosed.pop()
                awaited[closer] -= 1
            while spans and spans[-1][0] > start:
                spans.pop()
            spans.append((start, at + 1))
        elif mark in _PAIRS or (mark == '"' and not line[at - 1 : at].isdigit()):  # 27" is inches
            unclosed.append((at, closer := _PAIRS.get(mark, mark)))
            awaited[closer] += 1
    return spans


def sentence_ends(text: str) -> Iterator[int]:
    """Yield the offset after each sentence and the white space that follows it. The last is the text's length."""
    for line in _LINE.finditer(text):
        yield from (line.start() + end for end in _inner_ends(line[0].rstrip()))
        yield line.end()
    if text.isspace():
        yield len(text)


def _inner_ends(line: str) -> Iterator[int]:
    start, pairs = 0, paired(line)[::-1]
    for match in _STOP.finditer(line):
        if not match["stop"] or match.start() < start:
            continue
        at, end = match.span()
        while pairs and pairs[-1][1] <= at:
            pairs.pop()
        if pairs and pairs[-1][0] < at:
            opened, closed = pairs[-1]
            if closed > end and line[end:closed] != '"':
                continue
            end = max(end, closed)
            is_end = end > closed or _quotation_ends(line, start, opened, end, match["stop"])
        else:
            is_end = at > start and _mark_ends(line, start, at, match.end("stop"), end)
        trailer = _TRAILER.match(line, end)
        if is_end and trailer and trailer.end() < len(line) and line[trailer.end()] not in PAUSES:
            yield (start := trailer.end())


def _mark_ends(line: str, start: int, at: int, marks_end: int, end: int) -> bool:
    """Return whether line[at:marks_end], with closing marks up to `end`, ends the sentence that began at `start`."""
    marks, before = line[at:marks_end], line[max(start, at - _NEAR) : at]
    if marks in (".", "．"):
        is_label = _ABBREVIATION.search(before) or _LIST_NUMBER.search(before)
        return not is_label and bool(_AFTER_POINT.match(line, end))
    if not marks.strip(".…⋯"):  # an ellipsis also stands for a stammer, or for the rest of a list
        clause = match[0] if (match := _CLAUSE.search(before)) else ""
        is_whole = len(clause) > 2 and "、" not in clause and line[end : end + 1] not in (clause[0], clause[-1])
        return is_whole and bool(_AFTER_POINT.match(line, end)) and not _GOES_ON.match(line, end)
    return not _IN_CODE.match(line, at - 1, end + 1)


def _quotation_ends(line: str, start: int, opened: int, end: int, marks: str) -> bool:
    """Return whether line[opened:end], whose words close with `marks`, ends the sentence that began at `start`."""
    if line[opened] in _TITLES or _GOES_ON.match(line, end):
        return False
    if line[opened] not in _QUOTES:
        return opened == start or marks == "。"
    if opened == start:
        return not _SPEAKER.match(line, end)
    is_speech = _LEAD_IN.search(line, max(start, opened - _NEAR), opened)
    return bool(is_speech) or marks in _FULL_STOPS
