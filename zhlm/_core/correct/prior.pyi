from typing import Any

from zhlm._core.base.units import Scanner
from zhlm._core.lm.store import Store

CONTEXT: int
COST_STEPS: int

class Prior:
    """p(c) for Chinese text."""

    def __init__(
        self,
        scanner: Scanner,
        general: Store,
        symbols: Any,
        ids: Any,
        after: Any,
        before: Any,
        domain: Store | None,
        domain_ids: Any,
        domain_share: float,
    ) -> None:
        """`symbols` and `ids` map between ids and code points; `domain_ids` maps ids to those of `domain`."""

    def logprob(self, before: str, middle: str, after: str) -> float:
        """Return log10 p(`middle` and the characters that it bears on in `after` | `before`)."""
