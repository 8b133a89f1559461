"""Documents as people wrote them, from the held-out repositories. Most of their typos are marked by nobody."""

import json
import random
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from corpora import text
from corpora.corrector import repositories
from corpora.corrector.pairs import FOLDS, Pair
from zhlm.correction.zh.slips import is_han
from zhlm.evaluation.documents import fixed
from zhlm.io.files import read_lines
from zhlm.lexicon.scripts import Line
from zhlm.linting import formats

LENGTHS = (300, 9000)  # characters; running prose is cut into pages between these, as real files are
PAGES = 40  # of one repository's running prose, so that no author's habits count for too much


class Page(NamedTuple):
    """A document's distinct lines of Chinese, in Simplified characters."""

    repository: str
    fold: int
    lines: dict[str, str]  # each as written, and with the fixes that a contributor made
    is_file: bool  # whether it is a whole file as it stood before a fix


def _files(data: Path, names: set[str]) -> Iterator[tuple[str, dict[str, str]]]:
    parse = formats.named("markdown").parse
    for record in map(json.loads, read_lines(data / "correction/files.train.jsonl.xz", "utf-8")):
        if record["repository"] in names:
            versions = record["text"], fixed(record["text"], record["fixes"])
            written, meant = (parse(version, "zh").text.split("\n") for version in versions)
            if len(written) == len(meant):
                yield record["repository"], {a: b for a, b in zip(written, meant, strict=True) if a}


def _prose(data: Path, names: set[str]) -> Iterator[tuple[str, dict[str, str]]]:
    files = ("technical.txt.xz", *repositories.MORE_PROSE.values())
    found, chance = defaultdict[str, dict[str, None]](dict), random.Random(0)
    for name, line in chain.from_iterable(text.by_repository(data, file) for file in files):
        if name in names:
            found[name][line] = None
    for name, lines in found.items():
        cut, room = list[dict[str, str]](), 0.0
        for line in lines:
            if room <= 0:
                cut.append({})
                room = LENGTHS[0] * (LENGTHS[1] / LENGTHS[0]) ** chance.random()
            cut[-1][line], room = line, room - len(line)
        yield from ((name, cut[i * len(cut) // min(len(cut), PAGES)]) for i in range(min(len(cut), PAGES)))


def _simplified(lines: dict[str, str]) -> dict[str, str]:
    return {Line(a).simplified: Line(b).simplified for a, b in lines.items() if any(map(is_han, a))}


def read(data: Path, pairs: Sequence[Pair]) -> list[Page]:
    """Return the pages, each in the fold of its repository's pairs."""
    names, folds = repositories.held_out(data), {pair.repository: pair.fold for pair in pairs}
    return [
        Page(name, folds.get(name, zlib.crc32(name.encode()) % FOLDS), _simplified(lines), is_file)
        for is_file, source in ((True, _files), (False, _prose))
        for name, lines in source(data, names)
    ]
