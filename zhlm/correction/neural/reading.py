"""The first pass over a batch of sentences, from which each kind of edit is then looked for. Logs are natural."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from zhlm.correction.neural import options
from zhlm.correction.neural.confusions import Confusions
from zhlm.correction.neural.detector import FAULTS, Detector
from zhlm.correction.neural.options import Sentence
from zhlm.correction.neural.tables import Pass, Patch, Reader
from zhlm.lm.model import NgramModel

NONE = -30.0  # for what a token does not have
MARKS = {
    "written": "its log p, unmasked",
    "doubt": "log p of the likeliest other character, less that",
    **{f"suspicion {fault}": f"the detector's log-odds for {fault!r}" for fault in FAULTS},
}
_MARGIN = 2  # tokens that may be asked for beyond a row's marks


class Tools(NamedTuple):
    """What a reading needs."""

    reader: Reader
    confusions: Confusions
    prior: NgramModel  # the character model
    detector: Detector | None  # if it suits the reader


def doubts(table: Any, written: Any) -> Any:
    """Return by how much each row's likeliest other column leads the written one."""
    rows, others = np.arange(len(table)), table.copy()
    others[rows, written] = -1e4
    return np.maximum(others.max(1) - table[rows, written], NONE)


def suspicions_in(first: Pass, patches: Sequence[Patch], detector: Detector | None) -> Any:
    """Return the log-odds of each fault once a patch is made, the greatest over its tokens."""
    if not (detector and patches):
        return np.full((len(patches), len(FAULTS)), NONE)
    ends, suspicions = np.cumsum([len(patch.window) for patch in patches]), detector(first.patched(patches).states)
    return np.array([window[1:-1].max(0) for window in np.split(suspicions, ends[:-1])])


class Reading:
    """Sentences, read as they are written. The table of `first` has a row for each of the `places`."""

    def __init__(self, sentences: Sequence[Sentence], tools: Tools) -> None:
        self.sentences, self.tools, self.places = sentences, tools, list(options.places(sentences, tools.confusions))
        rows = [sentence.piece.ids for sentence in sentences]
        self.first = tools.reader.read(rows, [place[:2] for place in self.places])
        self._marks = np.full((len(rows), max(map(len, rows)) + 2 * _MARGIN, len(MARKS)), NONE, np.float32)
        (row, token, _, written), table = np.array(self.places).T, self.first.table
        own = table[np.arange(len(table)), written]
        self._marks[row, token + _MARGIN, :2] = np.column_stack([own, doubts(table, written)])
        self.fluency = np.bincount(row, own, len(rows)) / np.bincount(row, minlength=len(rows)).clip(1)
        if tools.detector:
            suspicions = np.split(tools.detector(self.first.states), np.cumsum(list(map(len, rows)))[:-1])
            for marks, found in zip(self._marks, suspicions, strict=True):
                marks[_MARGIN + 1 : _MARGIN + len(found) - 1, 2:] = found[1:-1]

    def marks(self, rows: Any, tokens: Any) -> dict[str, Any]:
        """Return a column for each of the MARKS, of these tokens."""
        return dict(zip(MARKS, self._marks[rows, tokens + _MARGIN].T, strict=True))

    def elsewhere(self, rows: Any, starts: Any, ends: Any) -> Any:
        """Return the greatest suspicion in each row, away from a span of its tokens."""
        tokens = np.arange(self._marks.shape[1]) - _MARGIN
        away = (tokens < starts[:, None] - _MARGIN) | (tokens >= ends[:, None] + _MARGIN)
        return np.where(away, self._marks[:, :, 2:].max(2)[rows], NONE).max(1)
