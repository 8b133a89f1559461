"""Split lines into words, characters or segmented words."""

from collections.abc import Callable, Container, Iterable
from typing import Any

from zhlm.io.checks import check_choice, check_many, check_text

TOKEN_KINDS = ("word", "char", "segment")


def _segmented(line: str) -> list[str]:
    from zhlm.text import cutting

    return cutting.default().words(line)


_SPLITTERS: dict[str, Callable[[str], list[str]]] = {"word": str.split, "char": list, "segment": _segmented}


def tokenize(lines: Iterable[str], token: str = "word") -> list[list[str]]:
    """Split each line at white space ("word"), into characters ("char"), or with the segmenter ("segment")."""
    check_choice(token, "token", TOKEN_KINDS)
    check_many(lines, "lines")
    result = []
    for line in lines:
        check_text(line, "each line")
        result.append(_SPLITTERS[token](line))
    return result


def splitter(token: str, known: Container[str] = ()) -> Callable[[Any], list[str]]:
    """Return a function from a sentence, a str or tokens, to tokens. White space goes unless a space is known."""
    split = _SPLITTERS[token]
    drop_spaces = token == "char" and " " not in known

    def tokens(sentence: Any) -> list[str]:
        if isinstance(sentence, str):
            check_text(sentence, "a sentence")
            return split("".join(sentence.split()) if drop_spaces else sentence)
        if sentence is None or isinstance(sentence, bytes | bytearray):
            raise TypeError(f"a sentence must be a str or a list of str, not {type(sentence).__name__}.")
        return list(sentence)

    return tokens
