import re
from random import Random

import pytest

from zhlm.serving.lsp.texts import Text

ENCODINGS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
PIECES = ["", "a", "字", "𠀀😀", "\n", "\n\n", "\r", "\r\n", "\f", "\v", "\x1c", "\x85", "\u2028", "\u2029"]


def place(text, offset, encoding):
    """The protocol's line and column of an offset."""
    (codec, size), lines = ENCODINGS[encoding], re.split(r"\r\n?|\n", text[:offset])
    return len(lines) - 1, len(lines[-1].encode(codec)) // size


def places(text):
    """The offsets at which a caret can stand."""
    return [offset for offset in range(len(text) + 1) if text[max(offset - 1, 0) : offset + 1] != "\r\n" or not offset]


def random_change(random, text, pieces, encoding):
    """Return the changed text, and the change's start, end and new text."""
    at = random.randrange(len(offsets := places(text)))
    start, end = offsets[at], random.choice(offsets[at : at + 4])
    new = "".join(random.choices(pieces, k=random.randint(0, 3)))
    return text[:start] + new + text[end:], place(text, start, encoding), place(text, end, encoding), new


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_it_follows_any_changes(encoding):
    random = Random(0)
    for _ in range(60):
        text = Text(expected := "", encoding)
        for _ in range(10):
            expected, *change = random_change(random, expected, PIECES, encoding)
            text.replace(*change)
            assert text.lines.text == expected
        for offset in places(expected):
            assert text.position(offset) == place(expected, offset, encoding)
            assert text.offset(text.position(offset)) == offset


def test_a_position_past_an_end_is_at_that_end():
    text = Text("\r\r\na字𠀀b\n", "utf-16")
    assert [text.offset(position) for position in [(1, 5), (2, 99), (3, 0), (9, 9)]] == [1, 7, 8, 8]
    text.replace((2, 99), (9, 0), "c")
    text.replace((3, 0), (3, 0), "d")
    assert text.lines.text == "\r\r\na字𠀀bcd"


def test_a_character_may_come_in_two_halves():
    text = Text("\ud83da", "utf-16")
    assert text.lines.text == "\ufffda"
    text.replace((0, 1), (0, 1), "\ude00")
    assert text.lines.text == "😀a"
