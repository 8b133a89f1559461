"""Teach a Chinese corrector a domain's language and a writer's habits."""

from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import Any

import numpy as np

from zhlm.correction.protocols import DOMAIN
from zhlm.correction.zh.confusions import USER_WEIGHT
from zhlm.correction.zh.model import Model
from zhlm.io.container import Container, prefixed
from zhlm.lm import mixing
from zhlm.lm.marks import BOS_ID, UNK_ID
from zhlm.lm.model import NgramModel, parts_of
from zhlm.lm.training import train_on_symbols
from zhlm.text.characters import scanner

SHARES = (0.1, 0.6)  # the least and most weight of the domain in p(c)
_HELD_OUT = 8  # one text in this many sets that weight


def substitutions(wrong: str, right: str) -> Iterator[tuple[int, int]]:
    """Yield the offsets, in each string, of the characters that were written for another."""
    blocks: Sequence[tuple[str, int, int, int, int]] = [("replace", 0, len(wrong), 0, len(right))]
    if len(wrong) != len(right) or sum(a != b for a, b in zip(wrong, right, strict=True)) > max(2, len(wrong) // 8):
        blocks = SequenceMatcher(None, wrong, right, autojunk=len(wrong) > 2000).get_opcodes()
    for _, a, a_end, b, b_end in blocks:
        if a_end - a == b_end - b:
            yield from ((a + k, b + k) for k in range(a_end - a) if wrong[a + k] != right[b + k])


def count_errors(pairs: Iterable[tuple[str, str]], index: dict[str, int], syllables: Any) -> tuple[Any, Any]:
    """Return a row of ids (left, wrong, right, following) for each substitution, and how often each id was meant."""
    rows, exposure = [], np.zeros(len(syllables), np.float32)
    for pair in pairs:
        wrong, right = map(scanner().symbols, pair)
        written, meant = ([index.get(symbol, UNK_ID) for symbol in text] for text in (wrong, right))
        np.add.at(exposure, meant, 1)
        padded = [BOS_ID, *written, UNK_ID]
        for i, j in substitutions(wrong, right):
            if syllables[written[i], 0] and syllables[meant[j], 0]:
                rows.append((padded[i], written[i], meant[j], padded[i + 2]))
    return np.array(rows, np.uint16).reshape(-1, 4), exposure


def _language(lines: Iterable[str], general: NgramModel) -> NgramModel:
    return NgramModel(train_on_symbols(lines, parts_of(general).index, [0] * general.order))


def _share(lines: list[str], general: NgramModel) -> float:
    """Return the weight under which lines that the domain model has not seen are likeliest."""
    if len(lines) < 2 * _HELD_OUT:
        return sum(SHARES) / 2
    own = _language((line for i, line in enumerate(lines[:50_000]) if i % _HELD_OUT), general)
    held_out = lines[::_HELD_OUT][:500]
    logprobs = [[s.logprob for line in held_out for s in model.token_scores(line)] for model in (own, general)]
    return float(np.clip(mixing.fit_weights(10 ** np.array(logprobs))[0], *SHARES))


def adapt(model: Model, texts: list[str], pairs: list[tuple[str, str]]) -> Container:
    """Return the model's container with what the texts and pairs teach."""
    general, (_, table) = model.characters, model.container.part(f"{model.table}.")
    errors, exposure = count_errors(pairs, parts_of(general).index, model.syllables)
    habits = {
        "errors": np.append(table["errors"], errors),
        "weights": np.append(table["weights"], np.full(len(errors), USER_WEIGHT, np.uint8)),
        "exposure": table["exposure"] + exposure,
    }
    settings, arrays = model.container.settings, model.container.arrays | prefixed(f"{model.table}.", habits)
    written = (line for text in [*texts, *(right for _, right in pairs)] for line in text.splitlines())
    if lines := list(filter(None, dict.fromkeys(map(scanner().symbols, written)))):
        domain, share = _language(lines, general), _share(lines, general)
        if model.domain is not None:
            domain, share = NgramModel.mix([domain, model.domain], [1, 1]), max(share, settings["share"])
        arrays = {name: array for name, array in arrays.items() if not name.startswith(DOMAIN)}
        own_settings, own_arrays = parts_of(domain).as_part(DOMAIN)
        settings, arrays = settings | own_settings | {"share": share}, arrays | own_arrays
    return Container.build(model.container.kind, settings, arrays)
