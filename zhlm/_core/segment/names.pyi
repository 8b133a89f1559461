SURNAME: int
COMPOUND_FIRST: int
COMPOUND_SECOND: int
GIVEN_ONLY: int
GIVEN_FIRST: int
GIVEN_SECOND: int
FOREIGN_FIRST: int
FOREIGN_INNER: int
FOREIGN_LAST: int
ROLES: int

ROWS: int
IMPOSSIBLE: int

def row_of(symbol: int) -> int:
    """Return the symbol's row in the table, or -1."""

class NameModel:
    """Scores a span as a person's name. Made with no arguments, it finds none."""

    def __init__(
        self,
        costs: memoryview | None = None,
        token: int = 0,
        *,
        weight: float = 0,
        bonus: float = 0,
        odds: float = 0,
        listed: int = 0,
    ) -> None:
        """`costs` has ROWS rows of ROLES steps, each worth `weight`. `odds` is log10 p(a name) / p(<unk>).

        Two neighbours in a list are favoured as names if neither's spelling costs over `listed` steps.
        """

    def surname_length(self, symbols: str) -> int:
        """Return the length of the surname if the word can be a Chinese name, else 0."""
