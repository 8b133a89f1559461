from typing import Any

class Sounds:
    """readings: four syllables for each code point, or 0. families: a number that fuzzy sounds share, by syllable."""

    def __init__(self, readings: Any, families: Any, spellings: Any) -> None: ...
    def alike(self, a: str, b: str) -> int:
        """Return 3 for the same character, 2 for homophones, 1 for near sounds and 0 for others."""

    def weight(self, typed: str) -> int:
        """Return the cost of getting all of it wrong: 100 for each Han character, 50 for each letter or digit."""

    def distances(self, typed: str, terms: list[str], limit: int) -> list[int]:
        """Return for each term the least cost, up to `limit`, of the slips that turn it into what was typed."""
