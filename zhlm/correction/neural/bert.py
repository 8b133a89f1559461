"""BERT's forward pass over rows packed end to end, in 8-bit integers where the processor allows.

No row is padded, and each token is quantised by its own scale, so a row's result does not depend on its batch.
"""

from collections.abc import Callable, Sequence
from itertools import accumulate, chain, groupby
from typing import Any, TypeAlias

import torch
from torch.nn import functional

Tensor: TypeAlias = Any
Spot: TypeAlias = tuple[int, int]  # the number of a row, and a place in it

REACH = 1  # tokens on each side of a mask that are computed again; the others keep the states of the first pass
_WEIGHT_MAX = 63  # 7 bits, since without VNNI the sum of two products must fit in 16
_INPUT_MAX, _INPUT_ZERO = 127, 128


def linear(weight: Tensor, bias: Tensor) -> Callable[[Tensor], Tensor]:
    """Return x -> x weightᵀ + bias, quantised on x86 processors."""
    if weight.device.type != "cpu" or not torch.backends.cpu.get_cpu_capability().startswith("AVX"):
        return lambda x: functional.linear(x, weight, bias)
    steps = weight.abs().amax(1).clamp_min(1e-12) / _WEIGHT_MAX
    rounded = (weight / steps[:, None]).round_()
    packed = torch.ops.onednn.qlinear_prepack(rounded.to(torch.int8), None)
    offset = -_INPUT_ZERO * rounded.sum(1) * steps  # takes the input's zero point out of the product
    zeros, middle, bias = torch.zeros(len(steps), dtype=torch.long), torch.tensor(_INPUT_ZERO + 0.5), bias.clone()

    def multiply(x: Tensor) -> Tensor:
        step = torch.maximum(x.amax(1, keepdim=True), -x.amin(1, keepdim=True)).clamp_min_(1e-12) / _INPUT_MAX
        whole = torch.addcmul(middle, x, 1 / step).to(torch.int32).to(torch.uint8)
        product = torch.ops.onednn.qlinear_pointwise(
            whole, 1.0, 0, packed, steps, zeros, offset, 1.0, 0, torch.float32, "none", [], ""
        )
        return torch.addcmul(bias, product, step, out=product)

    return multiply


def _joined(*modules: Any) -> Callable[[Tensor], Tensor]:
    return linear(torch.cat([m.weight for m in modules]), torch.cat([m.bias for m in modules]))


class _Layer:
    def __init__(self, layer: Any) -> None:
        attention = layer.attention.self
        self.project = _joined(attention.query, attention.key, attention.value)
        self._merge, self._first_norm = _joined(layer.attention.output.dense), layer.attention.output.LayerNorm
        self._widen, self._activate = _joined(layer.intermediate.dense), layer.intermediate.intermediate_act_fn
        self._narrow, self._second_norm = _joined(layer.output.dense), layer.output.LayerNorm

    def finish(self, x: Tensor, attended: Tensor) -> Tensor:
        x = self._first_norm(self._merge(attended).add_(x))
        return self._second_norm(self._narrow(self._activate(self._widen(x))).add_(x))


class Bert:
    """A BertForMaskedLM that predicts only the tokens in `columns`."""

    def __init__(self, model: Any, columns: Sequence[int], mask: int) -> None:
        head = model.cls.predictions
        self._device, self._mask, self._heads = model.device, mask, model.config.num_attention_heads
        self._embeddings, self._layers = model.bert.embeddings, list(map(_Layer, model.bert.encoder.layer))
        self._dense, self._activate = _joined(head.transform.dense), head.transform.transform_act_fn
        self._norm = head.transform.LayerNorm
        weight = head.decoder.weight[list(columns)]
        self._decode = linear(weight - weight.mean(0), head.decoder.bias[list(columns)])

    @staticmethod
    def runs(model: Any) -> bool:
        """Return whether the model is one that this class computes."""
        config = model.config
        absolute = getattr(config, "position_embedding_type", "absolute") == "absolute"
        return config.model_type == "bert" and absolute and not config.is_decoder

    def read(
        self, rows: Sequence[Sequence[int]], spots: Sequence[Spot]
    ) -> tuple[Tensor, Callable[[Sequence[Spot]], Tensor]]:
        """Return the logits at the spots, and a function that gives them at spots in order, each masked alone."""
        sizes = list(map(len, rows))
        starts = list(accumulate(sizes, initial=0))
        memory = []

        def attend(_: int, projected: Tensor) -> list[Tensor]:
            memory.append(projected[1:].split(sizes, 3))
            return [functional.scaled_dot_product_attention(*row) for row in projected.split(sizes, 3)]

        places = [place for size in sizes for place in range(size)]
        logits = self._run(list(chain(*rows)), places, [starts[row] + place for row, place in spots], attend)
        return logits, lambda spots: self._masked(rows, memory, spots)

    def _masked(self, rows: Sequence[Sequence[int]], memory: list[list[Tensor]], spots: Sequence[Spot]) -> Tensor:
        """Compute a window around each mask. It sees itself, and the rest of its row as the first pass left it."""
        ids, places, wanted, sights = list[int](), list[int](), [], {}
        for row, own in groupby(spots, key=lambda spot: spot[0]):
            start, centres = len(ids), []
            for _, place in own:
                window = range(max(place - REACH, 0), min(place + REACH + 1, len(rows[row])))
                wanted.append(len(ids) + place - window.start)
                ids += (self._mask if i == place else rows[row][i] for i in window)
                places += window
                centres += [place] * len(window)
            centre, kept = (torch.tensor(a, device=self._device) for a in (centres, range(len(rows[row]))))
            sight = torch.cat([(kept - centre[:, None]).abs() > REACH, centre == centre[:, None]], 1)
            sights[row] = slice(start, len(ids)), sight

        def attend(layer: int, projected: Tensor) -> list[Tensor]:
            attended = []
            for row, (own, sight) in sights.items():
                keys, values = torch.cat([memory[layer][row], projected[1:, :, :, own]], 3)
                attended.append(functional.scaled_dot_product_attention(projected[0, :, :, own], keys, values, sight))
            return attended

        return self._run(ids, places, wanted, attend)

    def _run(
        self, ids: list[int], places: list[int], wanted: list[int], attend: Callable[[int, Tensor], list[Tensor]]
    ) -> Tensor:
        """Return the wanted tokens' logits. `attend` takes [query, key or value][1][head][token][dimension]."""
        tokens, positions = torch.tensor([[ids], [places]], device=self._device)
        x = self._embeddings(tokens, token_type_ids=torch.zeros_like(tokens), position_ids=positions)[0]
        for number, layer in enumerate(self._layers):
            projected = layer.project(x).view(1, len(x), 3, self._heads, -1).permute(2, 0, 3, 1, 4)
            attended = torch.cat([row[0].transpose(0, 1) for row in attend(number, projected)]).flatten(1)
            x = layer.finish(x[wanted], attended[wanted]) if layer is self._layers[-1] else layer.finish(x, attended)
        return self._decode(self._norm(self._activate(self._dense(x))))
