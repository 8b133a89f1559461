"""zhlm bench --only discover"""

from collections.abc import Iterator, Sequence
from pathlib import Path

from zhlm.evaluation.samples import characters, written
from zhlm.evaluation.timing import Row, python

_DISCOVER = "import sys, zhlm; zhlm.discover_words(open(sys.argv[1], encoding='utf-8'))"


def run(lines: Sequence[str], folder: Path) -> Iterator[Row]:
    """Time and memory of finding new words in the whole text, beside ten times those of a tenth of it."""
    size = max(sum(map(len, lines)), 1_000_000)
    tenth, whole = (
        python(_DISCOVER, written(folder / "discover.txt", characters(lines, count))) for count in (size // 10, size)
    )
    for measure, unit, ours, small in zip(("time", "peak memory"), ("s", "MB"), whole, tenth, strict=True):
        yield Row(f"discover, {measure} over {size / 1e6:.0f}M characters", unit, ours, "10 x a tenth", 10 * small)
