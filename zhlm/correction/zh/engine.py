"""The Chinese engine: cuts a text into the lines that `decide` takes, and puts their edits together."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from zhlm.correction.channels import Channel
from zhlm.correction.decide import Question, decide
from zhlm.correction.protection import FREE
from zhlm.correction.protocols import Candidate, Judge
from zhlm.correction.results import Edit
from zhlm.correction.zh import documents, intended, suggestions
from zhlm.correction.zh.model import Model
from zhlm.io.container import Container
from zhlm.lexicon.japanese import japanese_spans
from zhlm.lexicon.scripts import Line, Writing
from zhlm.text.parallel import map_chunks, thread_count

_LINE = re.compile("[^\r\n]+")


def _chinese(text: str, allowed: bytes | None) -> bytes | None:
    """Return the mask with any Japanese locked, since its kanji are no misspelt Chinese."""
    if not (spans := list(japanese_spans(text))):
        return allowed
    mask = bytearray(allowed or bytes([FREE]) * len(text))
    for start, end in spans:
        mask[start:end] = bytes(end - start)
    return bytes(mask)


class Chinese:
    """Corrects with any judge. `channel` is the caller's p(w | c), which `candidates` shows in place of the model's."""

    def __init__(self, model: Model, judge: Judge[Any], channel: Channel | None = None) -> None:
        self.model, self.judge, self.channel, self.overlay = model, judge, channel, model.overlay
        self.threshold = judge.standards.sentences.threshold

    def edits(self, text: str, allowed: bytes | None, threshold: float) -> list[Edit]:
        """Return the edits in order, with each sentence judged alone."""
        return self._alone([(text, allowed)], threshold)[0]

    def many(
        self, texts: Sequence[str], masks: Sequence[bytes | None], threshold: float, threads: int | None
    ) -> list[list[Edit]]:
        """Return each text's edits."""
        masked, threads = list(zip(texts, masks, strict=True)), thread_count(threads)
        if self.judge.standards.threaded:
            return self._alone(masked, threshold)
        return map_chunks(lambda chunk: self._alone(chunk, threshold), masked, threads)

    def _alone(self, texts: Sequence[tuple[str, bytes | None]], threshold: float) -> list[list[Edit]]:
        lines = [(Line(text), _chinese(text, allowed)) for text, allowed in texts]
        return decide(Question(lines, self.judge.standards.sentences, threshold), self.judge, self._slips)

    def document(self, text: str, allowed: bytes | None, threshold: float | None) -> list[Edit]:
        """Return the edits in order, with the confidence that the whole text gives each."""
        calibration, writing, allowed = self.judge.standards.documents, Writing(text), _chinese(text, allowed)
        placed = [(m.start(), (m[0], allowed and allowed[m.start() : m.end()])) for m in _LINE.finditer(text)]
        distinct = dict.fromkeys(line for _, line in placed)
        lines = [(Line(own, writing), mask) for own, mask in distinct]
        question = Question(lines, calibration, calibration.threshold if threshold is None else threshold, writing)
        edits = dict(zip(distinct, decide(question, self.judge, self._slips), strict=True))
        return [replace(e, start=e.start + at, end=e.end + at) for at, line in placed for e in edits[line]]

    def is_safe(self, edit: Edit) -> bool:
        """Return whether such an edit of a document is nearly always right."""
        line = self.judge.standards.safe.get(edit.kind)
        return line is not None and edit.confidence >= line

    def adapted(self, texts: list[str], pairs: list[tuple[str, str]]) -> Container:
        """Return the overlay with what the texts and pairs teach."""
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
        """Return the candidates, less those against a turn of speech or a regional word of Traditional text."""

        def is_regional(candidate: Candidate) -> bool:
            pairs = documents.changed_pairs(line.simplified, candidate)
            return not self.model.known.regional.isdisjoint(pairs) or line.is_respelling(*candidate[:3])

        return [
            candidate
            for candidate in found
            if (candidate.screened or not intended.is_intended(line.simplified, candidate))
            and not (line.is_traditional(candidate.start) and is_regional(candidate))
        ]
