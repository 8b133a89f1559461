"""Score tokens for search by BM25 on a CSL file: python -m corpora.scores.search FILE [--dictionary CC-CEDICT]."""

import json
from collections.abc import Callable, Sequence
from functools import partial

import bm25s
import click
import numpy as np

import zhlm
from zhlm.evaluation import peers
from zhlm.io.files import read_lines
from zhlm.io.table import format_table

Tokens = Callable[[str], list[str]]


def reciprocal_rank(queries: Sequence[list[str]], documents: Sequence[list[str]]) -> float:
    """Return 100 times the mean of 1 / the rank of each query's own document. A tie counts against it."""
    index = bm25s.BM25()
    index.index(list(documents), show_progress=False)
    scores = (index.get_scores(query or [""]) for query in queries)
    return 100 * float(np.mean([1 / (row >= row[own]).sum() for own, row in enumerate(scores)]))


def tasks(path: str) -> dict[str, tuple[list[str], list[str]]]:
    """Return each task's queries and documents."""
    papers = [json.loads(line) for line in read_lines(path)]
    titles, abstracts = [paper["title"] for paper in papers], [paper["text"] for paper in papers]
    return {
        "titles on abstracts": (titles, abstracts),
        "keywords on titles": ([" ".join(paper["keywords"][-2:]) for paper in papers], titles),
        "last sentences on titles": ([zhlm.sentences(text)[-1] for text in abstracts], titles),
    }


def _wordy(cut: Tokens) -> Tokens:
    return lambda text: [token.lower() for token in cut(text) if any(map(str.isalnum, token))]


def _listed_share(search: Tokens, cut: Tokens, texts: Sequence[str], dictionary: set[str]) -> str:
    inner = {word for text in texts for word in set(search(text)) - set(cut(text)) if len(word) == 2}
    inner = {word for word in inner if min(word) >= "一"}
    return f"{len(inner & dictionary):,} of {len(inner):,}"


@click.command()
@click.argument("file")
@click.option("--dictionary", help="cc_cedict.tsv: also count how many of search mode's short subwords it lists.")
def main(file: str, dictionary: str | None) -> None:
    """Print the mean reciprocal rank of each way to make tokens."""
    peers.jieba()
    jieba, segmenter, found = peers.installed("jieba"), zhlm.Segmenter(), tasks(file)
    systems: dict[str, tuple[Tokens, Tokens]] = {
        "search_tokens": (partial(zhlm.search_tokens, query=True), zhlm.search_tokens),
        "zhlm's search mode": (_wordy(segmenter.search), _wordy(segmenter.search)),
        "jieba's search mode": (_wordy(jieba.lcut_for_search), _wordy(jieba.lcut_for_search)),
    }
    rows = [
        [name, *(f"{reciprocal_rank([*map(ask, a)], [*map(index, b)]):.1f}" for a, b in found.values())]
        for name, (ask, index) in systems.items()
    ]
    click.echo(format_table(["tokens", *found], rows))
    if dictionary:
        words, texts = {line.split("\t")[1] for line in read_lines(dictionary)}, found["titles on abstracts"][1]
        click.echo(f"Subwords that the dictionary lists: {_listed_share(segmenter.search, segmenter, texts, words)}")


if __name__ == "__main__":
    main()
