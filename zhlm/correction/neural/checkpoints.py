"""Read a model's folder as data, with no library that could run its code."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from zhlm.correction.neural.pieces import Vocabulary

CONFIG, WEIGHTS, TOKENS, TOKENIZER = "config.json", "model.safetensors", "vocab.txt", "tokenizer.json"
_MARKS = "[CLS]", "[SEP]", "[UNK]", "[MASK]"
_PLAIN = {"model_type": "bert", "hidden_act": "gelu", "position_embedding_type": "absolute", "is_decoder": False}


class Checkpoint(NamedTuple):
    """A BERT, with its tensors in float32 under the names that transformers gives them."""

    config: Mapping[str, Any]
    vocabulary: Vocabulary
    tensors: Mapping[str, Any]


def is_bert(config: Mapping[str, Any]) -> bool:
    """Return whether `bert.py` computes the model."""
    return "model_type" in config and all(config.get(key, value) == value for key, value in _PLAIN.items())


def is_readable(folder: Path) -> bool:
    """Return whether `read` takes the folder. transformers reads the rest."""
    has_tokens = (folder / TOKENS).is_file() or (folder / TOKENIZER).is_file()
    return is_bert(json.loads((folder / CONFIG).read_bytes())) and (folder / WEIGHTS).is_file() and has_tokens


def read(folder: Path) -> Checkpoint:
    """Return the BERT in the folder."""
    from safetensors import SafetensorError
    from safetensors.numpy import load_file

    if (folder / TOKENS).is_file():
        tokens = (folder / TOKENS).read_text("utf-8-sig").rstrip("\n").split("\n")  # U+2028 is a token
        ids = {token: i for i, token in enumerate(tokens)}
    else:
        ids = dict(json.loads((folder / TOKENIZER).read_bytes())["model"]["vocab"])
    try:
        saved = load_file(folder / WEIGHTS)
    except SafetensorError as error:
        raise ValueError(f"{folder / WEIGHTS} is damaged ({error}): delete it, and fetch it again.") from None
    tensors = {
        name.replace(".gamma", ".weight").replace(".beta", ".bias"): array.astype(np.float32, copy=False)
        for name, array in saved.items()
    }
    vocabulary = Vocabulary.checked(ids, *map(ids.get, _MARKS))
    return Checkpoint(json.loads((folder / CONFIG).read_bytes()), vocabulary, tensors)
