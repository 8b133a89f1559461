"""zhlm bench --only hard"""

from collections.abc import Iterator, Sequence
from pathlib import Path

import zhlm
from zhlm.evaluation.timing import Row, each, fastest, python

HARD = {
    "one character": "哈",
    "a@": "a@",
    "1.": "1.",
    "combining marks": "\u0301",
    "joined emoji": "👩\u200d",
    "no punctuation": "今天学习比较枯燥明天研究生命起源",
}
_HARD = "import sys, zhlm; zhlm.{}({!a} * int(sys.argv[1]))"


def run(lines: Sequence[str], folder: Path) -> Iterator[Row]:
    """Time and memory on one line of 10M characters beside one of 1M: a ratio near 10 or under is linear."""
    for name in ("segment", "correct"):
        function = getattr(zhlm, name)
        function("")
        base = python(_HARD.format(name, ""), "0")[1]
        for label, piece in HARD.items():
            counts = [size // len(piece) for size in (10_000_000, 1_000_000)]
            large, small = (python(_HARD.format(name, piece), str(count)) for count in counts)
            times = [fastest(each(function, [piece * count]), repeats=1)[0] for count in counts]
            yield Row(f"{name}, {label}, time", "s", times[0], "a tenth", times[1])
            yield Row(
                f"{name}, {label}, added memory", "MB", max(large[1] - base, 1), "a tenth", max(small[1] - base, 1)
            )
