OTHER: int
HAN: int
LETTER: int
DIGIT: int
SYLLABLE: int
SPACE: int
NEWLINE: int
CONTROL: int
EXTEND: int
ZWJ: int
PREPEND: int
REGIONAL: int
PICTURE: int

SMALL_NUMBER: int
YEAR: int
NUMBER: int
PERCENTAGE: int
NUMERIC_CODE: int
ALPHABETIC: int

PLAIN_WORDS: int
SIGNED_WORDS: int
READ_RADICALS: int

class Scanner:
    """Reads text as units, by a table of character classes."""

    revision: int
    def __init__(self, blocks: memoryview, entries: memoryview, revision: int) -> None: ...
    def symbols(self, string: str) -> str:
        """Return the symbol of each unit: what models are trained on and look up. White space has none."""

    def spans(self, string: str) -> list[tuple[int, int]]:
        """Return the offsets of each unit."""

    def fold(self, string: str) -> str:
        """Return the text with Traditional, full-width and variant characters folded, one for one."""
