"""The Chinese engine: finds each passage's candidates, has them judged, and chooses the edits."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from zhlm._core.correct.candidates import Operation
from zhlm._core.correct.checker import Found
from zhlm.correction.channels import Channel, unchanged
from zhlm.correction.protocols import Candidate, Passage, Rescorer
from zhlm.correction.results import Edit
from zhlm.correction.zh import documents, suggestions
from zhlm.correction.zh.choosing import APART, choose, with_neighbours
from zhlm.correction.zh.model import Model
from zhlm.io.container import Container
from zhlm.lexicon.scripts import Line, Writing

_DE = frozenset("的地得")
_KINDS = {
    Operation.WORD: "homophone-word",
    Operation.IDIOM: "idiom",
    Operation.DELETE: "extra",
    Operation.DOUBLE: "extra",
    Operation.INSERT: "missing",
    Operation.SWAP: "swap",
}


class Chinese:
    """Finds errors with the ranker, or with a channel of the caller's and p(w | c) p(c) alone."""

    def __init__(self, model: Model, channel: Channel | None = None, opinion: Rescorer | None = None) -> None:
        self.model, self.channel, self.opinion, self.layer = model, channel, opinion, model.layer
        self.threshold: float = opinion.threshold if opinion else 0.5 if channel else model.settings["threshold"]

    def edits(self, text: str, allowed: bytes | None, threshold: float) -> list[Edit]:
        """Return the edits in order. The neighbours of each are judged again once it is made."""
        if self.opinion:
            return self.many([text], [allowed], threshold)[0]

        def find(text: str, allowed: bytes | None) -> list[Edit]:
            line = Line(text)
            found = self.found(line.simplified, allowed, threshold)
            return choose(text, _restored(line, self._slips(line, found)), threshold) if found else []

        return with_neighbours(text, allowed, edits, find) if (edits := find(text, allowed)) else edits

    def many(self, texts: Sequence[str], masks: Sequence[bytes | None], threshold: float) -> list[list[Edit]]:
        """Return each text's edits. A second opinion reads all their lines together."""
        if not self.opinion:
            return [self.edits(text, mask, threshold) for text, mask in zip(texts, masks, strict=True)]
        split = [list(documents.lines_of(text, mask)) for text, mask in zip(texts, masks, strict=True)]
        lines = [(Line(part.text), part.allowed) for parts in split for part in parts]
        judged = iter(zip(lines, self.judged(lines, threshold), strict=True))
        return [
            [
                documents.moved(edit, part.start)
                for part, ((line, _), found) in zip(parts, judged, strict=False)
                for edit in choose(part.text, _restored(line, found), threshold, self.opinion.apart)
            ]
            for parts in split
        ]

    def document(self, text: str, allowed: bytes | None, threshold: float | None) -> list[Edit]:
        """Return the edits in order, with the confidence that the whole text gives each."""
        if self.channel is not None and not self.opinion:  # its confidences are not chances, so nothing can shift them
            return self.edits(text, allowed, self.threshold if threshold is None else threshold)
        settings, writing = self.model.ranker.part("document.")[0], Writing(text)
        least = settings["threshold"] if threshold is None else threshold
        floor, parts = min(least, documents.FLOOR), list(documents.lines_of(text, allowed))
        lines = {key: Line(key[0], writing) for key in dict.fromkeys((part.text, part.allowed) for part in parts)}
        found = dict(zip(lines, self.judged([(line, mask) for (_, mask), line in lines.items()], floor), strict=True))
        if not any(found.values()):
            return []
        evidence = documents.Evidence([(lines[key].simplified, found[key]) for key in lines], settings)

        def chosen(line: Line, candidates: list[Candidate]) -> list[Edit]:
            weighed = _restored(line, evidence.weighed(line.simplified, candidates))
            return choose(line.text, weighed, least, self.opinion.apart if self.opinion else APART)

        def find(text: str, allowed: bytes) -> list[Edit]:
            line = Line(text, writing)
            return chosen(line, self.judged([(line, allowed)], floor)[0])

        edits = {key: chosen(lines[key], candidates) for key, candidates in found.items() if candidates}
        if not self.opinion:
            edits = {key: with_neighbours(*key, own, find) for key, own in edits.items()}
        return [
            documents.moved(edit, part.start) for part in parts for edit in edits.get((part.text, part.allowed), ())
        ]

    def judged(self, lines: Sequence[tuple[Line, bytes | None]], floor: float) -> list[list[Candidate]]:
        """Return the candidates in each line's Simplified text, at the places where one reaches the floor."""
        if not self.opinion:
            return [self._slips(line, self.found(line.simplified, mask, floor)) for line, mask in lines]
        floor = min(floor, self.opinion.floor)
        found = self.opinion([Passage(x.simplified, mask, self.found(x.simplified, mask, floor)) for x, mask in lines])
        return [self._slips(line, own) for (line, _), own in zip(lines, found, strict=True)]

    def found(self, text: str, allowed: bytes | None, floor: float) -> list[Candidate]:
        """Return the n-gram model's candidates in Simplified text. One that a screen dropped has under 0 confidence."""
        if self.channel is not None:
            return list(self._by_channel(self.channel, text, allowed))
        return [self._named(text, c, c.confidence - (not c.ranked)) for c in self.model.rank(text, allowed, floor)]

    def adapted(self, texts: list[str], pairs: list[tuple[str, str]]) -> Container:
        """Return the layer with what the texts and pairs teach."""
        from zhlm.correction.zh.adaptation import adapt

        return adapt(self.model, texts, pairs)

    def candidates(self, text: str, start: int, end: int) -> Iterator[tuple[str, float, float]]:
        """Yield (c, p(w | c), log10 p(c)) for what lies within two edits of w = text[start:end]."""
        low = max(start - 100, 0)
        line, start, end = Line(text[low : end + 100]), start - low, end - low
        before, written, after = line.simplified[:start], line.simplified[start:end], line.simplified[end:]
        best: dict[str, tuple[float, str]] = {}
        for meant, logprob in suggestions.variants(self.model, before, written, after):
            shown = line.restored(start, end, meant)
            best[shown] = max((logprob, meant), best.get(shown, (logprob, meant)))
        for shown, (logprob, meant) in best.items():
            channel = 10**logprob if self.channel is None else self.channel(line.text[start:end], shown)
            yield shown, channel, self.model.prior.logprob(before, meant, after)

    def _slips(self, line: Line, found: list[Candidate]) -> list[Candidate]:
        """Return the candidates, less those that would change a word of Traditional text for the mainland's."""

        def is_regional(candidate: Candidate) -> bool:
            pairs = documents.changed_pairs(line.simplified, candidate)
            return not self.model.known.regional.isdisjoint(pairs) or line.is_respelling(*candidate[:3])

        return [
            candidate for candidate in found if not (line.is_traditional(candidate.start) and is_regional(candidate))
        ]

    def _by_channel(self, channel: Channel, text: str, allowed: bytes | None) -> Iterator[Candidate]:
        """Yield the candidates, each with its share of p(w | c) p(c) among those at its place and the text."""

        def odds_of(found: Found) -> float:
            written = text[found.start : found.end]
            return channel(written, found.right) / unchanged(channel, written) * 10**found.gain

        for _, place in groupby(self.model.propose(text, allowed, 0), key=lambda found: found.start):
            odds = {found: odds_of(found) for found in place}
            yield from (self._named(text, c, own / (1 + sum(odds.values()))) for c, own in odds.items() if own > 0)

    def _named(self, text: str, found: Found, confidence: float) -> Candidate:
        wrong = text[found.start : found.end]
        if wrong in _DE and found.right in _DE:
            kind = "de"
        else:
            kind = (_KINDS.get(found.operation) if wrong else "missing") or self.model.confusions.kind(found.entry)
        return Candidate(found.start, found.end, found.right, kind, confidence, found.channel, found.gain)


class Remembering(Chinese):
    """An engine for one document that changes little between calls: it judges only the lines that are new."""

    def __init__(self, engine: Chinese) -> None:
        super().__init__(engine.model, engine.channel, engine.opinion)
        self._before: dict[tuple[str, bytes | None, float], list[Candidate]] = {}
        self._now = self._before

    def document(self, text: str, allowed: bytes | None, threshold: float | None) -> list[Edit]:
        """Return what `Chinese.document` does, and forget the lines that are gone."""
        self._before, self._now = self._now, {}
        return super().document(text, allowed, threshold)

    def judged(self, lines: Sequence[tuple[Line, bytes | None]], floor: float) -> list[list[Candidate]]:
        """Return what `Chinese.judged` does."""
        keys = [(line.simplified, mask, floor) for line, mask in lines]
        new = {key: line for key, line in zip(keys, lines, strict=True) if key not in self._before}
        self._before.update(zip(new, super().judged(list(new.values()), floor), strict=True))
        self._now.update((key, self._before[key]) for key in keys)
        return [self._now[key] for key in keys]


def _restored(line: Line, found: list[Candidate]) -> list[Candidate]:
    """Return the candidates in the line's own script."""
    return [c._replace(right=line.restored(*c[:3])) if line.is_traditional(c.start) else c for c in found]
