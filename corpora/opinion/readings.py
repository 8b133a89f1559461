"""What the masked model and the detector make of one fold's lines. It is dear, so it is kept, and has no labels."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np
from tqdm import tqdm

from corpora.opinion.material import is_among
from zhlm.correction.neural import batching
from zhlm.correction.neural.opinion import SEARCHES
from zhlm.correction.neural.reading import Reading, Tools
from zhlm.correction.protocols import Candidate, Judge, Passage
from zhlm.correction.zh.judges import candidates_in

LOWEST = 0.01  # the gate below which nothing is read
THINNED = 12  # between that and a line's own gate, one sentence in this many is read, and stands for the rest


class Seen(NamedTuple):
    """A sentence of a line."""

    line: str
    tokens: int
    doubt: float
    candidates: list[Candidate]  # the n-gram model's
    stands_for: int  # sentences; 0 if it was not read


class Found(NamedTuple):
    """The edits of one search, each after the index of its sentence, and a row of features for each."""

    edits: list[tuple[int, Candidate]]
    features: Any


class Readings(NamedTuple):
    """Of one fold."""

    sentences: list[Seen]
    found: dict[str, Found]

    @classmethod
    def of(cls, gates: Mapping[str, float], judge: Judge[Any], tools: Tools) -> "Readings":
        """Read the sentences of each line that reach its gate. Neither `judge` nor the tools have met the fold."""
        passages = (Passage(line, None, candidates_in(judge, line, batching.FLOOR)) for line in gates)
        seen, chosen = list[Seen](), []
        for sentence in batching.sentences(passages, tools.reader):
            line, doubt = sentence.passage.text, sentence.doubt
            is_drawn = doubt >= LOWEST and is_among(line[sentence.piece.start :], 1 / THINNED)
            stands_for = 1 if doubt >= gates[line] else THINNED * is_drawn
            chosen += [sentence._replace(number=len(seen))] * bool(stands_for)
            seen.append(Seen(line, len(sentence.piece.ids), doubt, sentence.candidates, stands_for))
        edits, rows = defaultdict[str, list[Any]](list), defaultdict[str, list[Any]](list)
        for batch in tqdm(list(batching.batches(chosen, tools.reader, tools.confusions)), "reading", leave=False):
            reading = Reading(batch, tools)
            for name, (search, features) in SEARCHES.items():
                if (described := search(reading)).edits:
                    edits[name] += described.edits
                    rows[name].append(described.matrix(features))
        return cls(seen, {name: Found(edits[name], np.vstack(rows[name])) for name in SEARCHES})


def by_sentence(edits: Iterable[tuple[int, Candidate]]) -> dict[int, list[Candidate]]:
    """Return the edits of each sentence."""
    found = defaultdict[int, list[Candidate]](list)
    for number, edit in edits:
        found[number].append(edit)
    return found
