"""BERT's forward pass, as a graph for ONNX Runtime. `conversion.py` names the weights, and `runtime.py` runs it.

Rows are packed end to end. None is padded, each attends by itself, and each token is quantised by its own scale,
so a row's result does not depend on its batch.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from zhlm.correction.neural.graph import FLOAT, INTEGER, Graph, Value
from zhlm.correction.neural.tables import tapped

_INPUT_MAX, _INPUT_ZERO = 127, 128
_GELU_DEPTH = 0.17  # GELU never falls further below zero


def forward(g: Graph, config: Mapping[str, Any], *, quantised: bool) -> list[Value]:
    """Write the pass into the graph. Return the wanted tokens' table of log p, all states, then keys and values.

    ids, places: each token, and its place in its row.
    wanted: the tokens that the table has a row for.
    own: for each row, its tokens.
    kept: for each row, the tokens that it also attends to in the keys and values kept from an earlier pass.
    sight: for each row, what is added to the scores of its own tokens for those kept and then for its own.
    """
    ids, places, wanted = (g.input(name, INTEGER) for name in ("ids", "places", "wanted"))
    rows = [(g.input(name, t, many=True), t) for name, t in (("own", INTEGER), ("kept", INTEGER), ("sight", FLOAT))]
    products, layers, remembered = _quantised if quantised else _exact, config["num_hidden_layers"], []

    def linear(x: Value, name: str, depth: float | None = None) -> Value:
        return g.Add(*products(g, x, name, depth=depth), f"{name}.bias")

    def activated(x: Value, name: str) -> Value:
        return g.BiasGelu(*products(g, x, name), f"{name}.bias")

    def norm(x: Value, name: str) -> Value:
        return g.LayerNormalization(x, f"{name}.scale", f"{name}.shift", epsilon=config.get("layer_norm_eps", 1e-12))

    x = norm(g.Add(g.Cast(g.Gather("tokens", ids), to=FLOAT), g.Gather("positions", places)), "embed")
    states = []
    for n in range(layers):
        states += [x] * tapped(layers).count(n)
        queries, keys, values = products(g, x, f"{n}.query", f"{n}.key", f"{n}.value")
        remembered += [keys, values]
        earlier = g.input(f"{n}.keys", FLOAT), g.input(f"{n}.values", FLOAT)
        attended = _attention(g, rows, (queries, keys, values), earlier, f"{n}.biases", config["num_attention_heads"])
        if n == layers - 1:
            x, attended = g.Gather(x, wanted), g.Gather(attended, wanted)
        x = norm(g.Add(linear(attended, f"{n}.merge"), x), f"{n}.merge")
        x = norm(g.Add(linear(activated(x, f"{n}.widen"), f"{n}.narrow", _GELU_DEPTH), x), f"{n}.narrow")
    table = g.LogSoftmax(linear(norm(activated(x, "head"), "head"), "decode"))
    return [table, g.Concat(*states, axis=1), *remembered]


def _attention(
    g: Graph,
    rows: list[tuple[Value, int]],
    new: tuple[Value, ...],
    earlier: tuple[Value, ...],
    biases: Value,
    heads: int,
) -> Value:
    """Return softmax(Q Kᵀ / √d + sight) V for each row. `new` is Q, K and V; `earlier` is K and V."""

    def of_row(g: Graph, own: Value, kept: Value, sight: Value) -> Value:
        queries, keys, values = (g.Gather(x, own) for x in new)
        keys, values = (g.Concat(g.Gather(x, kept), y, axis=1) for x, y in zip(earlier, (keys, values), strict=True))
        return g.MultiHeadAttention(queries, keys, values, biases, "", sight, num_heads=heads)

    return g.Squeeze(g.map(of_row, *rows), np.array([0], np.int64))


def _exact(g: Graph, x: Value, *matrices: str, depth: float | None = None) -> list[Value]:
    """Return x W for each matrix W."""
    return [g.MatMul(x, matrix) for matrix in matrices]


def _quantised(g: Graph, x: Value, *matrices: str, depth: float | None = None) -> list[Value]:
    """Return x W for each matrix W, in 8-bit integers with a step for each row of x. No x is under -depth."""
    lowest = g.Neg(g.ReduceMin(x, axes=[1])) if depth is None else np.float32(depth)
    step = g.Div(g.Max(g.ReduceMax(x, axes=[1]), lowest, np.float32(1e-12)), np.float32(_INPUT_MAX))
    steps, zero = g.Reshape(step, np.array([-1], np.int64)), np.uint8(_INPUT_ZERO)
    whole = g.QuantizeLinear(x, steps, g.Expand(zero, g.Shape(steps)), axis=0)
    return [g.MatMulIntegerToFloat(whole, matrix, step, f"{matrix}.steps", zero) for matrix in matrices]
