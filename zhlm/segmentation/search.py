"""search_tokens: what a search engine should index, and what it should look for."""

import re
import unicodedata
from collections.abc import Iterator

from zhlm.io.checks import check_text
from zhlm.io.once import once
from zhlm.lexicon.folding import folded
from zhlm.lexicon.scripts import Line
from zhlm.segmentation.segmenter import Segmenter
from zhlm.segmentation.subwords import with_subwords

_HAN = "\u3007\u3400-\u9fff\U00020000-\U000323af"
_UNSEEN = re.compile("[\u00ad\u200b-\u200f\u2060\ufe00-\ufe0f\ufeff]")
_MARKS = re.compile("[™℠№\u2460-\u24ff]")  # NFKC makes letters and digits of them, which would join their neighbours
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
# The pieces of text in alphabets. Kana has no spaces, and is taken a character at a time.
_PIECE = re.compile(
    rf"(?P<number>\d+(?:\.\d+)*)|[\u3041-\u30fa]|[^\W\d_{_HAN}\u3041-\u30fa]+(?:(?:\+\+|#)(?![a-z\d]))?"
)
_IS_HAN = re.compile(f"[{_HAN}]")
_default = once(Segmenter)


def search_tokens(text: str, *, query: bool = False, segmenter: Segmenter | None = None) -> list[str]:
    """Return the tokens of a text for a search index, with case, width, accents and script folded.

    They are the words of search mode, the Han characters, and the runs of letters and of digits.
    query: the text is a query, so the compounds that its words make up are left out.
    segmenter: one with your own words, or a saved one. Use the same for the index and the queries.
    """
    check_text(text)
    if segmenter is None:
        segmenter = _default()
    elif not isinstance(segmenter, Segmenter):
        raise TypeError(f"segmenter must be a Segmenter, not {type(segmenter).__name__}.")
    plain = _plain(text)
    spans = with_subwords(segmenter.engine, plain, segmenter.spans(plain), across=not query)
    tokens = ["".join(plain[a:b].split()) for a, b in spans if b - a > 1 and _IS_HAN.search(plain, a, b)]
    return [*tokens, *_alphabetic(plain), *_IS_HAN.findall(plain)]


def _plain(text: str) -> str:
    text = _THOUSANDS.sub("", _MARKS.sub(r" \g<0> ", _UNSEEN.sub("", text)))
    return folded(Line(unicodedata.normalize("NFKC", text)).simplified).casefold()


def _alphabetic(plain: str) -> Iterator[str]:
    """Yield each run of letters or digits, and each model number as rtx4090, be it written so, rtx-4090 or rtx 4090."""
    letters, end = "", 0
    for piece in _PIECE.finditer(plain):
        yield piece[0]
        if piece["number"] and letters and plain[end : piece.start()] in ("", " ", "-"):
            yield letters + piece[0]
        letters, end = "" if piece["number"] else piece[0], piece.end()
