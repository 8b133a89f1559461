"""The real errors that the corrector learns from, in folds."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple

from corpora import text
from corpora.corrector.repositories import MORE_PAIRS
from zhlm.io.pairs import read_pairs

FOLDS = 5
GENERAL = ("cscd_ns.dev.tsv", "nlpcc2023.dev.tsv")
FIRST = "commits.train.tsv"  # the character model's text is cleared of these sentences, and of the general ones
IN_CORPUS = ("Snailclimb/JavaGuide", "LCTT/")  # so it has read the sentences of these repositories' further pairs


class Pair(NamedTuple):
    """A sentence as written and as it should be."""

    source: str
    target: str
    fold: int
    repository: str = ""  # of a technical pair


def _technical(folder: Path, file: str) -> dict[tuple[str, str], str]:
    """Return the repository of each pair."""
    origins = [row["repository"] for row in text.sources(folder, file) for _ in range(int(row["lines"]))]
    return dict(zip(read_pairs(folder / file, "utf-8"), origins, strict=True))


def read(data: Path, *, more: bool = True) -> list[Pair]:
    """Return the pairs, with the further ones if `more`. A repository, or a sentence that recurs, lies in one fold."""
    folder = data / "correction"
    general = [pair for name in GENERAL for pair in read_pairs(folder / name, "utf-8")]
    first = {target: i for i, (_, target) in reversed(list(enumerate(general)))}
    technical = _technical(folder, FIRST)
    if more:
        technical |= {p: name for p, name in _technical(folder, MORE_PAIRS).items() if not name.startswith(IN_CORPUS)}
    sizes, fold_of = [0] * FOLDS, {}
    for repository, size in Counter(technical.values()).most_common():
        fold_of[repository] = sizes.index(min(sizes))
        sizes[fold_of[repository]] += size
    return [
        *(Pair(source, target, first[target] % FOLDS) for source, target in general),
        *(Pair(source, target, fold_of[repository], repository) for (source, target), repository in technical.items()),
    ]
