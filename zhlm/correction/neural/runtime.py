"""Read with a converted BERT, on ONNX Runtime."""

import json
import os
import threading
from collections.abc import Sequence
from functools import partial
from itertools import accumulate, chain, groupby
from typing import Any

import numpy as np

from zhlm.correction.neural.pieces import Vocabulary
from zhlm.correction.neural.tables import Pass, Patch, Patched, Row, Spot

_UNSEEN = np.float32(-1e4)  # added to the score of a token that is out of sight
_FATAL_ONLY = 4  # of what it logs; errors are raised as well


class Runtime:
    """A `Reader`. model: the path or the contents of a file from `conversion.py`."""

    batch = 768  # each pass also costs about 15 tokens' time, to stream the weights

    def __init__(self, model: str | bytes, threads: int) -> None:
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # or it would report to its maker, from its import on
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = threads, _FATAL_ONLY
        options.enable_mem_pattern = False  # it would plan anew for each size of batch, and keep the plans
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL  # it is written fused
        options.add_session_config_entry("session.force_spinning_stop", "1")  # idle between passes
        self._session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"], enable_fallback=False)
        metadata = self._session.get_modelmeta().custom_metadata_map
        self.vocabulary = Vocabulary(*json.loads(metadata["vocabulary"]))
        self._outputs = [output.name for output in self._session.get_outputs()]
        earlier = [given.name for given in self._session.get_inputs() if given.name.endswith((".keys", ".values"))]
        self._nothing = dict.fromkeys(earlier, np.zeros((0, int(metadata["width"])), np.float32))
        self._lock = threading.Lock()  # one pass already fills every core

    def read(self, rows: Sequence[Row], spots: Sequence[Spot]) -> Pass:
        """Read the rows as they are written."""
        starts = list(accumulate(map(len, rows), initial=0))
        inputs = {
            "ids": _integers(list(chain(*rows))),
            "places": _integers([place for row in rows for place in range(len(row))]),
            "wanted": _integers([starts[row] + place for row, place in spots]),
            "own": [_span(start, len(row)) for start, row in zip(starts, rows, strict=False)],
            "kept": [_span(0, 0)] * len(rows),
            "sight": [np.zeros((1, 1, len(row), len(row)), np.float32) for row in rows],
        }
        with self._lock:
            table, states, *memory = self._session.run(self._outputs, inputs | self._nothing)
        return Pass(table, states, partial(self._patched, rows, starts, dict(zip(self._nothing, memory, strict=True))))

    def _patched(
        self, rows: Sequence[Row], starts: list[int], memory: dict[str, Any], patches: Sequence[Patch]
    ) -> Patched:
        """Compute each patch's window. It sees itself, and the rest of its row as the first pass left it."""
        ids, places, wanted = list[int](), list[int](), list[int]()
        for patch in patches:
            wanted += range(len(ids) + 1, len(ids) + 1 + len(patch.ids))
            ids += patch.applied(rows)[patch.window.start : patch.window.stop]
            places += patch.window
        own, kept, sights, done = [], [], [], 0
        for number, some in groupby(patches, key=lambda patch: patch.row):
            windows = [(i, patch.window.start, patch.window.stop) for i, patch in enumerate(some) for _ in patch.window]
            (which, low, high), every = np.array(windows).T[:, :, None], np.arange(len(rows[number]))
            own.append(_span(done, len(windows)))
            kept.append(_span(starts[number], len(every)))
            sights.append(np.hstack([(low <= every) & (every < high), which != which.T])[None, None] * _UNSEEN)
            done += len(windows)
        tokens = {"ids": _integers(ids), "places": _integers(places), "wanted": _integers(wanted)}
        with self._lock:
            given = tokens | {"own": own, "kept": kept, "sight": sights} | memory
            return Patched(*self._session.run(self._outputs[:2], given))


def _integers(values: Sequence[int]) -> Any:
    return np.array(values, np.int64)


def _span(start: int, size: int) -> Any:
    """Return the numbers of a row's tokens, as a batch of one."""
    return np.arange(start, start + size, dtype=np.int64)[None]
