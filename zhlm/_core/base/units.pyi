class Scanner:
    """Reads text as units, by a table of character classes."""

    def __init__(self, blocks: memoryview, entries: memoryview) -> None: ...
    def symbols(self, string: str) -> str:
        """Return the symbol of each unit: what models are trained on and look up. White space has none."""

    def spans(self, string: str) -> list[tuple[int, int]]:
        """Return the offsets of each unit."""

    def fold(self, string: str) -> str:
        """Return the text with Traditional, full-width and variant characters folded, one for one."""
