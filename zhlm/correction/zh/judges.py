"""The judges that need no masked model: the noisy channel alone, the ranker, and an editor's memory of either."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from zhlm._core.correct.candidates import Operation
from zhlm._core.correct.checker import Found, Proposals
from zhlm.correction.channels import Channel, unchanged
from zhlm.correction.protocols import Candidate, Judge, Standards, Weigh
from zhlm.correction.zh import habitual
from zhlm.correction.zh.choosing import APART
from zhlm.correction.zh.documents import InDocument
from zhlm.correction.zh.model import Model

Proposed = tuple[str, Proposals]
Asked = tuple[str, bytes | None, float]  # the arguments of `propose`

ROUNDS = 3
_DE = frozenset("的地得")
_KINDS = {
    Operation.WORD: "homophone-word",
    Operation.IDIOM: "idiom",
    Operation.DELETE: "extra",
    Operation.DOUBLE: "extra",
    Operation.INSERT: "missing",
    Operation.SWAP: "swap",
}


class Alone(NamedTuple):
    """The `Calibration` that takes a judge's confidences as they are."""

    threshold: float

    def floor(self, threshold: float) -> float:
        """Return the least confidence from the judge that matters at this threshold."""
        return threshold

    def __call__(self, lines: Sequence[tuple[str, list[Candidate]]]) -> Weigh:
        """Return what changes no confidence."""
        return lambda text, candidates: candidates


def _candidate(model: Model, text: str, found: Found, confidence: float) -> Candidate:
    wrong = text[found.start : found.end]
    if wrong in _DE and found.right in _DE:
        kind = "de"
    else:
        kind = (_KINDS.get(found.operation) if wrong else "missing") or model.confusions.kind(found.entry)
    return Candidate(found.start, found.end, found.right, kind, confidence, found.channel, found.gain, found.screened)


class NoisyChannel:
    """A confidence is a candidate's share of p(w | c) p(c), among those at its place and the text as written.

    Such shares are not true chances, so a document cannot shift them, and no edit is safe.
    """

    standards = Standards(Alone(0.5), Alone(0.5), {}, APART, ROUNDS)

    def __init__(self, model: Model, channel: Channel) -> None:
        self._model, self._channel = model, channel

    def propose(self, text: str, allowed: bytes | None, floor: float) -> Proposed:
        """Return every candidate that the character model finds worth a look."""
        return text, self._model.unscreened.propose(text, allowed, 0)

    def __call__(self, proposed: Sequence[Proposed]) -> list[list[Candidate]]:
        """Return each text's candidates with their shares."""
        return [list(self._shares(*own)) for own in proposed]

    def _shares(self, text: str, proposals: Proposals) -> Iterator[Candidate]:
        def odds_of(found: Found) -> float:
            """Return p(w | c) p(c) over p(w | w) p(w)."""
            written = text[found.start : found.end]
            return self._channel(written, found.right) / unchanged(self._channel, written) * 10**found.gain

        for _, place in groupby(self._model.unscreened.listed(proposals), key=lambda found: found.start):
            odds = {found: odds_of(found) for found in place}
            total = 1 + sum(odds.values())
            yield from (_candidate(self._model, text, found, own / total) for found, own in odds.items() if own > 0)


class Ranker:
    """Boosted trees and a perceptron give the confidence, from p(w | c), p(c) and what else is known of the words."""

    def __init__(self, model: Model) -> None:
        self._model = model
        documents = InDocument(model.ranker)
        self.standards = Standards(Alone(model.settings["threshold"]), documents, documents.safe, APART, ROUNDS)

    def propose(self, text: str, allowed: bytes | None, floor: float) -> tuple[str, Proposals, list[Candidate]]:
        """Return the candidates that pass the screens, with their features, and the habitual typos."""
        return text, self._model.ranking.propose(text, allowed, floor), habitual.typos(self._model, text, allowed)

    def __call__(self, proposed: Sequence[tuple[str, Proposals, list[Candidate]]]) -> list[list[Candidate]]:
        """Return each text's candidates, at the places where one reaches the floor."""
        model, judged = self._model, []
        for text, proposals, known in proposed:
            ranked = [_candidate(model, text, found, found.confidence) for found in model.ranking.rank(proposals)]
            judged.append(habitual.joined(known, ranked) if known else ranked)
        return judged


class LineCache:
    """Asks another judge only about lines that it has not lately judged, as an editor needs. For one thread."""

    _SPARE = 2000  # lines that are kept beyond twice the longest text's

    def __init__(self, judge: Judge[Any]) -> None:
        self._judge, self.standards = judge, judge.standards
        self._known: dict[Asked, list[Candidate]] = {}  # the least lately used first
        self._room = self._SPARE

    def propose(self, text: str, allowed: bytes | None, floor: float) -> Asked:
        """Return only what was asked, since most lines will need no proposals."""
        return text, allowed, floor

    def __call__(self, proposed: Sequence[Asked]) -> list[list[Candidate]]:
        """Return what the other judge would."""
        known, new = self._known, list(dict.fromkeys(asked for asked in proposed if asked not in self._known))
        known.update(zip(new, self._judge([self._judge.propose(*asked) for asked in new]), strict=True))
        found = [known.setdefault(asked, known.pop(asked)) for asked in proposed]
        self._room = max(self._room, 2 * len(proposed) + self._SPARE)
        if len(known) > 2 * self._room:
            self._known = dict(list(known.items())[-self._room :])
        return found


def candidates_in(judge: Judge[Any], text: str, floor: float) -> list[Candidate]:
    """Return the candidates in one Simplified text that the judge did not screen out."""
    return [candidate for candidate in judge([judge.propose(text, None, floor)])[0] if not candidate.screened]
