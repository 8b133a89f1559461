"""Read (wrong, right) pairs, as a log or a spreadsheet holds them."""

import csv
import re
import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, pairwise

from zhlm.io.files import Source, name_of, read_lines

NOTHING = "∅"  # a right side that deletes
_WORD = 6  # characters
_SAMPLE = 50  # rows that show a file's separator and columns
_ABOVE_HEADER = 10  # the most rows of titles and notes
_ALIKE, _UNLIKE = 0.3, 0.1  # shares of characters in common
_TAB_FIELD = re.compile(r'\t(?:"((?:[^"]|"")*)"(?=\t|$)|([^\t]*))')  # csv would take a sentence's own quotes off
_ARROW = "→|->|=>"
_NOUN = r"(?:[ _-]?(?:text|word|sentence|form|spelling)s?|的?(?:字|词|词语|词汇|句|句子|文本|内容|写法|用法|形式)?)"
_WRONG = re.compile(
    "(?:wrong|incorrect|source|src|input|original|typo|error|mistake|misspelling|bad|old|before|from|find"
    f"|错|误|错误|错别|原|原文|原始|原稿|输入|查找|(?:改|修改|改正|纠正|纠错|替换)前){_NOUN}"
)
_RIGHT = re.compile(
    "(?:right|target|tgt|output|correct(?:ed|ion)?|fix(?:ed)?|good|new|after|to|replace(?:ment)?"
    f"|对|正|正确|正解|规范|建议|目标|输出|应为|改[为成后]?|(?:修改|改正|修正|纠正|纠错|替换)[为成后]?){_NOUN}"
)
_TITLE = re.compile("表|清单|记录|日志|规则|词库|术语|list|table|report|log|rules|terms|values", re.IGNORECASE)
_LAYOUT_ONLY = re.compile(r"[\s,;]*|```\w*|[|: -]*\|[|: -]*")  # an empty row, a Markdown fence or a table's rule


@dataclass(frozen=True, slots=True)
class _Layout:
    separator: str  # "" if the rows have no one separator
    width: int  # columns
    wrong: int
    right: int
    header: int  # its line number, or 0


def _columns(line: str, separator: str) -> list[str]:
    if separator == "\t":
        fields = [quoted.replace('""', '"') or plain for quoted, plain in _TAB_FIELD.findall("\t" + line)]
    elif len(line) <= csv.field_size_limit() and "\0" not in line:
        fields = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    else:
        fields = line.split(separator)
    while len(fields) > 2 and not fields[-1].strip():
        fields.pop()
    return [field.strip() for field in fields]


def _likeness(a: str, b: str) -> float:
    return len(set(a) & set(b)) / max(len(set(a)), len(set(b)), 1)


def _split(line: str) -> tuple[str, list[str]]:
    """Return the separator of a row seen alone ("" for arrows, spaces and the like), and its columns."""
    if "\t" in line:
        return "\t", _columns(line, "\t")
    splits = [(separator, _columns(line, separator)) for separator in ",;|"]
    if two := [split for split in splits if len(split[1]) == 2]:
        return two[0]
    if len(fields := _columns(line, "，")) == 2 and len(fields[0]) == len(fields[1]):  # not one sentence's comma
        return "", fields
    if re.search(_ARROW, line):
        return "", [field.strip() for field in re.split(_ARROW, line)]
    words, widest = line.split(), max(splits, key=lambda split: len(split[1]))
    return widest if len(widest[1]) > 2 and not (len(words) == 2 and _likeness(*words) >= _ALIKE) else ("", words)


def fields_of(line: str, separator: str = "") -> list[str]:
    """Return a row's columns, by the file's separator if it has that, or else by whichever it uses."""
    return fields if separator and len(fields := _columns(line, separator)) > 1 else _split(line)[1]


def _named(fields: Sequence[str]) -> tuple[int, int] | None:
    """Return which columns a header names as the wrong and the right text, or None if the row is no header."""
    names = [re.sub(r"(?<=\w) *[(（].*", "", field).strip("#*:： ()（）[]【】").lower() for field in fields]
    wrong, right = ([i for i, name in enumerate(names) if side.fullmatch(name)] for side in (_WRONG, _RIGHT))
    return min(((a, b) for a in wrong for b in right), key=lambda pair: abs(pair[0] - pair[1]), default=None)


def _text_columns(rows: list[list[str]], width: int) -> tuple[int, int]:
    """Return the first two columns of text, unless those are unrelated and two later ones are alike."""
    rows = [row for row in rows if len(row) == width]
    texts = [i for i in range(width) if 2 * sum(not re.fullmatch(r"[\W\dTZ年月日]*", r[i]) for r in rows) >= len(rows)]
    if width == 2 or len(texts) < 2:
        return 0, 1
    likeness = {(a, b): sum(_likeness(r[a], r[b]) for r in rows) / len(rows) for a, b in pairwise(texts)}
    first, best = (texts[0], texts[1]), max(likeness, key=likeness.__getitem__)
    return best if likeness[first] < _UNLIKE and likeness[best] >= _ALIKE else first


def _layout(sample: list[tuple[int, str]], declared: str) -> _Layout:
    """Return the layout that a file's first rows show."""
    for number, line in sample[: _ABOVE_HEADER + 1]:
        separator, fields = (declared, _columns(line, declared)) if declared else _split(line)
        if named := _named(fields):
            return _Layout(separator, len(fields), *named, number)
        if len(fields) > 1 and fields[0] != fields[1] and _likeness(*fields[:2]) >= 0.5 and line[0] != "#":
            break  # a pair, so what follows is no header
    used = Counter(_split(line)[0] for _, line in reversed(sample))  # in a tie, a title loses
    separator = declared or used.most_common(1)[0][0]
    rows = [fields_of(line, separator) for _, line in reversed(sample)]
    width = max(Counter(map(len, rows)).most_common(1)[0][0], 2) if separator else 2
    return _Layout(separator, width, *_text_columns(rows, width), 0)


def _is_title(line: str, layout: _Layout, alike: bool) -> bool:
    """Return whether a row above the first pair of a file without a header is a title."""
    fields = _columns(line, layout.separator) if layout.separator else fields_of(line)
    if len(fields) == 2 and fields[1]:
        return layout.width > 2 and layout.right > 1
    if len(fields) == 2:  # a deletion looks the same
        return alike or len(fields[0]) > _WORD or bool(_TITLE.search(fields[0]))
    if len(fields) == 1 and len(own := fields_of(line)) == 2:
        return _likeness(*own) < _ALIKE
    return len(fields) == 1 or not layout.separator


def _pair(fields: list[str], layout: _Layout, alike: bool) -> tuple[str, str]:
    """Return a row's two sides. The ValueError says why it has none."""
    # One more column is a note. More than that, or one beside an empty side, is a separator inside the text.
    most = layout.width if not layout.separator else len(fields) if layout.separator == "\t" else layout.width + 1
    wrong, right = (fields[i] if i < len(fields) else "" for i in (layout.wrong, layout.right))
    if not wrong or not 2 <= len(fields) <= (most if right else layout.width):
        raise ValueError("expected two columns, the text as written and as it should be, with a tab between them")
    longer = max(wrong, right, key=len)
    if alike and (not right or (len(longer) > _WORD and 5 * len(set(wrong) & set(right)) < len(set(longer)))):
        raise ValueError("the columns are not two versions of one text. If this is a note, remove it")
    return wrong, right


def read_pairs(source: Source, encoding: str | None = None, *, alike: bool = True) -> Iterator[tuple[str, str]]:
    """Yield each row's (wrong, right). Blank rows, comments, titles, headers and further columns are skipped.

    With `alike`, a row must hold two versions of one text. Without it, a right side that is empty or ∅ deletes.
    """
    name = name_of(source)
    lines = enumerate((line.lstrip("\ufeff") for line in read_lines(source, encoding)), 1)
    rows = ((number, line) for number, line in lines if not _LAYOUT_ONLY.fullmatch(line))
    sample = list(islice(rows, _SAMPLE))
    if declared := sample and re.fullmatch(r'"?sep=(.)"?[,;\s]*', sample[0][1], re.IGNORECASE):  # Excel's hint
        del sample[0]
    if not sample:
        return
    layout = _layout(sample, declared[1] if declared else "")
    begun = bool(layout.header)
    for number, line in chain(sample, rows):
        fields = fields_of(line, layout.separator)
        is_comment = line.startswith("# ") and not (layout.separator and layout.separator in line)
        if number <= layout.header or is_comment or (layout.header and len(line) < 100 and _named(fields)):
            continue
        if not begun and number != sample[-1][0] and _is_title(line, layout, alike):
            warnings.warn(f"{name}:{number}: skipped {line[:40]!r} as a title.", stacklevel=2)
            continue
        try:
            wrong, right = _pair(fields, layout, alike)
        except ValueError as error:
            raise ValueError(f"{name}:{number}: {error}; found {line[:40]!r}.") from None
        if not right:
            warnings.warn(
                f"{name}:{number}: the right side is empty, so {wrong[:40]!r} is deleted wherever it stands. "
                f"Write {NOTHING} there if you mean that.",
                stacklevel=2,
            )
        begun = True
        yield wrong, "" if right == NOTHING else right
