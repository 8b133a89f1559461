"""Vocab: tokens to indices and back."""

from collections import Counter
from collections.abc import Hashable, Iterable
from typing import Any, overload

from zhlm.io.checks import check_count, check_many
from zhlm.pickling import by_attributes

UNKNOWN = "<unk>"


def is_line(item: object) -> bool:
    """Return whether an item is a line of tokens. A tuple is one token, an n-gram."""
    return isinstance(item, list)


def count_tokens(tokens: Iterable[Any]) -> Counter[Any]:
    """Count tokens, given singly or as lists of them."""
    counts: Counter[Any] = Counter()
    for item in tokens:
        if is_line(item):
            counts.update(item)
        else:
            counts[item] += 1
    return counts


@by_attributes
class Vocab:
    """Numbers tokens: "<unk>" is 0, then the reserved tokens, then those seen at least `min_freq` times.

    tokens: any hashable tokens, or lists of them.
    """

    def __init__(self, tokens: Iterable[Any] = (), min_freq: int = 0, reserved_tokens: Iterable[Hashable] = ()) -> None:
        check_many(tokens, "tokens")
        check_many(reserved_tokens, "reserved_tokens")
        check_count(min_freq, "min_freq", least=0)
        self.token_freqs: list[tuple[Any, int]] = count_tokens(tokens).most_common()  # rare ones too
        frequent = (token for token, count in self.token_freqs if count >= min_freq)
        self.idx_to_token: list[Any] = list(dict.fromkeys([UNKNOWN, *reserved_tokens, *frequent]))
        self.token_to_idx: dict[Any, int] = {token: i for i, token in enumerate(self.idx_to_token)}

    @property
    def unk(self) -> int:
        """The index of every token that is not in the vocabulary."""
        return 0

    def __len__(self) -> int:
        return len(self.idx_to_token)

    def __contains__(self, token: object) -> bool:
        return token in self.token_to_idx

    def __iter__(self) -> Any:
        return iter(self.idx_to_token)

    @overload
    def __getitem__(self, tokens: list[Any]) -> list[Any]: ...
    @overload
    def __getitem__(self, tokens: Hashable) -> int: ...
    def __getitem__(self, tokens: Any) -> Any:
        """Return a token's index, or a list's indices."""
        return [self[token] for token in tokens] if is_line(tokens) else self.token_to_idx.get(tokens, self.unk)

    def to_tokens(self, indices: Any) -> Any:
        """Return an index's token, or the tokens of a list, array or tensor of indices."""
        indices = indices.tolist() if hasattr(indices, "tolist") else indices
        if isinstance(indices, Iterable) and not isinstance(indices, str):
            return [self.to_tokens(index) for index in indices]
        if not 0 <= indices < len(self):
            raise IndexError(f"index {indices} is outside this vocabulary of {len(self):,} tokens.")
        return self.idx_to_token[indices]

    def __repr__(self) -> str:
        return f"<Vocab of {len(self):,} tokens>"
