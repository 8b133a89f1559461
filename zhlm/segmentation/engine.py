"""What a segmenter is made of, for the modules that are built on one."""

from typing import TYPE_CHECKING, Any

from zhlm._core.segment.lattice import ADDED, BEAM, EXACT, FORWARD_MATCH, KNOWN_ONLY, REMOVED
from zhlm._core.segment.user_words import UserWords
from zhlm.io.checks import MAX_EXPLAINED, check_text
from zhlm.io.container import Container, pack_strings, unpack_strings
from zhlm.segmentation.model import Model

if TYPE_CHECKING:
    from zhlm._core.segment.graph import Graph

Span = tuple[int, int]

_SAVED = {"user.added": ADDED, "user.removed": REMOVED}


class Engine:
    """A model, the way to cut with it, and user words. A Segmenter keeps its own in `engine`."""

    def __init__(self, model: Model, method: str, grain: str) -> None:
        self.model, self.method, self.grain = model, method, grain
        self.mode = FORWARD_MATCH if method == "fmm" else model.mode
        self.cutter = model.coarse_cutter if grain == "coarse" else model.cutter
        self.user = UserWords()
        with model.container.reading():
            saved = {
                name: unpack_strings(model.container.arrays.get(name, b""))
                for name in (*_SAVED, "user.tagged", "user.tags")
            }
            tags = dict(zip(saved["user.tagged"], saved["user.tags"], strict=True))
        for name, value in _SAVED.items():
            for word in saved[name]:
                self.set(word, value, tags.get(word))

    def set(self, word: str, value: int, tag: str | None = None) -> None:
        """Add or remove a user word."""
        self.user.set(self.model.scanner.fold(word), value, None if tag is None else str(tag))

    def packed(self) -> Container:
        """Return a file that holds all that decides the cuts, but the method."""
        words, tags = self.user.snapshot()
        arrays: dict[str, Any] = {n: pack_strings(w for w in words if words[w] == _SAVED[n]) for n in _SAVED}
        arrays |= {"user.tagged": pack_strings(tags), "user.tags": pack_strings(tags.values())}
        if self.grain == "coarse":
            arrays["compounds"] = self.model.compounds
        return self.model.container.changed({"grain": self.grain}, arrays)

    def cut(self, text: str, new_words: bool = True) -> list[str]:
        """Return the tokens; without `new_words`, only words of the lexicon and single units."""
        return self.cutter.cut(text, self.user, self.mode if new_words else KNOWN_ONLY)

    def known_words(self, text: str) -> list[Span]:
        """Return the offsets of every built-in word, compound or user word in the text, sorted."""
        return self.cutter.known_words(text, self.user)

    @property
    def scale(self) -> float:
        """What turns a path's score into a log probability: two models each score the whole text."""
        return 1 / (1 + float(self.model.container.settings["tag_weight"]))

    def graph(self, text: str, action: str, paths_wanted: int) -> "Graph":
        """Return the whole lattice, or the pruned one in the rare case that pruning changes the winner."""
        from zhlm._core.segment.graph import Graph

        check_text(text)
        if self.method == "fmm":
            raise ValueError(f"{action} needs method='dp': forward matching has no lattice.")
        if self.grain == "coarse":
            raise ValueError(f"{action} needs grain='fine': compounds are joined after the lattice has decided.")
        if len(text) > MAX_EXPLAINED or len(text) * paths_wanted > 100 * MAX_EXPLAINED:
            raise ValueError(
                f"{action} takes up to {MAX_EXPLAINED:,} characters, and {100 * MAX_EXPLAINED:,} over all its results. "
                "Pass one paragraph at a time."
            )
        if self.mode == BEAM:
            graph = Graph(self.model.lattice, text, self.user, EXACT, self.scale)
            if graph.tokens(next(graph.best_paths(1))[0], {}) == self.cut(text):
                return graph
            del graph
        return Graph(self.model.lattice, text, self.user, self.mode, self.scale)
