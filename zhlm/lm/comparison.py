"""Compare orders and smoothings on held-out text."""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple

from zhlm.io.checks import check_many
from zhlm.io.table import format_table
from zhlm.lm.model import NgramModel
from zhlm.pickling import by_attributes, by_fields


@by_fields
class Row(NamedTuple):
    """One model's result."""

    order: int
    smoothing: str
    k: float | None
    perplexity: float
    unknown_rate: float


@by_attributes
class Comparison(list[Row]):
    """Rows that print as a table."""

    def __str__(self) -> str:
        cells = [
            [r.smoothing, r.order, "" if r.k is None else f"{r.k:g}", f"{r.perplexity:.2f}", f"{r.unknown_rate:.2%}"]
            for r in self
        ]
        return format_table(["smoothing", "order", "k", "perplexity", "unknown"], cells)


def compare_models(
    train: Iterable[Iterable[str]],
    held_out: Iterable[Iterable[str]],
    *,
    orders: Sequence[int] = (1, 2, 3),
    smoothings: Sequence[str] = ("mle", "add-k", "kneser-ney"),
    ks: Sequence[float] = (1.0, 0.1, 0.01),
    token: str | None = None,
) -> Comparison:
    """Train a model for each order, smoothing and (with add-k) k, and measure it on the held-out sentences.

    Both texts are read once for each model; one that can be read only once is kept in memory.
    """
    for name, items in {"train": train, "held_out": held_out, "smoothings": smoothings}.items():
        check_many(items, name)
    train, held_out = (list(text) if iter(text) is text else text for text in (train, held_out))
    rows = Comparison()
    for smoothing, order in product(smoothings, orders):
        for k in ks if smoothing == "add-k" else [None]:
            model = NgramModel.train(train, order, smoothing, 1.0 if k is None else k, token=token)
            rows.append(Row(order, smoothing, k, *model.storage.evaluate(held_out)))
    return rows
