"""Radicals and compatibility ideographs, which text copied from a PDF has in place of the characters they look like."""

import re
import unicodedata

# The supplement's radicals that are drawn as a whole character, read by Unicode's Equivalent_Unified_Ideograph.
_SUPPLEMENT = dict(
    zip(
        "⺁⺎⺒⺓⺝⺟⺠⻁⻄⻅⻆⻉⻋⻑⻓⻔⻗⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻪⻫⻬⻭⻮⻯⻰⻱⻲⻳",
        "厂兀巳幺月母民虎西见角贝车長长门雨青韦页风飞食马骨鬼鱼鸟卤麦黄黾斉齐歯齿竜龙龜亀龟",
        strict=True,
    )
)
_USUAL = {"⼾": "户", "⾭": "青"}  # Unicode reads these as 戶 and 靑, but fonts draw the usual characters with them
_LOOK_ALIKE = re.compile(f"[{''.join(_SUPPLEMENT)}\u2f00-\u2fd5\uf900-\ufaff\U0002f800-\U0002fa1d]")


def _character(match: re.Match[str]) -> str:
    return _SUPPLEMENT.get(match[0]) or _USUAL.get(match[0]) or unicodedata.normalize("NFKC", match[0])


def as_characters(text: str) -> str:
    """Return the text with each radical or compatibility ideograph as its character. Offsets and script are kept."""
    return _LOOK_ALIKE.sub(_character, text)
