"""What a masked language model gives, whichever engine runs it. Logs are natural."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeAlias

from zhlm.correction.neural.pieces import Vocabulary

Row: TypeAlias = tuple[int, ...]  # a sentence's token ids
Spot: TypeAlias = tuple[int, int]  # the number of a row, and a place in it
Masked: TypeAlias = Callable[[Sequence[Spot]], Any]  # gives the table for these spots, in order, each masked alone

ABSENT = -1e4  # the logit of a character that the model has no token for


class Reader(Protocol):
    """Gives tables of log p, with a row for each spot and a column for each character that it was loaded for."""

    vocabulary: Vocabulary
    batch: int  # tokens that are best read at once

    def read(self, rows: Sequence[Row], spots: Sequence[Spot]) -> tuple[Any, Masked]:
        """Return the table for the rows as they are written, and what gives it with masks."""
