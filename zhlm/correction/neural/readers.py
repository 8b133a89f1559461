"""Load a masked language model, and read with it. Logs are natural."""

import sys
import threading
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any, Protocol, TypeAlias

from zhlm.correction.neural.pieces import Vocabulary

Row: TypeAlias = tuple[int, ...]  # a sentence's token ids
Spot: TypeAlias = tuple[int, int]  # the number of a row, and a place in it
Masked: TypeAlias = Callable[[Sequence[Spot]], Any]  # gives the table for these spots, each masked alone

_CPU_BATCH, _GPU_BATCH = 640, 4096  # tokens
_LOADING = threading.Lock()


class Reader(Protocol):
    """Gives tables of log p, with a row for each spot and a column for each character that it was loaded for."""

    vocabulary: Vocabulary
    batch: int  # tokens that are best read at once

    def read(self, rows: Sequence[Row], spots: Sequence[Spot]) -> tuple[Any, Masked]:
        """Return the table for the rows as they are written, and what gives it with masks."""


class _Model:
    """BERT takes the quick way of `bert.py`; any other architecture is run as transformers runs it."""

    def __init__(self, tokenizer: Any, model: Any, characters: str) -> None:
        import torch

        from zhlm.correction.neural.bert import Bert

        ids = tokenizer.get_vocab()
        marks = tokenizer.cls_token_id, tokenizer.sep_token_id, tokenizer.unk_token_id, tokenizer.mask_token_id
        self.vocabulary = Vocabulary(ids, *marks)
        self.batch = _CPU_BATCH if model.device.type == "cpu" else _GPU_BATCH
        self._columns = [ids.get(c, tokenizer.unk_token_id) for c in characters]
        self._absent = torch.tensor([c not in ids for c in characters], device=model.device)
        self._lock = threading.Lock()  # one pass already fills every core
        self._read = (
            Bert(model, self._columns, self.vocabulary.mask).read if Bert.runs(model) else partial(self._plain, model)
        )

    def read(self, rows: Sequence[Row], spots: Sequence[Spot]) -> tuple[Any, Masked]:
        with self._lock:
            logits, masked = self._read(rows, spots)

        def again(spots: Sequence[Spot]) -> Any:
            with self._lock:
                return self._table(masked(spots))

        return self._table(logits), again

    def _table(self, logits: Any) -> Any:
        return logits.float().masked_fill(self._absent, -1e4).log_softmax(1).cpu().numpy()

    def _plain(self, model: Any, rows: Sequence[Row], spots: Sequence[Spot]) -> tuple[Any, Masked]:
        import torch

        def logits(row: Row, places: list[int]) -> Any:
            return model(input_ids=torch.tensor([row], device=model.device)).logits[0, places][:, self._columns]

        def masked(spots: Sequence[Spot]) -> Any:
            return torch.cat([logits((*rows[r][:i], self.vocabulary.mask, *rows[r][i + 1 :]), [i]) for r, i in spots])

        return torch.cat([logits(row, [i for r, i in spots if r == number]) for number, row in enumerate(rows)]), masked


def load(name: str, characters: str) -> Reader:
    """Return the model of that name on Hugging Face, or in that folder. Each is loaded once in a process."""
    with _LOADING:
        return _load(name, characters)


@cache
def _load(name: str, characters: str) -> Reader:
    try:
        import torch
        from safetensors import SafetensorError
        from transformers import AutoModelForMaskedLM, AutoTokenizer
        from transformers.utils import logging
    except ImportError:
        raise ImportError("a second opinion needs torch and transformers: install zhlm's 'neural' extra.") from None
    verbosity, bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()  # it would list the weights that a masked model has no use for
    if not (sys.stderr and sys.stderr.isatty()):
        logging.disable_progress_bar()
    try:
        tokenizer = AutoTokenizer.from_pretrained(name)
        model, report = AutoModelForMaskedLM.from_pretrained(name, output_loading_info=True)
    except (OSError, ValueError, RuntimeError, SafetensorError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise ValueError(f"{name}: cannot be loaded as a masked language model: {cause}") from None
    finally:
        logging.set_verbosity(verbosity)
        if bars:
            logging.enable_progress_bar()
    if report["missing_keys"]:
        raise ValueError(f"{name}: this is no masked language model: it lacks {min(report['missing_keys'])}.")
    marks = tokenizer.mask_token_id, tokenizer.cls_token_id, tokenizer.sep_token_id, tokenizer.unk_token_id
    if None in marks or tokenizer.convert_tokens_to_ids("学") in (None, tokenizer.unk_token_id):
        raise ValueError(f"{name}: a second opinion needs a model with a token for each Chinese character.")
    device = "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu"
    return _Model(tokenizer, model.to(device).float().eval().requires_grad_(False), characters)
