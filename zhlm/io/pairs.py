"""Read (wrong, right) pairs: a log of corrected sentences, or a file of replacements."""

import re
import warnings
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise, product
from typing import TypeAlias

from zhlm.io.files import Source
from zhlm.io.rows import Row, Table, cells_of, columns_named, label

Pair: TypeAlias = tuple[str, str]
Columns: TypeAlias = str | Sequence[str] | None  # as in --columns: "right,wrong", two names in the header, or "3,2"

NOTHING = "∅"  # a right side that deletes
_WORD = 6  # characters
_ALIKE, _UNLIKE = 0.3, 0.1  # shares of characters in common
_NOUN = (
    r"(?:[ _-]?(?:text|word|term|sentence|form|spelling|usage|name|value)s?"
    r"|的?(?:字|字词|词|词语|词汇|词条|句|句子|文本|文字|内容|写法|用法|用词|用语|用字|说法|译法|表述|术语|名称|形式|拼写|使用))"
)
_APPROVED = "正确|规范|标准|推荐|建议"
_PLAINLY_WRONG = f"wrong|incorrect|typos?|misspell(?:ing|ed|t)|mistakes?|错|误|错误|错别|易错|[不非](?:{_APPROVED})"
_PLAINLY_RIGHT = f"right|correct(?:ed|ion)?|对|正|正解|{_APPROVED}"
_CHANGED = "改|修改|改正|更正|修正|纠正|纠错|替换|校对"
_WRONG = re.compile(
    f"(?:常见的?|common )?(?:{_PLAINLY_WRONG}|source|src|input|original|errors?|bad|old|before|from|find|search|avoid"
    f"|deprecated|误用|误写|禁用|避免|勿用|弃用|旧|原|原文|原始|原稿|输入|查找|[待被]替换|(?:{_CHANGED})前){_NOUN}?"
)
_RIGHT = re.compile(
    f"(?:{_PLAINLY_RIGHT}|target|tgt|output|fix(?:ed)?|good|new|after|to|use|prefer(?:red)?|recommended|suggest(?:ed|ion)"
    f"|replace(?:ment|[ _]with)?|首选|统一|新|目标|输出|应[为作用]|(?:建议)?(?:{_CHANGED})[为成后]?){_NOUN}?"
)
_PLAIN = re.compile(f"(?:{_PLAINLY_WRONG}|{_PLAINLY_RIGHT}|(?:{_CHANGED})[前后]){_NOUN}?")  # never the sides of a rule
# The name of a column that says nothing of its side.
_NEUTRAL = re.compile(
    rf".{{0,8}}(?:写法|用法|用词|用语|用字|说法|译法|术语)|(?:{_NOUN}|col|column|field|[列栏])[ _]?[\dab一二甲乙]"
    r"|第.[列栏]|[ab甲乙]|[简繁正]体(?:中文)?|left|first|second"
    r"|.{0,6}(?:错误|正确|写错|[误应][写作用]|应[当该]|不[要该应]|请用|推荐|建议).{0,6}"
)
_TITLE = re.compile("表|清单|记录|日志|规则|词库|术语|list|table|report|log|rules|terms|values", re.IGNORECASE)
_NOTE = re.compile(
    r"(?:(?<=.)#|//|(?<=[^\0-\x7f])(?:[\s,，;；(（]|--))[-\s,，;；(（]*(?=[^\0-\x7f])"
)  # where one starts
_REMEDY = "Name them 'wrong' and 'right' in a header, or give their order with --columns wrong,right or right,wrong"


def _likeness(a: str, b: str) -> float:
    """Return the share of their characters that two texts have in common."""
    return len(set(a) & set(b)) / max(len(set(a)), len(set(b)), 1)


def _named_sides(cells: list[str]) -> tuple[int, int] | None:
    """Return the columns that a header names as wrong and right. Of two columns, one name may settle both."""
    wrong, right = columns_named(cells, _WRONG), columns_named(cells, _RIGHT)
    if len(cells) == 2 and len(named := wrong + right) == 1:
        other = label(cells[1 - named[0]])
        if re.fullmatch(_NOUN, other) or _NEUTRAL.fullmatch(other) or re.search(f".{_NOUN}$", label(cells[named[0]])):
            return (named[0], 1 - named[0]) if wrong else (1 - named[0], named[0])
    return min(product(wrong, right), key=lambda pair: abs(pair[0] - pair[1]), default=None)


def _is_header(cells: list[str]) -> bool:
    names = {i for names in (_NEUTRAL, _WRONG, _RIGHT) for i in columns_named(cells, names)}
    is_open = columns_named(cells, _NEUTRAL) and len({cells[i] for i in names}) > 1
    return bool(_named_sides(cells) or is_open or cells in (["0", "1"], ["", "0", "1"]))  # the last are pandas'


def _given_sides(table: Table, columns: str | Sequence[str]) -> tuple[int, int]:
    """Return the columns that the user names: by the header's words, by their order, or by their numbers."""
    names = [label(name) for name in (re.split("[,，]", columns) if isinstance(columns, str) else columns)]
    if len(set(names)) == len(names) == 2 and (header := table.take_header(lambda c: set(names) <= set(map(label, c)))):
        labels = list(map(label, header.cells))
        first, second = ("wrong", "right") if set(names) == {"wrong", "right"} else names
        return labels.index(first), labels.index(second)
    table.take_header(_is_header)
    if names.count("wrong") == names.count("right") == 1:
        return names.index("wrong"), names.index("right")
    if len(set(names)) == len(names) == 2 and all(name.isdecimal() and int(name) for name in names):
        return int(names[0]) - 1, int(names[1]) - 1
    raise ValueError(
        f"{table.name}: --columns {','.join(names)} does not fit this file. Give the columns in order, as in "
        "'right,wrong' or 'date,wrong,right', or the header's names for the wrong and the right one."
    )


def _sides(table: Table, columns: Columns) -> tuple[int, int]:
    """Return the wrong and the right column, and take the header off the table."""
    if columns:
        return _given_sides(table, columns)
    if header := table.take_header(_named_sides) or table.take_header(_is_header):
        if named := _named_sides(header.cells):
            return named
        raise ValueError(
            f"{table.at(header)}: the header {header.line[:40]!r} does not say which column is right. {_REMEDY}."
        )
    texts = table.text_columns()
    if table.width == 2 or len(texts) < 2:
        return 0, 1
    # The first two columns of text, unless those are unrelated and two later ones are alike.
    alike = {
        (a, b): sum(_likeness(r.cell(a), r.cell(b)) for r in table.sample) / len(table.sample)
        for a, b in pairwise(texts)
    }
    first, best = (texts[0], texts[1]), max(alike, key=alike.__getitem__)
    return best if alike[first] < _UNLIKE and alike[best] >= _ALIKE else first


def _is_title(row: Row, table: Table, right: int, sentences: bool) -> bool:
    """Return whether a row above the first pair of a file without a header is a title."""
    if len(row.cells) == 1:
        return len(own := cells_of(row.line)) != 2 or _likeness(*own) < _ALIKE
    if len(row.filled) == 1:  # or else a rule that lacks its right side
        return sentences or len(row.filled[0]) > _WORD or bool(_TITLE.search(row.line))
    return len(row.cells) <= right or (not table.is_divided and len(row.cells) != table.width)


def _pair(row: Row, table: Table, sides: tuple[int, int], width: int) -> Pair:
    """Return a row's two sides. The ValueError says why it has none."""
    if len(row.cells) == 1 and sides == (0, 1):  # a row that was added by hand may have a separator of its own
        row, width = row._replace(cells=cells_of(row.line)), 2 - table.is_divided
    # One more cell is a note. More than that may be a separator inside the text, unless it is a tab.
    is_overfull = table.separator not in "\t" and len(row.filled) > width + table.is_divided
    wrong, right = map(row.cell, sides)
    if wrong and not right and len(row.cells) > sides[1]:
        raise ValueError(f"the right side is empty. Fill it in, or write {NOTHING} there to delete the word")
    if not wrong or not right or is_overfull:
        raise ValueError("expected two columns, the text as written and as it should be, with a tab between them")
    return wrong, "" if right == NOTHING else right


def _pairs(table: Table, columns: Columns, *, sentences: bool) -> Iterator[tuple[Row, str, str]]:
    sides = _sides(table, columns)
    width, begun = max(len(table.header.cells) if table.header else table.width, 2), bool(table.header)
    for row in table:
        if len(row.cells) == 1 and row.line.startswith("#"):
            continue
        if len(row.line) < 100 and len(columns_named(row.cells, _PLAIN)) > 1 and (named := _named_sides(row.cells)):
            if not columns and (named != sides or not table.header):
                raise ValueError(
                    f"{table.at(row)}: this is a header, but not that of the rows above it. Put it first, "
                    "or if those rows are notes, start each with '# '."
                )
        elif not begun and row != table.sample[-1] and _is_title(row, table, max(sides), sentences):
            warnings.warn(f"{table.at(row)}: skipped {row.line[:40]!r} as a title.", stacklevel=3)
        else:
            try:
                wrong, right = _pair(row, table, sides, width)
            except ValueError as error:
                raise ValueError(f"{table.at(row)}: {error}; found {row.line[:40]!r}.") from None
            begun = True
            yield row, wrong, right


def holds_pairs(source: Source, encoding: str | None = None) -> bool:
    """Return whether a header names the sides, or most first rows hold two versions of one text, as words seldom do."""
    table = Table.read(source, encoding, sentences=True)
    if table.is_divided and table.take_header(_named_sides):
        return True
    rows = [row.filled for row in table.sample if len(row.filled) < 5]
    twins = sum(any(SequenceMatcher(None, a[:200], b[:200]).ratio() >= 0.5 for a, b in pairwise(row)) for row in rows)
    return 2 * twins >= len(table.sample) > 0


def read_pairs(source: Source, encoding: str | None = None, columns: Columns = None) -> Iterator[Pair]:
    """Yield each (text as written, text as it should be) of a log."""
    table = Table.read(source, encoding, sentences=True)
    for row, wrong, right in _pairs(table, columns, sentences=True):
        longer = max(wrong, right, key=len)
        if not right or (len(longer) > _WORD and 5 * len(set(wrong) & set(right)) < len(set(longer))):
            raise ValueError(
                f"{table.at(row)}: the columns are not two versions of one text. If this is a note, remove it; "
                f"if the pair is in other columns, name them with --columns; found {row.line[:40]!r}."
            )
        yield wrong, right


def read_replacements(source: Source, encoding: str | None = None, columns: Columns = None) -> dict[str, str]:
    """Return what replaces each wrong word of a file. ∅ deletes; an empty cell, or two answers, are refused."""
    table, rules = Table.read(source, encoding), dict[str, str]()
    for row, wrong, right in _pairs(table, columns, sentences=False):
        note = None if '"' in row.line or _NOTE.search(wrong) else _NOTE.search(right)
        if note and set(wrong).isdisjoint(right[note.end() :]):
            raise ValueError(
                f"{table.at(row)}: {right[:40]!r} seems to end in a note. Put a tab before the note, "
                "or if it belongs to the text, put the cell in quotes."
            )
        if rules.setdefault(wrong, right) != right:
            raise ValueError(
                f"{table.at(row)}: {wrong[:40]!r} is replaced by both {rules[wrong][:40]!r} and {right[:40]!r}. "
                "Keep one, or if the right word stands first, give --columns right,wrong."
            )
    return rules
