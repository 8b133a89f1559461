"""zhlm bench --only opinion"""

import math
import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from unittest.mock import patch

import zhlm
from zhlm.correction.neural import checkpoints, weights
from zhlm.correction.neural.pieces import Vocabulary
from zhlm.correction.neural.runtime import Runtime
from zhlm.correction.neural.weights import DEFAULT
from zhlm.evaluation.timing import Row, fastest

_LINES = 600  # only some are read, so it takes this many for their share to be steady
_PEER_EVERY, _PEER_BATCH = 5, 8  # lines
_LONGEST = 510  # tokens between BERT's two marks
_WORD = re.compile(r"[^\W_\u3400-\u9fff]+|\S")
_MEASURE, _RATE = "correct {} with a second opinion, on one thread", "chars/s"


def run(lines: Sequence[str], folder: Path) -> Iterator[Row]:
    """Speed, with no cache, beside one float32 pass of the same model: what a fine-tuned corrector costs."""
    try:
        with patch.dict(os.environ, OMP_NUM_THREADS="1"):
            corrector = zhlm.Corrector(second_opinion=DEFAULT, cache=False)
    except ImportError:
        yield Row(f"{_MEASURE.format('text')} (needs the neural extra)", _RATE, math.nan, "", math.nan)
        return
    sample = list(lines[:: len(lines) // _LINES + 1])
    fewer, document = sample[::_PEER_EVERY], "\n".join(sample)
    jobs = lambda: corrector.batch(sample, threads=1), lambda: corrector.document(document), _one_pass(fewer)
    *ours, theirs = fastest(*jobs, repeats=2)
    size, peer = sum(map(len, sample)), sum(map(len, fewer)) / theirs
    for what, seconds in zip(("sentences", "a document"), ours, strict=True):
        yield Row(_MEASURE.format(what), _RATE, size / seconds, "one float32 pass", peer)


def _one_pass(lines: Sequence[str]) -> Callable[[], None]:
    """Return the job of predicting every token of the lines, on the same runtime, with no padding."""
    from zhlm.correction.neural.conversion import converted

    checkpoint = checkpoints.read(weights.folder(weights.chosen(DEFAULT)))
    vocabulary = checkpoint.vocabulary
    model = Runtime(converted(checkpoint, list(vocabulary.ids), quantised=False), threads=1)
    rows = [word_pieces(line, vocabulary) for line in lines]

    def job() -> None:
        for start in range(0, len(rows), _PEER_BATCH):
            batch = rows[start : start + _PEER_BATCH]
            model.read(batch, [(number, place) for number, row in enumerate(batch) for place in range(len(row))])

    return job


def word_pieces(line: str, vocabulary: Vocabulary) -> tuple[int, ...]:
    """Return the line as BERT's own tokenizer cuts it."""
    ids = [i for word in _WORD.findall(line) for i in _longest_first(word, vocabulary.ids) or [vocabulary.unknown]]
    return vocabulary.first, *ids[:_LONGEST], vocabulary.last


def _longest_first(word: str, ids: Mapping[str, int]) -> list[int]:
    """Return the ids of the word's pieces, or none if it has no such pieces."""
    found, prefix = list[int](), ""
    while word:
        if not (end := next((end for end in range(len(word), 0, -1) if prefix + word[:end] in ids), 0)):
            return []
        found.append(ids[prefix + word[:end]])
        word, prefix = word[end:], "##"
    return found
