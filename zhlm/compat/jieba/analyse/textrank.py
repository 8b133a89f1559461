"""jieba.analyse.textrank"""

from collections import Counter, defaultdict
from collections.abc import Collection
from typing import Any

from zhlm.compat.jieba import posseg
from zhlm.compat.jieba.analyse.tfidf import KeywordExtractor, ranked

_ROUNDS = 10
_TAGS = ("ns", "n", "vn", "v")


class UndirectWeightedGraph:
    """A graph whose nodes can be ranked."""

    d = 0.85  # the damping factor

    def __init__(self) -> None:
        self.graph: dict[Any, list[tuple[Any, Any, float]]] = defaultdict(list)

    def addEdge(self, start: Any, end: Any, weight: float) -> None:
        """Link two nodes."""
        self.graph[start].append((start, end, weight))
        self.graph[end].append((end, start, weight))

    def rank(self) -> dict[Any, float]:
        """Return each node's PageRank, updated in place in the nodes' order and scaled as jieba does: the top is 1."""
        totals = {node: sum(weight for _, _, weight in edges) for node, edges in self.graph.items()}
        shares = [(node, [(end, w / totals[end]) for _, end, w in self.graph[node]]) for node in sorted(self.graph)]
        ranks = {node: 1 / len(totals) for node in totals}
        for _ in range(_ROUNDS):
            for node, incoming in shares:
                ranks[node] = 1 - self.d + self.d * sum([share * ranks[other] for other, share in incoming])
        floor, top = min(ranks.values(), default=0) / 10, max(ranks.values(), default=1)
        return defaultdict(float, {node: (rank - floor) / (top - floor) for node, rank in ranks.items()})


class TextRank(KeywordExtractor):
    """Weighs a word by its PageRank among the words that stand near each other."""

    def __init__(self) -> None:
        self.tokenizer = self.postokenizer = posseg.dt
        self.stop_words = self.STOP_WORDS.copy()
        self.pos_filt = frozenset(_TAGS)
        self.span = 5

    def pairfilter(self, wp: posseg.pair) -> bool:
        """Return whether the word is a node of the graph."""
        return wp.flag in self.pos_filt and len(wp.word.strip()) > 1 and wp.word.lower() not in self.stop_words

    def textrank(
        self,
        sentence: str | bytes,
        topK: int | None = 20,
        withWeight: bool = False,
        allowPOS: Collection[str] = _TAGS,
        withFlag: bool = False,
    ) -> list[Any]:
        """Return the best words that have one of the tags in `allowPOS`; with `withFlag`, as pairs."""
        self.pos_filt = frozenset(allowPOS)
        nodes = [(p if withFlag else p.word) if self.pairfilter(p) else None for p in self.tokenizer.cut(sentence)]
        links = Counter((a, b) for i, a in enumerate(nodes) if a for b in nodes[i + 1 : i + self.span] if b)
        graph = UndirectWeightedGraph()
        for (a, b), count in links.items():
            graph.addEdge(a, b, count)
        return ranked(graph.rank(), topK, withWeight)

    extract_tags = textrank
