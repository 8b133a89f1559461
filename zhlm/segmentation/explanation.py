"""Show why a segmentation won."""

from html import escape
from itertools import pairwise
from typing import NamedTuple

from zhlm._core.segment.graph import Graph
from zhlm.io.table import format_table, printable
from zhlm.migrations.states import migrated
from zhlm.pickling import by_attributes, by_fields

_CELL = 44  # pixels for each character in the picture
_SHOWN_PATHS = 8  # the picture holds the words of this many paths


@by_fields
class Edge(NamedTuple):
    """A possible word over text[start:end]. The start of the text and the end of each line are empty edges."""

    start: int
    end: int
    kind: str  # "known", "unknown", "name" or "user"
    before: int  # the edge before it on the best path that ends with it
    best: float  # f(end, word): that path's score


@migrated
@by_attributes
class Explanation:
    """Print it for the lattice, the f(i) table and the deciding words. A notebook draws the lattice."""

    def __init__(self, text: str, graph: Graph) -> None:
        self._text = text
        self._edges = [Edge(*graph.edge(i)) for i in range(len(graph))]
        self._paths = list(graph.best_paths(_SHOWN_PATHS))
        steps = {(edge.before, i) for i, edge in enumerate(self._edges) if i}
        steps.update(step for path, _ in self._paths for step in pairwise([0, *path]))
        self._steps = {step: graph.step(*step) for step in steps}  # and not the graph, which cannot be pickled
        self.tokens = graph.tokens(self._paths[0][0], {})
        self.score = self._paths[0][1]

    def __str__(self) -> str:
        return "\n\n".join([self._lattice(), self._table(), self._verdict()])

    __repr__ = __str__

    def _word(self, i: int) -> str:
        edge = self._edges[i]
        return self._text[edge.start : edge.end] or ("</s>" if i else "<s>")

    def _lattice(self) -> str:
        winner = set(self._paths[0][0])
        rows, contenders = [], {i for path, _ in self._paths for i in path}
        for i, edge in enumerate(self._edges[1:], 1):
            if edge.kind in ("unknown", "name") and i not in contenders:
                continue
            whole, words = self._steps[edge.before, i]
            scores = (f"{score:.2f}" for score in (words, whole - words, edge.best))
            rows.append(
                ["*" * (i in winner), edge.start, edge.end, self._word(i), edge.kind, self._word(edge.before), *scores]
            )
        header = ["", "start", "end", "word", "kind", "best after", "word model", "tag model", "path"]
        return f"Lattice (log10; * marks the winner; unlikely unknown words are left out)\n{format_table(header, rows)}"

    def _table(self) -> str:
        ranked = sorted(range(len(self._edges)), key=lambda i: self._edges[i].best)
        best = {self._edges[i].end: i for i in ranked if self._edges[i].start < self._edges[i].end}
        rows = [[end, f"{self._edges[i].best:.2f}", self._word(i)] for end, i in sorted(best.items())]
        return f"f(i): the best score of a path that ends at i\n{format_table(['i', 'f(i)', 'last word'], rows)}"

    def _verdict(self) -> str:
        winner = f"Winner: {printable(' / '.join(self.tokens))} ({self.score:.2f})"
        if len(self._paths) == 1:
            return f"{winner}\nThere is no other path."
        (first, score), (second, lower) = self._paths[:2]
        common = set(first) & set(second)
        ours, theirs = (" / ".join(self._word(i) for i in path if i not in common) for path in (first, second))
        words = self._word_score(first) - self._word_score(second)
        return (
            f"{winner}\nIt has {printable(ours)} where the runner-up has {printable(theirs)}, and wins by "
            f"{score - lower:.2f}: {words:+.2f} from the word model, {score - lower - words:+.2f} from the tag model."
        )

    def _word_score(self, path: list[int]) -> float:
        return sum(self._steps[before, i][1] for before, i in pairwise([0, *path]))

    def _repr_svg_(self) -> str:
        winner = set(self._paths[0][0])
        shown = {i for path, _ in self._paths for i in path if self._edges[i].start < self._edges[i].end}
        lanes: list[set[int]] = []
        shapes = []
        for i in sorted(shown, key=lambda i: (i not in winner, i)):
            edge = self._edges[i]
            cells = set(range(edge.start, edge.end))
            lane = next((n for n, taken in enumerate(lanes) if not taken & cells), len(lanes))
            lanes += [set()] * (lane == len(lanes))
            lanes[lane] |= cells
            x, y, width = edge.start * _CELL + 2, lane * 52 + 2, len(cells) * _CELL - 4
            fill = "#cfe8d5" if i in winner else "#f1f1f1"
            shapes.append(
                f'<rect x="{x}" y="{y}" width="{width}" height="46" rx="6" fill="{fill}" stroke="#777"/>'
                f'<text x="{x + width // 2}" y="{y + 22}" font-size="18">{escape(printable(self._word(i)))}</text>'
                f'<text x="{x + width // 2}" y="{y + 39}" font-size="11">{edge.best:.1f}</text>'
            )
        size = f'width="{len(self._text) * _CELL}" height="{len(lanes) * 52}"'
        style = 'font-family="sans-serif" text-anchor="middle" fill="#222"'
        return f'<svg xmlns="http://www.w3.org/2000/svg" {size} {style}>{"".join(shapes)}</svg>'
