"""Marks that are typed twice, and spaces beside full-width marks."""

import re
from collections.abc import Iterator

from zhlm.linting.formats.links import HAN
from zhlm.linting.rules.marks import CLOSERS, OPENERS, STOPS, WIDE, is_mentioned, spaces_after, spaces_before
from zhlm.linting.rules.page import Page, Slip

_RUN = re.compile(f"[{STOPS},.;:?!]{{2,}}")
_HAN = re.compile(f"[{HAN}]")
_STACK = 3  # question and exclamation marks may be stacked this high
# Curly quotes are English marks too, so they count only with Chinese on both sides.
_SPACED = re.compile(
    f"[{STOPS}{OPENERS}{CLOSERS}](?:(?= )|(?<= .))"
    f"|[“”](?:(?<=[{HAN}{STOPS}].)(?= [{HAN}])|(?<=[{HAN}] .)(?= ?[{HAN}{STOPS}\\n]))"
)
_NUMBER = re.compile(rf"\s*(?:[\dA-Z.]+|第.{{1,4}}|[{HAN}]{{1,3}} ?[\d.-]+) ")  # of a heading, an item or a figure
_BLANK = re.compile(rf"[{OPENERS}] +[{CLOSERS}]|： +[{HAN}]{{1,6}}：|： +[{STOPS}]")  # to be filled in


def _single(run: str, after: str) -> tuple[str, bool] | None:
    """Return what stands for a run of marks, and whether that is in doubt; None if the run is right."""
    wide = run.translate(WIDE)
    if (
        ".." in run or run == "::" or (wide[-1] in "：；" and after[:1] in (")", "）", "(", "D", "P", "-"))
    ):  # an ellipsis, a face
        return None
    if not wide.strip("？！"):
        return (wide[:_STACK], True) if len(wide) > _STACK else None
    if len(set(wide)) > 1:
        return min(wide, key="？！。；：，、".index), True
    return ("……", True) if wide.startswith(("。。。", "、、、")) else (wide[0], False)


def doubled(page: Page) -> Iterator[Slip]:
    """Yield each run of marks where one belongs."""
    for found in _RUN.finditer(page.text):
        (start, end), run = found.span(), found[0]
        before, after = page.before(start, 1), page.after(end, 1)
        if after.isascii() and after.strip():  # as in 、.NET and ：:nth-child
            end -= len(run) - len(run := run.rstrip(".:!"))
        if not _HAN.match(before):  # the first may end an abbreviation, or belong to code
            start += len(run) - len(run := run.lstrip(".;:?!"))
            if run.isascii() or not before:
                continue
        if len(run) > 1 and (single := _single(run, after)) and not is_mentioned(page, start, end):
            yield Slip(spaces_before(page, start), spaces_after(page, end), *single)


def stray_spaces(page: Page) -> Iterator[Slip]:
    """Yield the spaces beside each full-width mark, whose glyph has its own."""
    text, done = page.text, 0
    for found in _SPACED.finditer(text):
        at = found.start()
        if is_mentioned(page, at, at + 1):
            continue
        start = spaces_before(page, at)
        numbered = found[0] in OPENERS and _NUMBER.fullmatch(page.before(at, 20))
        if done <= start < at and not (numbered or _BLANK.match(text, start - 1)):
            yield Slip(start, at, "")
        if (end := spaces_after(page, at + 1)) > at + 1 and not _BLANK.match(text, at):
            yield Slip(at + 1, done := end, "")
