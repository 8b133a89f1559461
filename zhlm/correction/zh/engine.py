"""Choose the edits to Chinese text, and list the replacements for a span."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, combinations, groupby, product

from zhlm.correction.channels import Channel
from zhlm.correction.protection import FREE, KEEP, NO_GAP
from zhlm.correction.protocols import Candidate, Passage, Rescorer
from zhlm.correction.results import Edit, apply
from zhlm.correction.zh.model import OPERATIONS, Model
from zhlm.io.container import Container
from zhlm.lm.model import parts_of
from zhlm.text.characters import scanner

_DE = frozenset("的地得")
_KINDS = {"word": "homophone-word", "idiom": "idiom", "delete": "extra", "insert": "missing", "swap": "swap"}
_APART = 3  # characters between edits whose evidence does not overlap
_ROUNDS = 3
_ALTERNATIVES = 5
_PAIRED = 8  # confusions of each character that are tried two at a time


class Chinese:
    """Finds errors with the ranker, or with a channel of the caller's and p(w | c) p(c) alone."""

    def __init__(self, model: Model, channel: Channel | None, opinion: Rescorer | None = None) -> None:
        self.opinion, self.layer = opinion, model.container
        self.model, self.channel, self.threshold = model, channel, model.threshold if channel is None else 0.5
        if opinion:
            self.threshold = opinion.threshold

    def edits(self, text: str, allowed: bytes | None, threshold: float) -> list[Edit]:
        """Return the edits in order. The neighbours of each are judged again once it is made."""
        edits = fresh = self._round(text, allowed, threshold)
        for _ in range(_ROUNDS - 1):
            if not fresh:
                break
            shifts = list(accumulate((len(e.right) - len(e.wrong) for e in edits), initial=0))
            ends = [edit.end + shift for edit, shift in zip(edits, shifts[1:], strict=True)]
            found = self._round(apply(text, edits), _beside(fresh, edits, allowed, len(text)), threshold)
            moves = [shifts[bisect_right(ends, edit.start)] for edit in found]
            fresh = [replace(e, start=e.start - move, end=e.end - move) for e, move in zip(found, moves, strict=True)]
            edits = sorted(edits + fresh, key=lambda edit: (edit.start, edit.end))
        return edits

    def document(self, text: str, allowed: bytes | None, threshold: float | None) -> list[Edit]:
        """Return the edits in order."""
        return self.edits(text, allowed, self.threshold if threshold is None else threshold)

    def adapted(self, texts: list[str], pairs: list[tuple[str, str]]) -> Container:
        """Return the model's container with what the texts and pairs teach."""
        from zhlm.correction.zh.adaptation import adapt

        return adapt(self.model, texts, pairs)

    def _round(self, text: str, allowed: bytes | None, threshold: float) -> list[Edit]:
        if self.channel is None:
            floor = min(threshold, self.opinion.floor) if self.opinion else threshold
            found = [self._named(text, *row[:7]) for row in self.model.rank(text, allowed, floor)]
        else:
            found = list(self._by_channel(self.channel, text, allowed))
        found = self.opinion([Passage(text, allowed, found)])[0] if self.opinion else found
        found.sort(key=lambda candidate: -candidate.confidence)
        rivals: dict[tuple[int, int], list[str]] = {}
        for start, end, right, *_ in found:
            rivals.setdefault((start, end), []).append(right)
        edits, taken = [], set[int]()
        for start, end, right, kind, confidence, *_ in found:
            if confidence >= threshold and taken.isdisjoint(range(start, end + 1)):
                taken.update(range(start - _APART + 1, end + _APART))
                others = tuple(rivals[start, end][1 : _ALTERNATIVES + 1])
                edits.append(Edit(start, end, text[start:end], right, confidence, kind, others))
        return sorted(edits, key=lambda edit: edit.start)

    def _by_channel(self, channel: Channel, text: str, allowed: bytes | None) -> Iterator[Candidate]:
        """Yield the candidates, each with its share of p(w | c) p(c) among those at its place and the text."""
        for _, place in groupby(self.model.propose(text, allowed, 0), key=lambda candidate: candidate[0]):
            candidates = list(place)
            odds = [
                channel(text[start:end], right) / channel(text[start:end], text[start:end]) * 10**gain
                for start, end, right, _, _, _, gain, _ in candidates
            ]
            yield from (
                self._named(text, *c[:7])._replace(confidence=own / (1 + sum(odds)))
                for c, own in zip(candidates, odds, strict=True)
                if own > 0
            )

    def _named(
        self, text: str, start: int, end: int, right: str, operation: int, entry: int, confidence: float, gain: float
    ) -> Candidate:
        name = OPERATIONS[operation]
        channel = float(self.model.confusions.channel[entry]) if entry >= 0 else self.model.settings["channel"][name]
        return Candidate(start, end, right, self._kind(text[start:end], right, name, entry), confidence, channel, gain)

    def _kind(self, wrong: str, right: str, operation: str, entry: int) -> str:
        if wrong in _DE and right in _DE:
            return "de"
        return _KINDS.get(operation if wrong else "insert") or self.model.confusions.kind(entry)

    def candidates(self, text: str, start: int, end: int) -> Iterator[tuple[str, float, float]]:
        """Yield (c, p(w | c), log10 p(c)) for what lies within two edits of w = text[start:end]."""
        before, written, after = text[max(start - 100, 0) : start], text[start:end], text[end : end + 100]
        best: dict[str, float] = {}
        for meant, logprob in self._variants(before, written, after):
            best[meant] = max(logprob, best.get(meant, logprob))
        for meant, logprob in best.items():
            channel = 10**logprob if self.channel is None else self.channel(written, meant)
            yield meant, channel, self.model.prior.logprob(before, meant, after)

    def _variants(self, before: str, written: str, after: str) -> Iterator[tuple[str, float]]:
        model, rates = self.model, self.model.settings["channel"]
        tokens, index = parts_of(model.characters).tokens, parts_of(model.characters).index
        ids = [index.get(character, 0) for character in scanner().fold(written)]
        options = [[(tokens[right], logprob) for right, logprob in model.confusions.of(i)] for i in ids]
        for i, character in enumerate(written):
            head, tail = written[:i], written[i + 1 :]
            yield from ((head + right + tail, logprob) for right, logprob in options[i])
            doubled = character in ((before + head)[-1:], (tail + after)[:1])
            yield (head + tail, rates["double"] if doubled else rates["delete"] + float(model.frequency[ids[i]]))
            if tail:
                yield head + tail[0] + character + tail[1:], rates["swap"]
                for word in model.homophones(ids[i], ids[i + 1]):
                    yield head + word + tail[1:], rates["word"]
        for i, j in combinations(range(len(written)), 2):
            for (a, first), (b, second) in product(options[i][:_PAIRED], options[j][:_PAIRED]):
                yield written[:i] + a + written[i + 1 : j] + b + written[j + 1 :], first + second
        for i in range(len(written) + 1):
            for character, _ in model.characters.predict((before + written[:i])[-4:], 30):
                if model.syllables[index[character], 0]:
                    yield written[:i] + character + written[i:], rates["insert"]


def _beside(fresh: list[Edit], edits: list[Edit], allowed: bytes | None, length: int) -> bytes:
    """Return the mask of the edited text that frees only the neighbours of the fresh edits."""
    mask = bytearray(length + 1)
    for edit in fresh:
        low, high = max(edit.start - _APART - 1, 0), min(edit.end + _APART + 1, length)
        mask[low:high] = bytes([FREE]) * (high - low) if allowed is None else allowed[low:high]
    pieces, done = list[bytearray](), 0
    for edit in edits:
        mask[edit.end] &= NO_GAP
        pieces += mask[done : edit.start], bytearray([KEEP]) * len(edit.right)
        done = edit.end
    return b"".join([*pieces, mask[done:length]])
