"""Keep the second opinion's verdict on each sentence, so that a later run reads only what changed.

A key is a hash of all that the verdict depends on. A value holds numbers and the characters that the masked model
proposed, and none of the user's text.
"""

import json
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from importlib.metadata import version
from itertools import islice
from pathlib import Path
from typing import Any, TypeAlias

from zhlm.correction.neural import storage
from zhlm.correction.neural.options import Sentence
from zhlm.correction.protocols import Candidate
from zhlm.io.container import bundled
from zhlm.lm.model import NgramModel

Read: TypeAlias = Callable[[Sequence[Sentence]], Iterator[tuple[int, list[Candidate]]]]

_MODELS = "opinion", "segmenter", "characters"  # the bundled files that the features draw on, beside the prior
_AT_ONCE = 100  # verdicts that are saved together; an interrupted run keeps the rest of its work


class VerdictCache:
    """model: a digest of the masked model's weights. prior: the character model."""

    def __init__(self, model: str, prior: NgramModel) -> None:
        code = [path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))]
        files = [container.fingerprint for container in (prior.storage.container, *map(bundled, _MODELS))]
        self._salt = storage.digest(model, files, code, version("zhlm"), version("onnxruntime"))
        self._store = storage.Store(storage.folder() / "verdicts.sqlite")

    def verdicts(self, sentences: Sequence[Sentence], read: Read) -> dict[int, list[Candidate]]:
        """Return what `read` would yield, and ask it only about the sentences that are new."""
        if not sentences:
            return {}
        of_line = cache(storage.digest)  # a long line has many sentences
        keys = [
            storage.digest(self._salt, of_line(passage.text, passage.allowed), piece.start, candidates)
            for _, passage, piece, candidates in sentences
        ]
        known = self._store.get(keys)
        new = [(key, sentence) for key, sentence in dict(zip(keys, sentences, strict=True)).items() if key not in known]
        fresh = ((new[i][0], _packed(verdict, new[i][1])) for i, verdict in read([sentence for _, sentence in new]))
        while some := dict(islice(fresh, _AT_ONCE)):
            self._store.put(some)
            known |= some
        return {i: _unpacked(known[key], sentences[i]) for i, key in enumerate(keys) if key in known}


def _packed(verdict: list[Candidate], sentence: Sentence) -> bytes:
    """A candidate of the first judge may repeat the user's characters, as a swap does, so it goes by its index."""
    given = {candidate._replace(confidence=0): i for i, candidate in enumerate(sentence.candidates)}
    rows = [(given[bare], c.confidence) if (bare := c._replace(confidence=0)) in given else c for c in verdict]
    return json.dumps(rows, separators=(",", ":")).encode()


def _unpacked(value: bytes, sentence: Sentence) -> list[Candidate]:
    def candidate(row: list[Any]) -> Candidate:
        return sentence.candidates[row[0]]._replace(confidence=row[1]) if len(row) == 2 else Candidate(*row)

    return list(map(candidate, json.loads(value)))
