from enum import IntEnum

from zhlm._core.keyphrases.phrases import Document

WEIGHTS: int

class Feature(IntEnum):
    """The features that are numbers. The others are hashed to the weights from NUMBERS on."""

    FREQUENCY = ...
    RARITY = ...
    CENTRALITY = ...
    NUMBERS = ...

def best(doc: Document, weights: object, n: int) -> list[tuple[str, float]]:
    """Return the n best keywords with their weights, best first, less those that better ones cover."""

def features(doc: Document) -> list[tuple[str, list[tuple[int, float]]]]:
    """Return each candidate with its features, as (index of the weight, value)."""
