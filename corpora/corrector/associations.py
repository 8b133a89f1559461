"""Build dicts/associations.zhlm: the corrector's word vectors and collocations."""

from collections.abc import Mapping
from itertools import chain
from pathlib import Path

from corpora.corrector import build as corrector
from corpora.corrector import collocations, vectors
from zhlm.correction.zh.model import ASSOCIATIONS
from zhlm.correction.zh.overlay import KIND
from zhlm.io.container import Container, bundled, unpack_strings


def counted_in(associations: Container, groups: Mapping[str, list[str]]) -> Container:
    """Return the file with the collocations of this text."""
    return associations.changed({}, collocations.arrays(groups, unpack_strings(associations.arrays["words"])))


def build(data: Path) -> Container:
    """Return the model. The vectors never see the held-out text, so the ranker can be fitted with them as they are."""
    begun = corrector.start(data, bundled(KIND))
    known = Container.build(ASSOCIATIONS, {}, vectors.arrays(chain(*begun.groups.values())))
    return counted_in(known, corrector.all_text(begun))
