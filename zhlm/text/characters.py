"""The bundled table of character classes and folds."""

from functools import cache

from zhlm._core.base.units import Scanner
from zhlm.io.container import bundled

# The symbols of _core/units.pxd that stand for a class of units.
NUMBER_SYMBOLS = "１２３"
CLOSED_SYMBOLS = "４５ａ"  # percentages, numeric codes, alphabetic words


@cache
def scanner() -> Scanner:
    """Return the scanner that cuts text into units."""
    table = bundled("characters")
    with table.reading():
        return Scanner(table.arrays["blocks"], table.arrays["entries"])
