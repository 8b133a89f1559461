"""Find the right spellings of Traditional text, such as 身分 and 想像, that the corrector takes for slips."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from operator import add

from tqdm import tqdm

from corpora import text
from zhlm.correction.zh.documents import changed_pairs
from zhlm.correction.zh.engine import Chinese
from zhlm.correction.zh.judges import candidates_in

TAIWAN = ("drcd", "president", "tainan", "taiwan_md", "transcripts")
MIXED = ("common_voice", "cmrc", "cpp", "questions", "tatoeba", "voa", "wikipedia", "wikipedia_more")
TEMPTING = 0.2  # the confidence of an edit that counts
TEMPTED = 0.04  # the least share of a spelling's uses that tempt to one edit; the context settles other real words
USES = 8  # of a spelling in one source, for that source to have a say
USUAL = 0.03  # the least odds of the spelling against its rival, in two sources; those of a typo are far lower
FOREIGN = 4  # how many times lower those odds must be in each mainland source
COMMON = 100  # uses of a word, in jieba's dictionary or in Taiwan's text

Uses = Mapping[str, Counter[str]]  # of each pair of characters, by source


def _tempted(engine: Chinese, lines: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Yield the written and the meant pair of characters for each edit that the lines tempt the engine to."""
    for line in tqdm(lines, "regional spellings", leave=False):
        for candidate in candidates_in(engine.judge, line, TEMPTING):
            if candidate.confidence >= TEMPTING and candidate.kind != "de":
                yield from changed_pairs(line, candidate)


def _is_regional(written: str, meant: str, uses: Uses) -> bool:
    odds = {source: own[written] / (own[meant] + 1) for source, own in uses.items() if own[written] >= USES}
    bar = max([USUAL, *(FOREIGN * own for source, own in odds.items() if source not in TAIWAN)])
    return sum(odds.get(source, 0) >= bar for source in TAIWAN) >= 2


def spellings(engine: Chinese, corpus: Iterable[tuple[str, str]]) -> list[str]:
    """Return each such word, followed by its rival. `corpus` has each line after its source's name."""
    lines, uses = [], defaultdict[str, Counter[str]](Counter)
    for source, spaced in corpus:
        if source not in MIXED:
            line = spaced.replace(" ", "")
            uses[source].update(map(add, line, line[1:]))
            lines += [line] * (source in TAIWAN)
    words, taiwan = text.jieba_words(), sum((uses[source] for source in TAIWAN), Counter[str]())
    usual = [
        written + meant
        for (written, meant), times in Counter(_tempted(engine, lines)).items()
        if written in words and times >= TEMPTED * taiwan[written] and _is_regional(written, meant, uses)
    ]
    # Converting the corpus to Simplified also respelt some words, so no model here has met them.
    unmet = (word for word, (count, _) in words.items() if len(word) == 2 and count >= COMMON and not taiwan[word])
    return sorted({*usual, *(written + meant for written, meant in _tempted(engine, unmet) if taiwan[meant] >= COMMON)})
