"""zhlm bench --only terms"""

import random
import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import partial
from pathlib import Path

import zhlm
from zhlm.evaluation.samples import RATE, characters, rates
from zhlm.evaluation.timing import Row, each, fastest

_QUERIES = 20


def run(lines: Sequence[str], folder: Path) -> Iterator[Row]:
    """Building, looking up and correcting with 5,000 and 500,000 terms, which are joined from pieces of the text."""
    rng, sample = random.Random(0), characters(lines, 50_000)
    pieces = re.findall("[\u4e00-\u9fff]{2,3}", "\n".join(characters(lines, 200_000))) or ["词语"]
    for size in (5_000, 500_000):
        words = [rng.choice(pieces) + rng.choice(pieces) for _ in range(size)]
        terms, label = zhlm.Terms(words), f"{size:,} terms"
        built, indexed = fastest(partial(zhlm.Terms, words), partial(zhlm.Segmenter, words=words), repeats=1)
        yield Row(f"{label}, building", "s", built, "as user words", indexed)
        queries = [word[0] + word[2:] for word in words[:_QUERIES]]
        plain = partial(get_close_matches, possibilities=words)
        ours, theirs = fastest(each(terms.lookup, queries), each(plain, queries[:1]), repeats=2)
        yield Row(f"{label}, a look-up", "ms", 1000 * ours / _QUERIES, "difflib", 1000 * theirs)
        listed, bare = rates(sample, each(zhlm.Corrector(terms=terms), sample), each(zhlm.correct, sample), repeats=2)
        yield Row(f"{label}, correcting", RATE, listed, "without terms", bare)
