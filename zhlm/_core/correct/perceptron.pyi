from collections.abc import Mapping
from typing import Any

class Perceptron:
    """Gives log odds, which are added to the large forest's."""

    width: int

    def __init__(self, columns: Any, arrays: Mapping[str, Any]) -> None:
        """It reads those columns of a row. arrays["inputs"] has the bounds, the mean and the scale of each."""

    def __call__(self, features: Any) -> float:
        """Return the score of these 32-bit floats."""
