"""zhlm bench --only pinyin"""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import zhlm
from zhlm.evaluation import peers
from zhlm.evaluation.samples import characters, rates
from zhlm.evaluation.timing import Row, each
from zhlm.lexicon.readings import readings

_RATE = "M syllables/s"


def run(lines: Sequence[str], folder: Path) -> Iterator[Row]:
    """Speed on the pinyin of the lines' Han characters, beside jieba's segmenting of those characters."""
    known = readings()
    names = {chr(code): name for name, code in known.syllables.items()}
    if not (han := list(filter(None, (re.sub("[^\u4e00-\u9fa5]", "", line) for line in lines)))):
        raise ValueError("the pinyin suite needs Chinese text, which it turns into pinyin itself.")
    sample = characters(han, 30_000)
    syllables = [[names.get(code, "a") for code in line.translate(known.usual)] for line in sample]
    spaced, joined = ([separator.join(line) for line in syllables] for separator in (" ", ""))
    jobs = each(zhlm.from_pinyin, spaced), each(zhlm.from_pinyin, joined), each(peers.jieba(), sample)
    apart, together, theirs = rates(sample, *jobs, repeats=3)
    yield Row("from_pinyin, with spaces", _RATE, apart, "jieba.lcut, on the text", theirs)
    yield Row("from_pinyin, without spaces", _RATE, together, "jieba.lcut, on the text", theirs)
