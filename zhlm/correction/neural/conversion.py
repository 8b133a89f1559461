"""Convert a BERT's checkpoint to the one file that `runtime.py` runs: its graph, its weights and its vocabulary."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from zhlm.correction.neural import bert
from zhlm.correction.neural.checkpoints import Checkpoint
from zhlm.correction.neural.graph import Graph
from zhlm.correction.neural.tables import ABSENT

_WEIGHT_MAX = 63  # 7 bits, since on x86 without VNNI the sum of two products must fit in 16
_MATRICES = {
    "query": "attention.self.query",
    "key": "attention.self.key",
    "value": "attention.self.value",
    "merge": "attention.output.dense",
    "widen": "intermediate.dense",
    "narrow": "output.dense",
}
_NORMS = {"merge": "attention.output.LayerNorm", "narrow": "output.LayerNorm"}


def converted(checkpoint: Checkpoint, columns: Sequence[str], *, quantised: bool = True) -> bytes:
    """Return the file for a model that predicts only the tokens in `columns`."""
    config, vocabulary, _ = checkpoint
    weights = {}
    for name, array, is_matrix in _renamed(checkpoint, np.array([vocabulary.ids.get(c, -1) for c in columns])):
        if is_matrix and quantised:
            steps = np.maximum(abs(array).max(1), 1e-12) / np.float32(_WEIGHT_MAX)
            array, weights[f"{name}.steps"] = np.rint(array / steps[:, None]).astype(np.int8), steps
        weights[name] = array.T if is_matrix else array
    if quantised:
        weights["tokens"] = weights["tokens"].astype(np.float16)
    outputs = bert.forward(graph := Graph(), config, quantised=quantised)
    return graph.model(outputs, weights, {"vocabulary": json.dumps(vocabulary), "width": str(config["hidden_size"])})


def _renamed(checkpoint: Checkpoint, columns: Any) -> Iterator[tuple[str, Any, bool]]:
    """Yield each weight after its name in the graph, and whether it is a matrix to multiply by, as [out, in]."""
    tensors = checkpoint.tensors
    tokens = tensors["bert.embeddings.word_embeddings.weight"]
    yield "tokens", tokens, False
    first_segment = tensors["bert.embeddings.token_type_embeddings.weight"][0]
    yield "positions", tensors["bert.embeddings.position_embeddings.weight"] + first_segment, False
    yield from _norm(tensors, "embed", "bert.embeddings.LayerNorm")
    for n in range(checkpoint.config["num_hidden_layers"]):
        layer = f"bert.encoder.layer.{n}"
        yield from ((f"{n}.{ours}", tensors[f"{layer}.{theirs}.weight"], True) for ours, theirs in _MATRICES.items())
        biases = {ours: tensors[f"{layer}.{theirs}.bias"] for ours, theirs in _MATRICES.items()}
        yield f"{n}.biases", np.concatenate([biases.pop(name) for name in ("query", "key", "value")]), False
        yield from ((f"{n}.{name}.bias", bias, False) for name, bias in biases.items())
        for ours, theirs in _NORMS.items():
            yield from _norm(tensors, f"{n}.{ours}", f"{layer}.{theirs}")
    yield "head", tensors["cls.predictions.transform.dense.weight"], True
    yield "head.bias", tensors["cls.predictions.transform.dense.bias"], False
    yield from _norm(tensors, "head", "cls.predictions.transform.LayerNorm")
    decoder = tensors.get("cls.predictions.decoder.weight", tokens)[columns]  # saved once if the two are tied
    bias = tensors.get("cls.predictions.decoder.bias")
    bias = tensors["cls.predictions.bias"] if bias is None else bias
    yield "decode", decoder - decoder.mean(0), True  # softmax ignores what all share, and the rest rounds more finely
    yield "decode.bias", np.where(columns < 0, np.float32(ABSENT), bias[columns]), False


def _norm(tensors: Mapping[str, Any], ours: str, theirs: str) -> Iterator[tuple[str, Any, bool]]:
    yield f"{ours}.scale", tensors[f"{theirs}.weight"], False
    yield f"{ours}.shift", tensors[f"{theirs}.bias"], False
