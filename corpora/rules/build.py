"""Build dicts/rules.zhlm from technical prose, what editors changed in it, and the lists of three open projects."""

from bisect import bisect_right
from collections import defaultdict
from itertools import accumulate, chain
from pathlib import Path

from corpora import text
from corpora.rules import latin, variants
from corpora.work import Work
from zhlm.io.container import Container, pack_strings
from zhlm.io.files import read_lines
from zhlm.linting.rules.lists import KIND


def repositories(data: Path) -> list[str]:
    """Return the technical prose of each repository."""
    lines = defaultdict(list)
    for file in ("technical.txt.xz", "technical2.txt.xz"):
        rows = text.sources(data / "prose", file)
        ends, done = list(accumulate(int(row["chars"]) for row in rows[:-1])), 0
        for line in read_lines(data / "prose" / file, "utf-8"):
            lines[rows[bisect_right(ends, done)]["repository"]].append(line)
            done += len(line)
    return ["\n".join(each) for each in lines.values()]


def habits(data: Path) -> dict[tuple[str, str], int]:
    """Return in how many repositories an editor changed the first word to the second."""
    rows = (line.split("\t") for line in read_lines(data / "correction/habits.train.tsv", "utf-8"))
    return {(written, fixed): int(count) for written, fixed, count, *_ in rows}


def build(work: Work) -> None:
    """Save the lists."""
    prose, edits = repositories(work.data), habits(work.data)
    usage = latin.usage(prose)
    names, other_names = latin.names(usage, edits)
    terms, near_words, misspellings = latin.spelling(usage, names)
    mere, twins = variants.pairs("\n".join(prose), edits)
    words = {"other names": other_names, "terms": terms, "near words": near_words}
    tables = {"names": names, "misspellings": misspellings, "variants": mere, "twins": twins}
    arrays = {name: pack_strings(sorted(each)) for name, each in words.items()}
    arrays |= {name: pack_strings(chain(*sorted(each.items()))) for name, each in tables.items()}
    Container.build(KIND, {}, arrays).save(work.model("rules"))
