"""What a masked language model gives, whichever engine runs it. Logs are natural."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol, TypeAlias

from zhlm.correction.neural.pieces import Vocabulary

Row: TypeAlias = tuple[int, ...]  # a sentence's token ids
Spot: TypeAlias = tuple[int, int]  # the number of a row, and a place in it

ABSENT = -1e4  # the logit of a character that the model has no token for
_TAPS = 0.5, 0.7, 0.95  # of the depth: the middle and late layers tell best what is amiss


def tapped(layers: int) -> list[int]:
    """Return after how many layers a model of that depth gives its states."""
    return [int(share * layers) for share in _TAPS]


class Patch(NamedTuple):
    """Masks or other tokens, in place of as many of a row's own. It lies between the row's two marks."""

    row: int
    start: int
    ids: Row

    def applied(self, rows: Sequence[Row]) -> Row:
        """Return its row, patched."""
        return *rows[self.row][: self.start], *self.ids, *rows[self.row][self.start + len(self.ids) :]

    @property
    def window(self) -> range:
        """Its places, and one more on each side."""
        return range(self.start - 1, self.start + len(self.ids) + 1)


class Patched(NamedTuple):
    """Patches, each read as the only one in its row."""

    table: Any  # a row for each of their tokens
    states: Any  # and here for each place of their windows


class Pass(NamedTuple):
    """Rows, read as they are written."""

    table: Any  # a row for each spot
    states: Any  # a row for each token, rows end to end: its states at the `tapped` layers, side by side
    patched: Callable[[Sequence[Patch]], Patched]


class Reader(Protocol):
    """Gives tables of log p, with a column for each character that it was loaded for."""

    vocabulary: Vocabulary
    batch: int  # tokens that are best read at once

    def read(self, rows: Sequence[Row], spots: Sequence[Spot]) -> Pass:
        """Read the rows as they are written."""
