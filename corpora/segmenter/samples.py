"""The raw text that the segmenter and the tagger continue on: everyday writing, and an even sample of the corpus."""

import zlib
from collections.abc import Iterable
from pathlib import Path

from corpora import text
from corpora.segmenter import labels
from corpora.work import Work
from zhlm.io.files import read_lines

EVERYDAY = (
    "corpus/campus_life", "corpus/common_voice", "corpus/complexbench", "corpus/cpsycoun", "corpus/crosswoz",
    "corpus/kdconv", "corpus/recipes", "corpus/smile", "corpus/tatoeba", "prose/everyday",
)  # fmt: skip
EVEN = 16  # one line of the corpus in this many


def _raw(data: Path, lines: Iterable[str]) -> list[str]:
    """Return the distinct lines that may be trained on, without their spaces, in a fixed order that mixes them."""
    distinct = {"".join(line.split()) for line in lines if zlib.crc32(line.encode()) % text.HELD_OUT}
    return sorted(labels.untested(data, filter(None, distinct)), key=lambda line: (zlib.crc32(line.encode()), line))


def keep(work: Work) -> None:
    """Keep the lines of chat, advice, recipes and spoken sentences, and a sample of the lines of all the sources."""
    data = work.data
    everyday = (line for name in EVERYDAY for line in read_lines(data / f"{name}.txt.xz", "utf-8"))
    work.keep_lines("everyday", _raw(data, everyday))
    every = (line for path in sorted(data.glob("corpus/*.txt.xz")) for line in read_lines(path, "utf-8"))
    work.keep_lines("even", _raw(data, (line for line in every if zlib.crc32(line.encode()) % EVEN == 1)))


def clauses(lines: Iterable[str]) -> list[str]:
    """Return the clauses of the lines, in order."""
    return [clause for line in lines for clause in labels.CLAUSE.findall(line)]
