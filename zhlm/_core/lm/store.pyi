from collections.abc import Callable, Iterable, Mapping
from typing import Any

class Store:
    """N-grams over token ids, in which 0 is <unk>, 1 is <s> and 2 is </s>."""

    order: int
    size: int
    def __init__(
        self, arrays: Mapping[str, Any], order: int, floor: float | None = None, validate: bool = True
    ) -> None:
        """With a `floor` the model never backs off, and an unseen context gives every token that log p."""

    def score_rows(self, ids: Any, width: int, out: Any) -> None:
        """Write to out[r] the log p of the last id of row r after the others. `ids` is flat int32."""

class Encoder:
    """Turns sentences into one run of ids, each between <s> and </s>. Not shared between threads."""

    size: int
    def __init__(
        self, index: dict[str, int], split: Callable[[Any], list[str]], missing: Callable[[str], int] | None
    ) -> None:
        """`split` gives the tokens of a sentence that is no list; `missing`, the id of a token not in `index`."""

    def add(self, sentence: Iterable[str]) -> int: ...
    def take(self) -> bytes:
        """Return the ids as int32, and start again."""

    def sentence_scores(self, store: Store) -> list[float]: ...
    def token_scores(self, store: Store) -> list[tuple[float, int, bool]]:
        """Return (log p, length of the n-gram matched, is unknown) for each token and each </s>."""

def score_sentences(
    store: Store,
    index: dict[str, int],
    split: Callable[[Any], list[str]],
    missing: Callable[[str], int] | None,
    sentences: Iterable[Iterable[str]],
) -> list[float]: ...
