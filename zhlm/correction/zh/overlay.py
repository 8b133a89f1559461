"""A saved Chinese corrector is an overlay: what the user added, apart from the bundled models that it lies over.

It names characters rather than ids, so it stays valid when they are retrained. docs/model-format.md lists its arrays.
"""

from zhlm.correction.protocols import DOMAIN
from zhlm.io.container import Container
from zhlm.lm.model import NgramModel
from zhlm.segmentation import model as segmenters

KIND = "corrector"


def of_language_model(model: NgramModel) -> Container:
    """Return the overlay that puts a model of characters or of words in the place of the bundled one."""
    if model.token != "char":
        return Container.build(KIND, {}, {"segmenter": segmenters.load(model).container.data})
    settings, arrays = model.storage.as_part(DOMAIN)
    return Container.build(KIND, settings | {"share": 1.0}, arrays)
