"""Cut passages into sentences, and gather those into the batches that a masked model reads."""

from collections.abc import Iterable, Iterator

from zhlm.correction.neural import options
from zhlm.correction.neural.confusions import Confusions
from zhlm.correction.neural.options import Sentence
from zhlm.correction.neural.pieces import pieces
from zhlm.correction.neural.tables import Reader
from zhlm.correction.protocols import Passage

FLOOR = 0.002  # the least confidence of the n-gram model's candidates that are looked at


def sentences(passages: Iterable[Passage], reader: Reader) -> Iterator[Sentence]:
    """Yield the pieces of each passage, each with the candidates that start in it."""
    for number, passage in enumerate(passages):
        waiting = sorted(
            (c for c in passage.candidates if c.confidence >= FLOOR), key=lambda candidate: candidate[:3], reverse=True
        )
        for piece in pieces(passage.text, reader.vocabulary):
            own = []
            while waiting and waiting[-1].start < piece.end:
                own.append(waiting.pop())
            yield Sentence(number, passage, piece, own)


def batches(found: Iterable[Sentence], reader: Reader, confusions: Confusions) -> Iterator[list[Sentence]]:
    """Yield the sentences that have a place to judge, in lists of the size that the reader likes."""
    batch, size = list[Sentence](), 0
    for sentence in found:
        if any(options.places([sentence], confusions)):
            batch.append(sentence)
            size += len(sentence.piece.ids)
        if size >= reader.batch:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
