"""Text as it is compared: one case, one width, one script and no accents."""

import unicodedata

from zhlm.text.characters import scanner

_ACCENTED = {
    code: base
    for code in (*range(0xC0, 0x250), *range(0x1E00, 0x1F00))
    if (base := unicodedata.normalize("NFD", chr(code))[0]) != chr(code)
}


def folded(text: str) -> str:
    """Return the text folded one character for one, so that its offsets hold."""
    return scanner().fold(text).translate(_ACCENTED).lower()
