"""Teach a Chinese corrector a domain's language and a writer's habits."""

from collections.abc import Iterable

import numpy as np

from zhlm.correction.protocols import DOMAIN
from zhlm.correction.zh import slips
from zhlm.correction.zh.model import Model
from zhlm.io.container import Container
from zhlm.lexicon.scripts import Line
from zhlm.lm import mixing
from zhlm.lm.model import NgramModel
from zhlm.lm.storage import PREFIX
from zhlm.lm.training import train_on_symbols
from zhlm.text.characters import scanner

SHARES = (0.1, 0.6)  # the least and most weight of the domain in p(c)
_HELD_OUT = 8  # one text in this many sets that weight


def _language(lines: Iterable[str], general: NgramModel) -> NgramModel:
    return NgramModel(train_on_symbols(lines, general.storage.index, [0] * general.order))


def _share(lines: list[str], general: NgramModel) -> float:
    """Return the weight under which lines that the domain model has not seen are likeliest."""
    if len(lines) < 2 * _HELD_OUT:
        return sum(SHARES) / 2
    own = _language((line for i, line in enumerate(lines[:50_000]) if i % _HELD_OUT), general)
    held_out = lines[::_HELD_OUT][:500]
    logprobs = [[s.logprob for line in held_out for s in model.token_scores(line)] for model in (own, general)]
    return float(np.clip(mixing.fit_weights(10 ** np.array(logprobs))[0], *SHARES))


def adapt(model: Model, texts: list[str], pairs: list[tuple[str, str]]) -> Container:
    """Return the model's overlay with what the texts and pairs teach."""
    general, overlay = NgramModel(model.known.characters.container, PREFIX), model.overlay
    pairs = [(Line(written).simplified, Line(meant).simplified) for written, meant in pairs]
    settings, arrays = dict(overlay.settings), overlay.arrays | model.habits.joined(slips.learn(pairs)).arrays()
    written = (
        line
        for text in [*(Line(t).simplified for t in texts), *(right for _, right in pairs)]
        for line in text.splitlines()
    )
    if lines := list(filter(None, dict.fromkeys(map(scanner().symbols, written)))):
        domain, share = _language(lines, general), _share(lines, general)
        if model.domain is not None:
            domain, share = NgramModel.mix([domain, NgramModel(overlay, DOMAIN)], [1, 1]), max(share, settings["share"])
        arrays = {name: array for name, array in arrays.items() if not name.startswith(DOMAIN)}
        own_settings, own_arrays = domain.storage.as_part(DOMAIN)
        settings, arrays = settings | own_settings | {"share": share}, arrays | own_arrays
    return Container.build(overlay.kind, settings, arrays)
