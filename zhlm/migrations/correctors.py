"""Format 1 saved a corrector as a copy of the whole bundled model. Format 2 saves an overlay: what the user added."""

from array import array
from collections import Counter
from collections.abc import Mapping
from typing import Any

import numpy as np

from zhlm.io.container import Container, pack_strings, unpack_strings

_VOCABULARY = "lm.vocabulary"  # of the bundled language model, which no overlay has
_OWN = ("domain.", "user.", "segmenter", "share")  # how the names of what the user added start
_USER_MARK = 3  # the weight by which format 1 tells the user's errors from the bundled ones


def upgraded(container: Container) -> Container:
    """Return the overlay in a whole corrector that a user saved. Any other container is returned as it is."""
    if container.is_bundled or _VOCABULARY not in container.arrays:
        return container
    settings, arrays = _own(container.settings), _own(container.arrays)
    with container.reading():
        if container.kind == "English corrector":  # the user's counts cannot be told from the bundled ones
            settings["slips.inclusive"] = True
            arrays |= {name: container.arrays[name] for name in ("slips", "slips.count")}
        else:
            arrays |= _habits(container)
        overlay = Container.build(container.kind, settings, arrays)
    overlay.name, overlay.trusted = container.name, container.trusted
    return overlay


def _own(items: Mapping[str, Any]) -> dict[str, Any]:
    return {name: item for name, item in items.items() if name.startswith(_OWN)}


def _habits(container: Container) -> dict[str, Any]:
    """Return the arrays of the user's errors. The counts of what was meant are everyone's, but only shares matter."""
    symbols = [token * (len(token) == 1) for token in unpack_strings(container.arrays[_VOCABULARY])]
    slips, meant = list[list[str]](), Counter[str]()
    for table in (container.part(prefix)[1] for prefix in ("learned.", "ocr.")):
        if "errors" in table:
            rows = np.asarray(table["errors"]).reshape(-1, 4)[np.asarray(table["weights"]) == _USER_MARK]
            slips += ([symbols[i] for i in row] for row in rows)
            meant += Counter({symbol: n for symbol, n in zip(symbols, table["exposure"], strict=True) if symbol})
    if not slips:
        return {}
    return {
        "slips": pack_strings(field for slip in sorted(slips) for field in slip),
        "meant": pack_strings(sorted(meant)),
        "meant.count": array("f", [meant[symbol] for symbol in sorted(meant)]),
    }
