"""The way back from a parser that counts bytes."""

import re
from collections.abc import Sequence

import numpy as np

_UNREADABLE = re.compile("[\0\ud800-\udfff]")


def readable(text: str) -> str:
    """Return text of the same length that any parser of UTF-8 can take."""
    return _UNREADABLE.sub("?", text)


def offsets(text: str) -> Sequence[int]:
    """Return the offset in the text for each of its offsets in UTF-8."""
    starts = (np.frombuffer(b"\x80" + text.encode(), np.uint8) & 0xC0) != 0x80
    return np.cumsum(starts, dtype=np.int32).data
