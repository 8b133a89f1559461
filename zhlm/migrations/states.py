"""The attributes that old pickles hold, as today's classes need them."""

from collections.abc import Callable
from typing import Any, NamedTuple, cast

from zhlm.pickling import C, named

_FINDING_FIELDS = 11  # in format 2, before `safe` and `warning`


class Link(NamedTuple):
    """Format 1's step from the edge `before` to the edge that holds the link."""

    before: int
    score: float
    word_score: float


class Edge:
    """Format 1's edge of an explanation. Its links are by the edge before, the best first."""

    def __setstate__(self, state: list[Any]) -> None:
        self.start, self.end, self.kind, self.links, self.best = state


def _explanation(state: dict[str, Any]) -> dict[str, Any]:
    if "_steps" in state:
        return state
    old = state["_edges"]
    edges = [named("Edge")(edge.start, edge.end, edge.kind, next(iter(edge.links), -1), edge.best) for edge in old]
    steps = {(before, i): link[1:] for i, edge in enumerate(old) for before, link in edge.links.items()}
    return state | {"_edges": edges, "_steps": steps}


def _finding(state: list[Any]) -> list[Any]:
    """Format 2 fixed every finding that was not held, and failed a run on each."""
    return [*state, True, False] if len(state) == _FINDING_FIELDS else state


def _tokenizer(state: dict[str, Any]) -> dict[str, Any]:
    """Format 1 had the fine grain only, and a bare segmenter."""
    if "_segmenter" not in state:
        return state
    own = state | {"_grain": "fine"}
    own["threads"] = own.pop("_threads")
    if segmenter := own.pop("_segmenter"):
        own["_loaded"] = named("Dictionary")(segmenter)
    return own


_UPGRADES: dict[str, Callable[[Any], Any]] = {"Explanation": _explanation, "Finding": _finding, "Tokenizer": _tokenizer}


def _set_attributes(instance: object, state: dict[str, Any]) -> None:
    vars(instance).update(state)


def migrated(cls: C) -> C:
    """Let a class whose attributes have changed take the state that an earlier release pickled."""
    upgrade = _UPGRADES[cls.__name__]
    take = getattr(cls, "__setstate__", _set_attributes)
    cast(Any, cls).__setstate__ = lambda self, state: take(self, upgrade(state))
    return cls
