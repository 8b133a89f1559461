"""Junk of the kinds that a crawl holds, made from fluent lines and from programs' translated messages."""

import base64
import gettext
import re
import string
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random

import zhlm

LANGUAGES = ("en", "de", "fr", "vi", "ru", "el", "ar", "th", "ja", "ko")
_MISREADINGS = (  # as saved, as read
    ("utf-8", "gbk"), ("utf-8", "big5"), ("utf-8", "cp1252"), ("utf-8", "shift_jis"),
    ("gb18030", "big5"), ("gb18030", "latin-1"), ("gb18030", "utf-8"), ("big5", "gbk"),
)  # fmt: skip
_COMMON_HAN = [han for han in map(chr, range(0x4E00, 0xA000)) if han.encode("gb2312", "ignore")]
_SYMBOLS = (
    string.punctuation, string.punctuation + string.digits + " ", "，。！？、；：“”（）《》…—", "★☆●○■□▲△※→←♥♪│─┼",
    "".join(map(chr, range(0x1F600, 0x1F640))), string.punctuation + string.ascii_letters + "，。★●→",
)  # fmt: skip


def messages(locales: Path, language: str, *, held_out: bool) -> list[str]:
    """Return the longer messages of half of the gettext catalogs in a folder such as /usr/share/locale."""
    found = set()
    for path in sorted(locales.glob(f"{'de' if language == 'en' else language}/LC_MESSAGES/*.mo")):
        if zlib.crc32(path.name.encode()) % 2 == held_out and not path.name.startswith("iso"):
            with open(path, "rb") as stream:
                try:
                    catalog = vars(gettext.GNUTranslations(stream))["_catalog"]
                except (UnicodeError, LookupError):  # a header that is not in the catalog's own encoding
                    continue
            found |= {
                key if language == "en" else text for key, text in catalog.items() if key and isinstance(key, str)
            }
    if not (lines := sorted(" ".join(text.split()) for text in found if 15 <= len(text) <= 200)):
        raise ValueError(f"{locales} has too few catalogs for {language!r}.")
    return lines


def make(fluent: Sequence[str], foreign: dict[str, list[str]], count: int) -> dict[str, list[str]]:
    """Return that many lines of each kind of junk."""
    rng = Random(0)

    def line() -> str:
        return rng.choice(fluent)

    def shuffled(pieces: Sequence[str]) -> str:
        return "".join(rng.sample(pieces, len(pieces)))

    def mojibake() -> str:
        saved, read = rng.choice(_MISREADINGS)
        return line().encode(saved, "ignore").decode(read, rng.choice(["replace", "ignore"])) or "\ufffd"

    def phrase() -> str:
        return rng.choice(re.findall(r"\w+", line()))[: rng.randint(1, 20)]

    def repeated() -> str:
        piece = phrase() + rng.choice(["", "", " ", "，", "。", "！"])
        return piece * max(rng.randint(3, 20), 12 // len(piece))

    def other() -> str:
        return rng.choice(foreign[rng.choice([name for name in LANGUAGES if name != "ja"])])

    makers: dict[str, Callable[[], str]] = {
        "shuffled characters": lambda: shuffled(line()),
        "shuffled words": lambda: shuffled(zhlm.segment(line())),
        "random Han characters": lambda: "".join(rng.choices(_COMMON_HAN, k=rng.randint(10, 80))),
        "mojibake": mojibake,
        "Japanese": lambda: rng.choice(foreign["ja"]),
        "nine other languages": other,
        "the same with a Chinese word": lambda: f"{other()} {phrase()[:2]} {other()}",
        "symbol soup": lambda: "".join(rng.choices(rng.choice(_SYMBOLS), k=rng.randint(10, 80))),
        "Base64": lambda: base64.b64encode(line().encode()).decode(),
        "one phrase repeated": repeated,
        "one sentence twice": lambda: line() * 2,
    }
    return {kind: [maker() for _ in range(count)] for kind, maker in makers.items()}
