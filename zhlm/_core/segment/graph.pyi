from collections.abc import Iterator

from zhlm._core.segment.lattice import Lattice
from zhlm._core.segment.user_words import UserWords

class Graph:
    """A text's possible words, numbered in order. Edge 0 is the start, and each line ends with an empty edge."""

    def __init__(self, lattice: Lattice, string: str, words: UserWords, mode: int, scale: float) -> None: ...
    @property
    def log_total(self) -> float:
        """log10 of the sum over all paths of 10 ** (scale * score)."""

    def __len__(self) -> int: ...
    def edge(self, i: int) -> tuple[int, int, str, int, float]:
        """Return its offsets, its kind, the edge before it on its best path, and that path's score."""

    def step(self, before: int, i: int) -> tuple[float, float]:
        """Return the score of edge i after that edge, and the word model's part of it."""

    def best_paths(self, n: int) -> Iterator[tuple[list[int], float]]:
        """Yield the n best paths with their scores, best first. Each takes time linear in the text."""

    def tokens(self, path: list[int], shared: dict[int, str]) -> list[str]:
        """Return the path's words with the white space between them. Calls with one `shared` share their strings."""
