"""The bundled English model with a user's overlay over it, opened."""

import numpy as np

from zhlm._core.correct.speller import Speller
from zhlm.correction.en import spelling
from zhlm.correction.en.coinage import Coinage
from zhlm.correction.en.overlay import Overlay, read_slips
from zhlm.correction.en.words import WORD, plain
from zhlm.io.container import Container, bundled
from zhlm.io.once import once
from zhlm.lm.marks import MARKS
from zhlm.lm.model import NgramModel
from zhlm.lm.storage import PREFIX


class Model:
    """Immutable. Words are numbered as in the bundled language model, and the user's own come after those."""

    def __init__(self, base: Container, overlay: Overlay) -> None:
        self.overlay, self.overlay_container = overlay, overlay.container()
        general = NgramModel(base, PREFIX)
        own, domain = general.storage, (overlay.domain or general).storage
        self.numbers = dict(own.index)
        known = {mark: i for i, mark in enumerate(MARKS)}
        if overlay.domain:  # of the tokens that differ only in case, the one in lower case stands for all
            tokens = sorted(filter(WORD.fullmatch, domain.tokens))
            known |= {plain(token): domain.index[token] for token in tokens}
        for word in known:
            self.numbers.setdefault(word, len(self.numbers))
        self.words = list(self.numbers)
        self.size = domain.store.size if overlay.share == 1 else len(self.words)  # of the lexicon
        self.reach = max(1 if overlay.share == 1 else general.order, domain.store.order if overlay.domain else 1) - 1
        ids = np.zeros((len(self.words), 2), np.int32)
        ids[: own.store.size, 0] = range(own.store.size)
        ids[[self.numbers[word] for word in known], 1] = list(known.values())
        with base.reading():
            self.threshold, self.margin = float(base.settings["threshold"]), float(base.settings["margin"])
            self.coinage = Coinage(base, general, own.index.__contains__)
            rates = spelling.rates(overlay.over(read_slips(base)))
        self.speller = Speller(self.words, rates, ids, own.store, domain.store, overlay.share)


@once
def _default() -> Model:
    return Model(bundled("english"), Overlay.read(bundled("english")))


def open_model(container: Container) -> Model:
    """Return the bundled model under the user's part of the container. Without one it is opened once in a process."""
    overlay = Overlay.read(container)
    return Model(bundled("english"), overlay) if overlay.domain or overlay.slips else _default()
