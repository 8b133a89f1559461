"""Tell the Japanese in a text from its Chinese, with which it shares most characters."""

import re
from collections.abc import Iterator
from functools import cache

_KANA = "\u3041-\u3096\u30a1-\u30fa\uff66-\uff9d"
_HAS_KANA = re.compile(f"[{_KANA}]")
_CLAUSE = re.compile(f"[{_KANA}\u3005\u30fc\u3400-\u9fff]+")
_LINE = re.compile("[^\r\n]+")
_COMMON_KANJI = b"\xb0\xa1", b"\xcf\xd3"  # the first level of JIS X 0208, in EUC-JP


@cache
def _leaning_of(character: str) -> int:
    """Return 1 if only Japanese has the character, -1 if Japanese hardly has it, else 0."""
    if not "\u3400" <= character <= "\u9fff":
        return bool(_HAS_KANA.match(character))
    if not _COMMON_KANJI[0] <= character.encode("euc_jp", "ignore") <= _COMMON_KANJI[1]:
        return -1
    return not character.encode("gb2312", "ignore") and not character.encode("cp950", "ignore")


@cache
def _own_forms() -> re.Pattern[str]:
    """Return what finds a kana, or a kanji such as 発 or 実 that neither Chinese script has."""
    rows = (bytes([row, cell]) for row in range(0xB0, 0xD0) for cell in range(0xA1, 0xFF))
    kanji = (code.decode("euc_jp") for code in rows if code <= _COMMON_KANJI[1])
    return re.compile(f"[{_KANA}{''.join(character for character in kanji if _leaning_of(character) > 0)}]")


def _leaning(text: str) -> int:
    return sum(map(_leaning_of, text))


def japanese_spans(text: str) -> Iterator[tuple[int, int]]:
    """Yield the runs of kana and kanji that are Japanese.

    A run with kana decides for itself. Any other that could be either goes by its line, and that by the whole text.
    """
    if not _own_forms().search(text):
        return
    whole = _leaning(text)
    for line in _LINE.finditer(text):
        around = _leaning(line[0]) or whole
        for run in _CLAUSE.finditer(text, *line.span()):
            own = _leaning(run[0])
            if (own > 0 and _HAS_KANA.search(run[0])) or (own >= 0 and around > 0):
                yield run.span()
