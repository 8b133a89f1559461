"""Terms that a project spells in two ways."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import accumulate, chain, pairwise
from operator import add

from zhlm.io.once import once
from zhlm.lexicon.scripts import Writing
from zhlm.linting.formats.links import HAN
from zhlm.linting.rules import lists
from zhlm.linting.rules.page import Page, Slip
from zhlm.segmentation.segmenter import segment

_TRADITIONAL = "繁:"
_SAMPLE = 300  # characters that tell a text's script
_CONTEXT = 5  # characters on each side that the segmenter sees
_HAN = re.compile(f"[{HAN}]{{2,}}")
_AMID_CHINESE = re.compile(f"[{HAN}，。、：（] ?([A-Za-z][A-Za-z0-9]+)(?= ?[{HAN}，。、：）])")
_HUMPED = re.compile("(?=.*[a-z])[A-Z].*[A-Z].*")  # as WebSocket and TiKV are
_LEAD = 2  # times as often as the other that the spelling of a Latin term must be used


@once
def _by_start() -> dict[str, list[str]]:
    """Return the Chinese words that have another spelling, under their first two characters."""
    starts = defaultdict(list)
    for word in sorted({word for name in ("variants", "twins") for pair in lists.table(name).items() for word in pair}):
        starts[word[:2]].append(word)
    return dict(starts)


def _uses(text: str, word: str) -> Iterator[int]:
    """Yield where a Chinese word stands, and not just its characters, as 作法 does in 操作法则."""
    at = -1
    while (at := text.find(word, at + 1)) >= 0:
        low = max(at - _CONTEXT, 0)
        cuts = [0, *accumulate(map(len, segment(text[low : at + len(word) + _CONTEXT])))]
        if (at - low, at - low + len(word)) in pairwise(cuts):
            yield at


def _script(text: str) -> str:
    """Return what goes before a Chinese word in a project's counts, which keep the two scripts apart."""
    start = found.start() if (found := _HAN.search(text)) else 0
    return _TRADITIONAL if Writing(text[start : start + _SAMPLE]).is_traditional else ""


def spellings(text: str) -> Counter[str]:
    """Return how often a file uses each term that could be spelt another way. Its markup need not be parsed."""
    counts, han = Counter(_AMID_CHINESE.findall(text)), "，".join(_HAN.findall(text))
    if starts := _by_start().keys() & map(add, han, han[1:]):
        used = (word for start in starts for word in _by_start()[start] if next(_uses(han, word), None) is not None)
        script = _script(han)
        counts.update({script + word: han.count(word) for word in used})
    return counts


def _chinese_choices(counts: Mapping[str, int]) -> Iterator[tuple[str, str]]:
    for key in sorted(key for key in counts if not key.isascii()):
        word = key.removeprefix(_TRADITIONAL)
        script, standard = key.removesuffix(word), lists.table("variants").get(word)
        if (other := script + (standard or lists.table("twins").get(word, ""))) in counts:
            prevails = counts[key] > counts[other] and (script or not standard)  # regions differ on the standard
            yield (other, key) if prevails else (key, other)


def _latin_choices(counts: Mapping[str, int]) -> Iterator[tuple[str, str]]:
    cases = defaultdict(list)
    for word in sorted(counts):
        if word.isascii() and word.lower() not in lists.table("names"):
            cases[word.lower()].append(word)
    for words in cases.values():
        if len(words) > 1 and _HUMPED.fullmatch(right := max(words, key=counts.__getitem__)):
            # A variable is named webSocket after its class, and a constant WEBSOCKET.
            others = (word for word in words if word.islower() or (word[0].isupper() and not word.isupper()))
            yield from ((word, right) for word in others if _LEAD * counts[word] <= counts[right])


def preferred(counts: Mapping[str, int]) -> dict[str, str]:
    """Return the spelling to use for each of a project's others: its commoner one, unless that is a mere variant."""
    choices = dict(chain(_chinese_choices(counts), _latin_choices(counts)))
    return {word: right for word, right in choices.items() if right not in choices}


def inconsistent(page: Page) -> Iterator[Slip]:
    """Yield each term that the project mostly spells another way."""
    choices = preferred(spellings(page.text)) if page.project is None else page.project
    for word in sorted(choices.keys() & page.words.keys()):
        if not (word.islower() and page.is_in_code(word)):
            yield from (Slip(at, at + len(word), choices[word]) for at in page.as_prose(word, page.words[word]))
    script = _script(page.text)
    for key, right in choices.items():
        word = key.removeprefix(_TRADITIONAL)
        if not word.isascii() and key == script + word:
            yield from (Slip(at, at + len(word), right.removeprefix(_TRADITIONAL)) for at in _uses(page.text, word))
