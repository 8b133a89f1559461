"""The bundled table of character classes and folds."""

from zhlm._core.base import units
from zhlm._core.base.units import READ_RADICALS, Scanner
from zhlm.io.container import bundled
from zhlm.io.once import once

# The symbols that stand for a class of units: those that may be part of a word, and those that may not.
NUMBER_SYMBOLS = "".join(map(chr, (units.SMALL_NUMBER, units.YEAR, units.NUMBER)))
CLOSED_SYMBOLS = "".join(map(chr, (units.PERCENTAGE, units.NUMERIC_CODE, units.ALPHABETIC)))


@once
def scanner(revision: int = READ_RADICALS) -> Scanner:
    """Return the scanner that cuts text into units, by today's rules or those of an earlier revision."""
    table = bundled("characters")
    with table.reading():
        blocks = table.arrays["blocks" if revision >= READ_RADICALS else "blocks.radicals_as_signs"]
        return Scanner(blocks, table.arrays["entries"], revision)
