"""A text as LanguageTool's clients send it: plain, or in pieces of text and of markup."""

import json
from bisect import bisect_right
from collections.abc import Iterable
from typing import NamedTuple

from zhlm.serving.web.proofreader import whole


class _Piece(NamedTuple):
    at: int  # in the text that is read
    start: int  # in the source
    end: int
    verbatim: bool


class Annotated:
    """`source` is all that the client sent. `text` is what is read: its text, and what its markup stands for."""

    def __init__(self, pieces: Iterable[tuple[str, str | None]]) -> None:
        """Take each piece as written, with None if it is text, or else how to read it."""
        self._pieces: list[_Piece] = []
        written, read, at, start = [], [], 0, 0
        for source, meaning in pieces:
            written.append(source)
            read.append(source if meaning is None else meaning)
            if read[-1]:
                self._pieces.append(_Piece(at, start, start + len(source), meaning is None))
            at, start = at + len(read[-1]), start + len(source)
        self.source, self.text = whole("".join(written)), whole("".join(read))

    @classmethod
    def from_json(cls, data: str) -> "Annotated":
        """Return the text of the parameter `data`, or raise ValueError."""
        try:
            given = json.loads(data)
        except (ValueError, RecursionError):
            raise ValueError("'data' is not valid JSON.") from None
        match given:
            case {"text": str(text)} if "annotation" not in given:
                return cls([(text, None)])
            case {"annotation": list(items)} if "text" not in given:
                return cls(map(_piece, items))
        raise ValueError("'data' must hold either a string 'text' or a list 'annotation'.")

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Return where text[start:end], which is not empty, stands in the source."""
        first, last = self._piece(start), self._piece(end - 1)
        return (
            first.start + start - first.at if first.verbatim else first.start,
            last.start + end - last.at if last.verbatim else last.end,
        )

    def is_written(self, start: int, end: int) -> bool:
        """Return whether text[start:end] starts or ends in the client's text, and not in what markup stands for."""
        return self._piece(start).verbatim or self._piece(end - 1).verbatim

    def is_plain(self, start: int, end: int) -> bool:
        """Return whether text[start:end] can be replaced with no markup lost."""
        if not 0 <= start < end <= len(self.text):
            return False
        low, high = self.span(start, end)
        return self.source[low:high] == self.text[start:end] and self.is_written(start, end)

    def _piece(self, index: int) -> _Piece:
        return self._pieces[bisect_right(self._pieces, index, key=lambda piece: piece.at) - 1]


def _piece(item: object) -> tuple[str, str | None]:
    match item:
        case {"text": str(text), **rest} if not rest.keys() & {"markup", "interpretAs"}:
            return text, None
        case {"markup": str(markup), **rest} if "text" not in rest and isinstance(rest.get("interpretAs", ""), str):
            return markup, str(rest.get("interpretAs", ""))
    raise ValueError("each item of 'annotation' must hold a string 'text', or 'markup' and perhaps 'interpretAs'.")
