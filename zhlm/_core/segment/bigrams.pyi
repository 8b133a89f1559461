from zhlm._core.lm.store import Store

class Bigrams:
    """Gives the store's log10 p(word | word before), sooner than it does if the model is large and quantised."""

    def __init__(self, store: Store) -> None: ...
    def __call__(self, previous: int, token: int) -> float: ...
