"""The parts of a token that no lexicon lists, for search: given names, and the pieces of codes and foreign names."""

import re
from collections.abc import Iterator

from zhlm.segmentation.model import Model

# A run between signs. The point of a decimal or a version is no sign.
_PIECE = r"(?:(?<=\d)\.(?=\d)|[^-\s_./:@&?=·・•‧－＿．／：＠＆])+"


def pieces_of(token: str, model: Model) -> Iterator[tuple[int, int]]:
    """Yield offsets in the token. A number or date has no parts."""
    if token.isalpha():
        folded = model.scanner.fold(token)
        surname = model.names.surname_length(folded)
        if surname and (folded in model.people or not model.knows(token)):
            yield from ((0, surname), (surname, len(token)))
    elif any(map(str.isalpha, token)):
        yield from (piece.span() for piece in re.finditer(_PIECE, token))
