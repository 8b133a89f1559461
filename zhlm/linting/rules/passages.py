"""Which of a document's prose the rules apply to: its Chinese passages, less the code and data that stand in them."""

import re
from bisect import bisect_left

from zhlm.lexicon.japanese import japanese_spans
from zhlm.linting.formats import Prose
from zhlm.linting.formats.links import HAN

HIDDEN = "\ufffc"  # stands for each character of another language, or of code that is written without markup

_HAN = re.compile(f"[{HAN}]+")
_HANGUL = re.compile("[\uac00-\ud7a3]")
_LATIN = re.compile("[A-Za-z]+")
_ENGLISH = re.compile(r"\b(?:[Tt]he|an?|is|are|was|of|to|and|or|in|on|for|with|as|that|means|you|we|it) [A-Za-z]")
_FULL_WIDTH = re.compile("[，。、；：？！]")
# A reference as GB/T 7714 has it, a link's definition, and a field of a docstring or a table's row that was not parsed.
_NOT_PROSE = re.compile(r"\[(?:[MJCDNRSPAGZ]|EB|DB)(?:/OL)?\]\s?[./]|^\[[^\]]*\]:|^\s*(?::\w[^:]*:|@[a-z]+ )")
_STATEMENT = re.compile(r"[)\]\w];$|[{}]$|^[\w.\[\]]+ ?[-+:]?= ?\S|^[A-Za-z_][\w.]*[ (].*[):]$(?<![^\x00-\x7f].)", re.A)
_DATA = ("csv", "tsv", "unknown")
_DOCUMENTS = ("markdown", "mdx", "rst", "asciidoc", "org", "typst", "latex")  # whose code is quoted from elsewhere
_SEPARATORS = ",\t;|"
_ROWS = 20  # that tell whether plain text is a table
_STOPS = tuple("。！？.!?,，")

_NAME = rf"[\w{HAN}.~%+-]"
_UNMARKED_CODE = re.compile(
    rf"""\{{[^{{}}\n]{{0,200}}\}} | <[^<>\n，。]{{1,200}}>
    | <[A-Za-z][\w+.-]*[:@][^<>\n]{{1,200}}> | \[[^\[\]\n，。]{{0,200}}\](?:\([^()\n]{{0,500}}\))?
    | \$[^$\n，。]{{1,200}}\$(?!\d) | `[^`\n]{{1,200}}`
    | [&:](?<![A-Za-z0-9].)[a-z][a-z0-9_+-]{{1,30}}[;:]     # an entity, an emoji's name
    | \((?<=\w\()(?![{HAN}]+\))[^()\n，。]{{0,200}}\)  # a call's arguments
    | (?:@(?=[{HAN}])|\#)(?<!\w.)[\w{HAN}-]{{1,30}}  # a mention, a tag
    | [/\\](?<![\w{HAN}ａ].)(?:{_NAME}{{1,60}}[/\\])+(?:{_NAME}{{1,20}}\.[a-z]+)?  # a path
    """,
    re.VERBOSE | re.ASCII,
)


def _count(pattern: re.Pattern[str], text: str) -> int:
    return sum(map(len, pattern.findall(text)))


def _is_english(passage: str) -> bool:
    """English may quote Chinese words, and Chinese many English terms."""
    if _FULL_WIDTH.search(passage) or not _LATIN.search(passage):
        return False
    words, han = len(_LATIN.findall(passage)), _count(_HAN, passage)
    if _ENGLISH.search(passage):
        return 2 * words > han
    return words >= han and passage[0].isascii() and passage[-2:].isascii() and passage[-1] in ".!?"


def _is_table(source: str) -> bool:
    """Return whether plain text is rows of separated values."""
    rows = [row for row in source[: 500 * _ROWS].splitlines()[:_ROWS] if row.strip()]
    if len(rows) < 2 or any(row.rstrip().endswith(_STOPS) for row in rows[:2]):
        return False
    counts = ({re.sub('"[^"]*"', "", row).count(mark) for row in rows} for mark in _SEPARATORS)
    return any(len(each) == 1 and 0 not in each for each in counts)


def _without_japanese(text: str) -> str:
    """Return the text with HIDDEN for Japanese, and for Korean."""
    pieces, done = list[str](), 0
    for start, end in japanese_spans(text):
        pieces += text[done:start], HIDDEN * (end - start)
        done = end
    return _HANGUL.sub(HIDDEN, "".join([*pieces, text[done:]]))


def in_comment(prose: Prose, index: int) -> bool:
    """Return whether text[index] stands in a comment of a program."""
    if not (prose.comments and prose.marked_up):
        return False
    at = prose.span(index)[0]
    before = bisect_left(prose.comments, (at + 1,))
    return before > 0 and at < prose.comments[before - 1].end


def chinese(prose: Prose, format: str) -> str:
    """Return the prose's text with a line end for each character of a passage that is not Chinese prose."""
    if format in _DATA or (format == "text" and _is_table(prose.source)):
        return "\n" * len(prose.text)
    kept, at = [], 0
    for passage in _without_japanese(prose.text).split("\n"):
        left_out = (
            not _HAN.search(passage)
            or (HIDDEN in passage and passage.count(HIDDEN) > _count(_HAN, passage))
            or _is_english(passage)
            or (("]" in passage or passage[0] in ":@ ") and _NOT_PROSE.search(passage))
            or (in_comment(prose, at) and (format in _DOCUMENTS or _STATEMENT.search(passage)))
        )
        kept.append("\n" * len(passage) if left_out else passage)
        at += len(passage) + 1
    return "\n".join(kept)


def without_code(text: str) -> str:
    """Return the text with HIDDEN for what reads as code, a placeholder, a path or a mention."""
    return _UNMARKED_CODE.sub(lambda found: HIDDEN * len(found[0]), text)
