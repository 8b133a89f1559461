"""Read as transformers does, with a whole pass for each mask: for a GPU, and for models that `bert.py` is not."""

import sys
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors import SafetensorError
from transformers import AutoModelForMaskedLM, AutoTokenizer
from transformers.utils import logging

from zhlm.correction.neural.checkpoints import Checkpoint
from zhlm.correction.neural.pieces import Vocabulary
from zhlm.correction.neural.tables import ABSENT, Pass, Patch, Patched, Row, Spot, tapped

_GPU_ROWS = 64  # in a pass. A processor reads one, so that no padding can move its result


def gpu() -> str | None:
    """Return the name of the GPU that torch can use, if any."""
    return "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else None


def opened(folder: Path) -> tuple[Any, Vocabulary]:
    """Return the masked model in the folder, and its vocabulary. No code in the folder is run."""
    verbosity, bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()  # it would list the weights that a masked model has no use for
    if not (sys.stderr and sys.stderr.isatty()):
        logging.disable_progress_bar()
    safely = {"trust_remote_code": False, "local_files_only": True}
    try:
        model, report = AutoModelForMaskedLM.from_pretrained(folder, output_loading_info=True, **safely)
        tokenizer = AutoTokenizer.from_pretrained(folder, **safely)
    except (RuntimeError, SafetensorError) as error:
        raise ValueError(error) from None
    finally:
        logging.set_verbosity(verbosity)
        if bars:
            logging.enable_progress_bar()
    if report["missing_keys"]:
        raise ValueError(f"it lacks {min(report['missing_keys'])}.")
    marks = tokenizer.cls_token_id, tokenizer.sep_token_id, tokenizer.unk_token_id, tokenizer.mask_token_id
    return model.float().eval().requires_grad_(False), Vocabulary.checked(tokenizer.get_vocab(), *marks)


def checkpoint(folder: Path) -> Checkpoint:
    """Return a BERT that is saved in a form which only transformers reads."""
    model, vocabulary = opened(folder)
    return Checkpoint(model.config.to_dict(), vocabulary, {name: x.numpy() for name, x in model.state_dict().items()})


class Transformers:
    """A `Reader` for any masked model."""

    batch = 2048

    def __init__(self, folder: Path, characters: str, device: str) -> None:
        model, self.vocabulary = opened(folder)
        self._model, self._device, self._rows = model.to(device), device, 1 if device == "cpu" else _GPU_ROWS
        self._columns = torch.tensor([self.vocabulary.ids.get(c, -1) for c in characters], device=device)
        self._lock = threading.Lock()  # one pass already fills every core

    def read(self, rows: Sequence[Row], spots: Sequence[Spot]) -> Pass:
        """Read the rows as they are written."""

        def patched(patches: Sequence[Patch]) -> Patched:
            inner = [(copy, place) for copy, patch in enumerate(patches) for place in patch.window[1:-1]]
            table, states = self._run([patch.applied(rows) for patch in patches], inner)
            return Patched(table, np.vstack([own[patch.window] for own, patch in zip(states, patches, strict=True)]))

        table, states = self._run(rows, spots)
        return Pass(table, np.vstack(states), patched)

    def _run(self, rows: Sequence[Row], spots: Sequence[Spot]) -> tuple[Any, list[Any]]:
        """Return the table, and the states of each row."""
        tables, states = [], list[Any]()
        for start in range(0, len(rows), self._rows):
            width = max(map(len, some := rows[start : start + self._rows]))
            ids = torch.tensor([[*row, *[-1] * (width - len(row))] for row in some], device=self._device)
            with self._lock:
                found = self._model(ids.clamp_min(0), attention_mask=(ids >= 0).long(), output_hidden_states=True)
            layers = torch.cat([found.hidden_states[n] for n in tapped(len(found.hidden_states) - 1)], 2).cpu().numpy()
            states += (own[: len(row)] for own, row in zip(layers, some, strict=True))
            if wanted := [(row - start, place) for row, place in spots if start <= row < start + len(some)]:
                numbers, places = map(list, zip(*wanted, strict=True))
                tables.append(found.logits[numbers, places][:, self._columns])
        return torch.cat(tables).masked_fill(self._columns < 0, ABSENT).log_softmax(1).cpu().numpy(), states
