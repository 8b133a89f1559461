"""A saved Chinese corrector is an overlay: what the user added, apart from the bundled models that it lies over.

It names characters rather than ids, so it stays valid when they are retrained. docs/model-format.md lists its parts.
"""

from typing import Any

import numpy as np

from zhlm.correction.protocols import DOMAIN
from zhlm.correction.zh.slips import Habits, Slip
from zhlm.io.container import Container, unpack_strings
from zhlm.lm.model import NgramModel
from zhlm.lm.storage import PREFIX
from zhlm.segmentation import model as segmenters

KIND = "corrector"
_OWN = (DOMAIN, "user.", "segmenter", "share")  # how the user's parts of a whole model are named
_USER_MARK = 3  # the weight by which format 1 tells the user's errors from the bundled ones


def of_language_model(model: NgramModel) -> Container:
    """Return the overlay that puts a model of characters or of words in the place of the bundled one."""
    if model.token != "char":
        return Container.build(KIND, {}, {"segmenter": segmenters.load(model).container.data})
    settings, arrays = model.storage.as_part(DOMAIN)
    return Container.build(KIND, settings | {"share": 1.0}, arrays)


def overlay_of(container: Container) -> Container:
    """Return the overlay itself, or the user's part of a whole model, which is what format 1 saved."""
    if PREFIX + "vocabulary" not in container.arrays:
        return container
    with container.reading():
        settings: dict[str, Any] = {name: value for name, value in container.settings.items() if name.startswith(_OWN)}
        arrays: dict[str, Any] = {name: array for name, array in container.arrays.items() if name.startswith(_OWN)}
        if (habits := _logged(container)).slips:
            arrays |= habits.arrays()
        overlay = Container.build(KIND, settings, arrays)
    overlay.name, overlay.trusted = container.name, container.trusted
    return overlay


def _logged(container: Container) -> Habits:
    """Return the user's errors in a file of format 1. Its exposure, of which only the shares count, is everyone's."""
    habits = Habits()
    for table in (container.part(prefix)[1] for prefix in ("learned.", "ocr.")):
        if "errors" in table:
            symbols = [token * (len(token) == 1) for token in unpack_strings(container.arrays[PREFIX + "vocabulary"])]
            rows = np.asarray(table["errors"]).reshape(-1, 4)[np.asarray(table["weights"]) == _USER_MARK]
            exposure = {symbol: n for symbol, n in zip(symbols, table["exposure"], strict=True) if symbol and n}
            habits = habits.joined(Habits([Slip(*(symbols[i] for i in row)) for row in rows], exposure))
    return habits
