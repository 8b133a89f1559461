"""The corrector's whole decision: for the written text w, the text c that maximises p(w | c) p(c)."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from zhlm.correction.protocols import Calibration, Candidate, Judge
from zhlm.correction.results import Edit
from zhlm.correction.zh.choosing import choose, with_neighbours
from zhlm.lexicon.scripts import Line, Writing


class Question(NamedTuple):
    """What is asked of some lines, each with the mask of what may be edited in it."""

    lines: Sequence[tuple[Line, bytes | None]]
    calibration: Calibration  # of sentences that stand alone, or of a document
    threshold: float
    writing: Writing | None = None  # of the document


def decide(
    question: Question, judge: Judge[Any], slips: Callable[[Line, list[Candidate]], list[Candidate]]
) -> list[list[Edit]]:
    """Return each line's edits. `slips` keeps the candidates that mend an error, and spares turns of speech."""
    lines, calibration, threshold, writing = question
    floor, standards = calibration.floor(threshold), judge.standards

    def judged(lines: Sequence[tuple[Line, bytes | None]]) -> list[list[Candidate]]:
        # 1. Propose what lies within two edits, by sound, shape and habit.
        proposed = [judge.propose(line.simplified, allowed, floor) for line, allowed in lines]
        # 2. Judge: by p(w | c) p(c) alone, by the ranker, or by the ranker and then a masked model.
        return [own and slips(line, own) for (line, _), own in zip(lines, judge(proposed), strict=True)]

    found = judged(lines)
    if not any(found):
        return [[] for _ in lines]
    # 3. Weigh each confidence by the rest of the text, if that is a document.
    weigh = calibration([(line.simplified, own) for (line, _), own in zip(lines, found, strict=True)])

    def chosen(line: Line, candidates: list[Candidate]) -> list[Edit]:
        # 4. Choose the most confident edits that lie apart.
        return choose(line, weigh(line.simplified, candidates), threshold, standards.apart)

    def again(text: str, allowed: bytes) -> list[Edit]:
        line = Line(text, writing)
        return chosen(line, judged([(line, allowed)])[0])

    # An edit changes the context of its neighbours, so they go through the same steps once it is made.
    return [
        with_neighbours(line.text, allowed, chosen(line, own), again, standards.rounds) if own else []
        for (line, allowed), own in zip(lines, found, strict=True)
    ]
