"""The lattice of one text as Python objects, and its best paths. Scores are base-10 logarithms."""

import heapq
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any, NamedTuple

from zhlm._core.base.trie import Trie
from zhlm._core.segment.cutter import Cutter


class Link(NamedTuple):
    """A step from the edge `before` to the edge that holds the link."""

    before: int
    score: float
    word_score: float  # the word model's part of the score


@dataclass(frozen=True, slots=True)
class Edge:
    """A possible word over text[start:end]. The start of the text and the end of each line are empty edges."""

    start: int
    end: int
    kind: str  # "known", "unknown" or "user"
    links: dict[int, Link]  # by the edge before, the best first
    best: float  # f(end, word): the score of the best path that ends with this edge


def edges_of(cutter: Cutter, text: str, user: Trie, mode: int) -> list[Edge]:
    """Return the text's edges; each links only to earlier ones."""
    edges = [Edge(0, 0, "known", {}, 0.0)]
    for line in cutter.graph(text, user, mode):
        offset = len(edges)
        for start, end, kind, steps in line:
            links = [Link(before + offset, *scores) for before, *scores in steps]
            links.sort(key=lambda link: -(edges[link.before].best + link.score))
            best = edges[links[0].before].best + links[0].score
            edges.append(Edge(start, end, kind, {link.before: link for link in links}, best))
    return edges


def best_paths(edges: Sequence[Edge]) -> Iterator[tuple[list[int], float]]:
    """Yield every path with its score, best first. Each takes time linear in the text."""
    serial = count()
    heap: list[tuple[float, int, int, Any]] = [(0.0, next(serial), len(edges) - 1, None)]
    while heap:
        loss, _, node, later = heapq.heappop(heap)
        while node:  # follow the best links back, noting each way to leave them
            later = (node, later)
            best, *others = edges[node].links.values()
            for link in others:
                detour = edges[node].best - (edges[link.before].best + link.score)
                heapq.heappush(heap, (loss + detour, next(serial), link.before, later))
            node = best.before
        path = []
        while later:
            node, later = later
            path.append(node)
        yield path, edges[-1].best - loss


def log_total(edges: Sequence[Edge], scale: float) -> float:
    """Return log10 of the sum over all paths of 10 ** (scale * score)."""
    totals = [0.0]
    for edge in edges[1:]:
        terms = [totals[link.before] + scale * link.score for link in edge.links.values()]
        top = max(terms)
        totals.append(top + math.log10(sum(10 ** (term - top) for term in terms)))
    return totals[-1]


def tokens_of(text: str, edges: Sequence[Edge], path: Sequence[int]) -> list[str]:
    """Return the path's words, with the white space between them."""
    cuts = sorted({0, len(text)} | {cut for i in path for cut in (edges[i].start, edges[i].end)})
    return [text[cuts[i] : cuts[i + 1]] for i in range(len(cuts) - 1)]
