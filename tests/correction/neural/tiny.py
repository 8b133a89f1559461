"""A small random BERT, saved as transformers saves one, and its forward pass in plain numpy."""

import json
import math

import numpy as np

CHARACTERS = "学习蓝篮球比赛很好看"
TOKENS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *CHARACTERS]
WIDTH, WIDE, HEADS, DEPTH = 32, 64, 2, 2
MASK = TOKENS.index("[MASK]")


def save(folder, seed=0):
    """Write the model, and return its tensors."""
    from safetensors.numpy import save_file

    sizes = {"word": len(TOKENS), "position": 128, "token_type": 2}
    shapes = {f"bert.embeddings.{name}_embeddings.weight": (size, WIDTH) for name, size in sizes.items()}
    shapes["cls.predictions.bias"] = (len(TOKENS),)
    dense = {"cls.predictions.transform.dense": (WIDTH, WIDTH)}
    norms = ["bert.embeddings", "cls.predictions.transform"]
    for layer in (f"bert.encoder.layer.{n}" for n in range(DEPTH)):
        square = "self.query", "self.key", "self.value", "output.dense"
        dense |= {f"{layer}.attention.{name}": (WIDTH, WIDTH) for name in square}
        dense |= {f"{layer}.intermediate.dense": (WIDE, WIDTH), f"{layer}.output.dense": (WIDTH, WIDE)}
        norms += f"{layer}.attention.output", f"{layer}.output"
    for name, shape in (dense | {f"{name}.LayerNorm": (WIDTH,) for name in norms}).items():
        shapes |= {f"{name}.weight": shape, f"{name}.bias": shape[:1]}
    chance = np.random.default_rng(seed)
    tensors = {n: chance.normal("Norm.weight" in n, 0.2, shape).astype(np.float32) for n, shape in shapes.items()}
    config = {"model_type": "bert", "vocab_size": len(TOKENS), "hidden_size": WIDTH, "intermediate_size": WIDE}
    config |= {"num_attention_heads": HEADS, "num_hidden_layers": DEPTH, "max_position_embeddings": 128}
    folder.mkdir(exist_ok=True)
    save_file(tensors, folder / "model.safetensors", {"format": "pt"})
    (folder / "config.json").write_text(json.dumps(config))
    (folder / "vocab.txt").write_text("\n".join(TOKENS) + "\n", "utf-8")
    return tensors


def table(tensors, row, patch=None):
    """Return log p of each of the CHARACTERS at each place."""
    return forward(tensors, row, patch)[0]


def forward(tensors, row, patch=None):
    """Return that table, and the states that each layer is given. A patch reaches only the tokens beside it."""

    def linear(x, name):
        return x @ tensors[f"{name}.weight"].T + tensors[f"{name}.bias"]

    def norm(x, name):
        x = (x - x.mean(-1, keepdims=True)) / x.std(-1, keepdims=True)
        return x * tensors[f"{name}.LayerNorm.weight"] + tensors[f"{name}.LayerNorm.bias"]

    def gelu(x):
        return x * (1 + np.vectorize(math.erf)(x / math.sqrt(2))) / 2

    def log_softmax(x):
        return x - np.log(np.exp(x).sum(-1, keepdims=True))

    words, places, kinds = (
        tensors[f"bert.embeddings.{n}_embeddings.weight"] for n in ("word", "position", "token_type")
    )
    ids, states = np.array([row, patch._replace(row=0).applied([row]) if patch else row]), []
    far = [i for i in range(len(row)) if patch and i not in patch.window]
    x = norm(words[ids] + places[: len(row)] + kinds[0], "bert.embeddings")
    for layer in (f"bert.encoder.layer.{n}" for n in range(DEPTH)):
        x[1, far] = x[0, far]
        states.append(x[1])
        q, k, v = (
            linear(x, f"{layer}.attention.self.{name}").reshape(2, len(row), HEADS, -1).swapaxes(1, 2)
            for name in ("query", "key", "value")
        )
        attended = (np.exp(log_softmax(q @ k.swapaxes(2, 3) / math.sqrt(WIDTH / HEADS))) @ v).swapaxes(1, 2)
        x = norm(x + linear(attended.reshape(x.shape), f"{layer}.attention.output.dense"), f"{layer}.attention.output")
        x = norm(x + linear(gelu(linear(x, f"{layer}.intermediate.dense")), f"{layer}.output.dense"), f"{layer}.output")
    x = norm(gelu(linear(x[1], "cls.predictions.transform.dense")), "cls.predictions.transform")
    return log_softmax((x @ words.T + tensors["cls.predictions.bias"])[:, -len(CHARACTERS) :]), states
