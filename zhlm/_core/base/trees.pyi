from typing import Any

class Forest:
    """A sum of trees, whose number is a multiple of 8."""

    width: int

    def __init__(self, roots: Any, feature: Any, value: Any, child: Any, depth: int) -> None:
        """Node i leads to child[i] if its feature is at most value[i], else to child[i] + 1. A leaf's child is -1."""

    def __call__(self, features: Any) -> float:
        """Return the sum of the values of the leaves that these 32-bit floats reach."""
