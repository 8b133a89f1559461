"""zhlm bench --only search"""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import zhlm
from zhlm.evaluation import peers
from zhlm.evaluation.samples import RATE, characters, rates
from zhlm.evaluation.timing import Row, each, fastest

_HARD = {"unclosed quotes": "“好。", "no punctuation": "今天学习", "points": "1.a."}


def run(lines: Sequence[str], folder: Path) -> Iterator[Row]:
    """Speed of tokens for search beside jieba's, and of sentences. On hard text, a ratio near 10 is linear."""
    sample = characters(lines, 100_000)
    jieba = peers.installed("jieba").lcut_for_search if peers.jieba() else None
    jobs = zhlm.search_tokens, zhlm.Segmenter().search, jieba, zhlm.sentences, zhlm.segment
    tokens, mode, theirs, sentences, words = rates(sample, *(each(job, sample) for job in jobs), repeats=3)
    yield Row("search_tokens", RATE, tokens, "jieba's search mode", theirs)
    yield Row("search mode", RATE, mode, "jieba's search mode", theirs)
    yield Row("sentences", RATE, sentences, "segment", words)
    for label, piece in _HARD.items():
        texts = (piece * (size // len(piece)) for size in (300_000, 30_000))
        large, small = fastest(*(partial(zhlm.sentences, text, max_length=100) for text in texts), repeats=1)
        yield Row(f"sentences, {label}", "s", large, "a tenth", small)
