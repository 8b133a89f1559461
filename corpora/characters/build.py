"""Build dicts/characters.zhlm: each code point's class, and what it folds to for look-up."""

import unicodedata

import numpy as np
import regex

from corpora.work import Work
from zhlm._core.base import units
from zhlm.io.container import Container
from zhlm.lexicon.scripts import converter
from zhlm.text.radicals import as_characters

CODE_POINTS = 0x110000
RADICALS = range(0x2E80, 0x2FE0)

# A later pattern overrides an earlier one.
CLASSES = [
    (units.LETTER, r"[\p{L}\p{Nl}²³¹⁰⁴-⁹₀-₉]"),
    (units.SYLLABLE, r"[\p{Hangul}\p{Hiragana}\p{Katakana}\p{Bopomofo}ーｰ]"),
    (units.HAN, r"[[\p{Han}&&[\p{L}\p{Nl}]]○]"),
    (units.DIGIT, r"\p{Nd}"),
    (units.PICTURE, r"\p{Extended_Pictographic}"),
    (units.CONTROL, r"\p{GCB=Control}"),
    (units.SPACE, r"[\s\x1c-\x1f]"),
    (units.NEWLINE, r"[\n\r\v\f\x85\u2028\u2029]"),
    (units.EXTEND, r"[\p{GCB=Extend}\p{GCB=SpacingMark}]"),
    (units.ZWJ, r"\p{GCB=ZWJ}"),
    (units.PREPEND, r"\p{GCB=Prepend}"),
    (units.REGIONAL, r"\p{GCB=Regional_Indicator}"),
]
# Punctuation folds to the form that mainland Chinese text uses.
VARIANTS = dict(zip(",;:?!()「」『』‧・•○", "，；：？！（）“”‘’···〇", strict=True))


def build(work: Work) -> None:
    """Save the two-stage table."""
    everything = "".join(map(chr, range(CODE_POINTS)))
    entries = np.zeros(CODE_POINTS, np.uint32)
    for number, pattern in CLASSES:
        for match in regex.finditer(f"{pattern}+", everything, flags=regex.V1):
            entries[match.start() : match.end()] = number

    simplify = converter("t2s")
    variants = converter("hk2s"), converter("tw2s")
    for code in [*np.flatnonzero(entries == units.HAN).tolist(), *range(0xFE50, 0xFE6C), *range(0xFF01, 0xFF5F)]:
        plain = unicodedata.normalize("NFKC", chr(code))
        folded = simplify(plain)
        if folded == plain and not plain.encode("gb2312", "ignore"):  # a regional form, such as 裏 or 衞
            folded = next((other for convert in variants if (other := convert(plain)) != plain), plain)
        folded = VARIANTS.get(folded, folded)
        if len(folded) == 1 and folded != chr(code):
            entries[code] |= ord(folded) << 8
    for variant, folded in VARIANTS.items():
        entries[ord(variant)] = entries[ord(variant)] & 0xFF | ord(folded) << 8

    as_signs = entries.copy()  # for segmenters that were saved before radicals were read
    for code in RADICALS:
        if (character := ord(as_characters(chr(code)))) != code:
            entries[code] = units.HAN | (entries[character] >> 8 or character) << 8

    distinct, numbers = np.unique(np.append(entries, as_signs).reshape(-1, 256), axis=0, return_inverse=True)
    blocks = numbers.reshape(2, -1).astype(np.uint16)
    arrays = {"blocks": blocks[0], "blocks.radicals_as_signs": blocks[1], "entries": distinct.reshape(-1)}
    Container.build("character table", {}, arrays).save(work.model("characters"))
