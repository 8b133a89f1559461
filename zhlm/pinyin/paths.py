"""The best distinct sentences in the graph that the decoder leaves."""

from collections.abc import Iterator, Mapping, Sequence
from heapq import heapify, heappop, heappush
from itertools import count

Arcs = Mapping[int, Sequence[tuple[float, int, int, int]]]  # for each way: (score, way before, lexicon, entry)


def best_path(way: int, arcs: Arcs, texts: Sequence[Sequence[str]]) -> str:
    """Return the text of the best path that ends with this way. `texts` has the entries of each lexicon."""
    words = []
    while way:
        _, way, lexicon, entry = arcs[way][0]
        words.append(texts[lexicon][entry])
    return "".join(reversed(words))


def sentences(
    ends: Sequence[tuple[float, int]], arcs: Arcs, texts: Sequence[Sequence[str]]
) -> Iterator[tuple[str, float]]:
    """Yield each sentence once, best first, with the score of its best path.

    This is A* from the end, with the exact scores of the forward pass. A tail of text is known by a number, so that
    paths which differ only in where words end are followed once.
    """
    tails: dict[tuple[str, int], int] = {}  # (character, the tail after it): number
    links, seen, order = [("", 0)], set(), count(0, -1)
    waiting = [(-score, next(order), way, 0) for score, way in sorted(ends)]
    heapify(waiting)
    while waiting:
        cost, _, way, tail = heappop(waiting)
        if (way, tail) in seen:
            continue
        seen.add((way, tail))
        if not way:
            characters = []
            while tail:
                character, tail = links[tail]
                characters.append(character)
            yield "".join(characters), -cost
            continue
        for score, before, lexicon, entry in reversed(arcs[way]):
            longer = tail
            for character in reversed(texts[lexicon][entry]):
                if (link := (character, longer)) not in tails:
                    tails[link] = len(links)
                    links.append(link)
                longer = tails[link]
            heappush(waiting, (cost + (arcs[way][0][0] - score), next(order), before, longer))
