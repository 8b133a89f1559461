"""Parts of speech under the bundled models."""

from functools import cache

from zhlm.lexicon.tagger import Token
from zhlm.segmentation.segmenter import Segmenter

__all__ = ["Token", "tag"]


@cache
def _default() -> Segmenter:
    return Segmenter()


def tag(text: str) -> list[Token]:
    """Return the tokens of `segment`, each with its offsets and its part of speech in jieba's tag set."""
    return _default().tag(text)
