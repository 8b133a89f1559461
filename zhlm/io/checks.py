"""The limits, and the argument checks that public functions share."""

from collections.abc import Collection

MAX_TEXT = 50_000_000  # characters in one text or line
MAX_WORD = 1_000  # characters in a user word
MAX_ORDER = 32  # the same number bounds the arrays in _core/store.pxd
MAX_SPAN = 40  # characters that `suggest` replaces
MAX_NBEST = 10_000
MAX_EXPLAINED = 100_000  # characters for nbest and explain, which hold the whole lattice as Python objects


def check_text(text: object, name: str = "text") -> None:
    """Raise unless `text` is a str within the length limit."""
    if not isinstance(text, str):
        if isinstance(text, bytes | bytearray):
            hint = " Decode it first, as in data.decode('utf-8')."
        elif text is None or isinstance(text, float):
            hint = " Pass '' for a missing value."
        else:
            hint = ""
        raise TypeError(f"{name} must be a str, not {type(text).__name__}.{hint}")
    if len(text) > MAX_TEXT:
        raise ValueError(f"{name} has {len(text):,} characters; the limit is {MAX_TEXT:,}. Pass it in parts.")


def check_word(word: object) -> None:
    """Raise unless `word` can be a user word."""
    if not isinstance(word, str):
        raise TypeError(f"a word must be a str, not {type(word).__name__}.")
    if len(word) > MAX_WORD:
        raise ValueError(f"the word {word[:20]!r}... has {len(word):,} characters; the limit is {MAX_WORD:,}.")
    if len(word.strip().splitlines()) != 1:
        raise ValueError(f"a word must be one line and not blank: {word!r}.")


def check_many(items: object, name: str) -> None:
    """Raise if one string, or nothing, stands where a collection belongs."""
    if items is None or isinstance(items, str | bytes | bytearray):
        raise TypeError(f"{name} must be a list or another iterable, not {type(items).__name__}.")


def check_choice(value: object, name: str, choices: Collection[str]) -> None:
    """Raise unless `value` is one of `choices`."""
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}.")


def check_count(value: int, name: str, *, least: int = 1, most: int | None = None) -> None:
    """Raise unless `value` is an integer in the range."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}.")
    if value < least or (most is not None and value > most):
        bound = f"at least {least}" if most is None else f"from {least} to {most:,}"
        raise ValueError(f"{name} must be {bound}, not {value}.")
