from zhlm._core.tagging.pos import PosModel

def learn(
    model: PosModel, words: list[str], wanted: object, hidden: object, weights: object, squares: object, rate: float
) -> None:
    """Take a step for each word towards its wanted tag, which may be NO_TAG. A hidden word counts as unknown.

    `weights` and `squares`, the sums of their squared gradients, are 32-bit floats and change in place.
    """
