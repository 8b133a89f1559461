"""Turns of speech that only look like slips. They follow from grammar, and edited prose has too few to teach them."""

import re

from zhlm.correction.protocols import Candidate
from zhlm.correction.zh.slips import is_han
from zhlm.segmentation.segmenter import tag

_DEGREE = re.compile("非常|特别|十分|相当|超级|实在|真的|真心|绝对|永远|千万|一定|再也|[很太挺好真最超巨极更蛮]")
_MOODS = "了啊呀吧啦吗呢哦噢喔哈嘛哎唉呵嘿"  # particles that end an utterance, and cries
_DESCRIBING = ("a", "z", "e", "o")  # tags of adjectives, states, interjections and sounds
_CLAUSE = 12  # characters on each side that are read
_ASKING = re.compile(r"[^。！!；;\n]{0,40}[？?]")
_COMPARED = re.compile(r"(?:比(?!较)|不如|[像象如]|没有?)[\u3400-\u9fff]{1,10}$")  # 比他说的…
_AS_MUCH = ("要", "还", "更", "那", "这么", "一样")
_GOVERNED = re.compile(r"(?:进行|经过|[作做]出|给予|予以|[得受]到|展开)[^的\W]{1,10}$")  # these take a noun
_OBJECT = re.compile(r"(?<![针相反绝面])对[^的\W]{2,10}$")  # what is acted on, before one of these:
_LIGHT = ("进行", "予以", "给予", "加以")
_FRAGMENT = 8  # characters, in a query or a label that has no punctuation
_A_NOT_A = re.compile(r"(?=(([\u3400-\u9fff]{1,2})[不没]\2))")


def is_intended(text: str, candidate: Candidate) -> bool:
    """Return whether the edit would spoil what its writer meant."""
    start, end, right = candidate[:3]
    if not right:
        return _is_emphasis(text, start, end) or _in_question_form(text, start, end)
    if text[start:end] == "哪" and right == "那" and _ASKING.match(text, end):
        return True  # 哪就这么巧？ denies by asking
    if text[start:end] == "的" and right in "地得":
        return _makes_a_noun(text[max(start - _CLAUSE, 0) : start], right, text[end : end + _CLAUSE])
    return _in_question_form(text, start, end) or _opens_a_fragment(text, start, end, right)


def _makes_a_noun(before: str, right: str, after: str) -> bool:
    """Return whether 的 makes a noun of what is compared or acted on, or stands before a verb used as one."""
    if right == "得":
        return after.startswith(_AS_MUCH) and bool(_COMPARED.search(before))
    if after.startswith(_LIGHT) and _OBJECT.search(before):
        return True
    return not is_han(after[2:3]) and bool(_GOVERNED.search(before))


def _opens_a_fragment(text: str, start: int, end: int, right: str) -> bool:
    """Return whether the edit takes the verb from the head of a query, where no sentence's grammar can be assumed."""
    if (start, end, len(right)) != (0, 1, 1) or len(text) > _FRAGMENT or not all(map(is_han, text)):
        return False
    written, meant = tag(text)[0], tag(right + text[1:])[0]
    return written.end == meant.end == 1 and written.tag.startswith("v")


def _in_question_form(text: str, start: int, end: int) -> bool:
    """Return whether the span touches a question such as 在不在, 有没有 or 喜不喜欢."""
    around = text[(low := max(start - 5, 0)) : end + 5]
    if "不" not in around and "没" not in around:
        return False
    forms = _A_NOT_A.finditer(around)
    return any(low + form.start(1) < end and start < low + form.end(1) for form in forms)


def _is_emphasis(text: str, start: int, end: int) -> bool:
    """Return whether text[start:end] says again what stands beside it, as people do on purpose.

    A slip of the hand repeats a function word, a verb or a noun within a clause. Emphasis repeats a whole clause, its
    last words, a description, or a word of degree.
    """
    said, width = text[start:end], end - start
    if text.endswith(said, 0, start):
        start -= width
    elif not text.startswith(said, end):
        return False
    for _ in range(width):
        if not start or text[start - 1] != text[start - 1 + width]:
            break
        start -= 1  # 慢了太 stands twice in 太慢了太慢了太, but what was said is 太慢了
    said = text[start : start + width]
    if text.startswith(said * 3, start):
        return True
    before, after = text[max(start - _CLAUSE, 0) : start], text[start + 2 * width : start + 2 * width + _CLAUSE]
    opens, closes = not is_han(before[-1:]), not after[:1].isalnum() and not after[:2].strip().isalnum()
    if (opens and closes) or _DEGREE.fullmatch(said):
        return True
    tokens = [t for t in tag(before + said + after) if t.end > len(before) and t.start < len(before) + width]
    is_whole = tokens[0].start == len(before) and tokens[-1].end == len(before) + width
    if width == 1:
        return is_whole and (tokens[0].tag.startswith(_DESCRIBING) or said in _MOODS[1:])
    if said[-1] in _MOODS + "着" or (len(tokens) > 1 and _DEGREE.fullmatch(tokens[0].word)):
        return True
    if tokens[-1].tag.startswith(_DESCRIBING) and (opens or after[:1] in "的地得" + _MOODS):
        return True
    return (closes and (len(tokens) > 1 or not tokens[0].tag.startswith(("n", "vn")))) or (opens and width > 2)
