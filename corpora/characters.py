"""Build dicts/characters.zhlm: each code point's class, and what it folds to for look-up."""

import unicodedata

import numpy as np
import opencc
import regex

from zhlm.io.container import Container

CODE_POINTS = 0x110000

# Class numbers as in zhlm/_core/units.pxd. A later pattern overrides an earlier one.
CLASSES = [
    (2, r"[\p{L}\p{Nl}²³¹⁰⁴-⁹₀-₉]"),
    (4, r"[\p{Hangul}\p{Hiragana}\p{Katakana}\p{Bopomofo}ーｰ]"),
    (1, r"[[\p{Han}&&[\p{L}\p{Nl}]]○]"),
    (3, r"\p{Nd}"),
    (12, r"\p{Extended_Pictographic}"),
    (7, r"\p{GCB=Control}"),
    (5, r"[\s\x1c-\x1f]"),
    (6, r"[\n\r\v\f\x85\u2028\u2029]"),
    (8, r"[\p{GCB=Extend}\p{GCB=SpacingMark}]"),
    (9, r"\p{GCB=ZWJ}"),
    (10, r"\p{GCB=Prepend}"),
    (11, r"\p{GCB=Regional_Indicator}"),
]
# Punctuation folds to the form that mainland Chinese text uses.
VARIANTS = dict(zip(",;:?!()「」『』‧・•○", "，；：？！（）“”‘’···〇", strict=True))


def build() -> Container:
    """Return the two-stage table."""
    everything = "".join(map(chr, range(CODE_POINTS)))
    entries = np.zeros(CODE_POINTS, np.uint32)
    for number, pattern in CLASSES:
        for match in regex.finditer(f"{pattern}+", everything, flags=regex.V1):
            entries[match.start() : match.end()] = number

    simplify = opencc.OpenCC("t2s").convert
    variants = opencc.OpenCC("hk2s").convert, opencc.OpenCC("tw2s").convert
    for code in [*np.flatnonzero(entries == 1).tolist(), *range(0xFE50, 0xFE6C), *range(0xFF01, 0xFF5F)]:
        plain = unicodedata.normalize("NFKC", chr(code))
        folded = simplify(plain)
        if folded == plain and not plain.encode("gb2312", "ignore"):  # a regional form, such as 裏 or 衞
            folded = next((other for convert in variants if (other := convert(plain)) != plain), plain)
        folded = VARIANTS.get(folded, folded)
        if len(folded) == 1 and folded != chr(code):
            entries[code] |= ord(folded) << 8
    for variant, folded in VARIANTS.items():
        entries[ord(variant)] = entries[ord(variant)] & 0xFF | ord(folded) << 8

    distinct, blocks = np.unique(entries.reshape(-1, 256), axis=0, return_inverse=True)
    arrays = {"blocks": blocks.reshape(-1).astype(np.uint16), "entries": distinct.reshape(-1)}
    return Container.build("character table", {}, arrays)
