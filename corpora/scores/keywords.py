"""Score zhlm's and jieba's first five keywords on a CSL file: python -m corpora.scores.keywords FILE."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

import zhlm
from corpora.keywords.build import papers
from zhlm.compat.jieba import analyse
from zhlm.evaluation import peers
from zhlm.evaluation.taggers import score_keywords
from zhlm.io.table import format_table
from zhlm.keyphrases.extraction import METHODS

TOP = 5


def _ours(text: str, method: str) -> list[str]:
    return [keyword.text for keyword in zhlm.keywords(text, TOP, method=method)]


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def main(file: Path) -> None:
    """Print the precision, recall and F1 of each method, averaged over the papers in FILE."""
    systems: dict[str, Callable[[str], list[str]]] = {f"zhlm {m}": partial(_ours, method=m) for m in METHODS}
    for owner, module in (("zhlm.compat", analyse), ("jieba", peers.jieba() and peers.installed("jieba.analyse"))):
        for name in ("extract_tags", "textrank") if module else ():
            systems[f"{owner} {name}"] = partial(getattr(module, name), topK=TOP)
    texts, gold = zip(*papers(file), strict=True)
    rows = [[name, *(f"{x:.1f}" for x in score_keywords(gold, map(find, texts)))] for name, find in systems.items()]
    print(format_table(["system", "precision", "recall", "F1"], rows))


if __name__ == "__main__":
    main()
