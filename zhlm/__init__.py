"""Chinese word segmentation, spelling correction and n-gram language models.

The names in `__all__` and `zhlm.compat.jieba` are the public API; every other module is internal.
Names load on first use, so that segmenting a sentence never waits for numpy.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

if TYPE_CHECKING:
    from zhlm.correction.corrector import Corrector, correct
    from zhlm.correction.results import Correction, Edit, Suggestion
    from zhlm.io.container import ModelError
    from zhlm.lm.comparison import compare_models
    from zhlm.lm.model import NgramModel
    from zhlm.segmentation.segmenter import Segmenter, segment
    from zhlm.text.batches import SeqDataLoader, seq_data_iter_random, seq_data_iter_sequential
    from zhlm.text.time_machine import load_data_time_machine
    from zhlm.text.tokens import tokenize
    from zhlm.text.vocab import Vocab
    from zhlm.text.zipf import zipf

_MODULES = {
    "Correction": "correction.results",
    "Corrector": "correction.corrector",
    "Edit": "correction.results",
    "ModelError": "io.container",
    "NgramModel": "lm.model",
    "Segmenter": "segmentation.segmenter",
    "SeqDataLoader": "text.batches",
    "Suggestion": "correction.results",
    "Vocab": "text.vocab",
    "compare_models": "lm.comparison",
    "correct": "correction.corrector",
    "load_data_time_machine": "text.time_machine",
    "segment": "segmentation.segmenter",
    "seq_data_iter_random": "text.batches",
    "seq_data_iter_sequential": "text.batches",
    "tokenize": "text.tokens",
    "zipf": "text.zipf",
}

__all__ = [
    "Correction",
    "Corrector",
    "Edit",
    "ModelError",
    "NgramModel",
    "Segmenter",
    "SeqDataLoader",
    "Suggestion",
    "Vocab",
    "compare_models",
    "correct",
    "load_data_time_machine",
    "segment",
    "seq_data_iter_random",
    "seq_data_iter_sequential",
    "tokenize",
    "zipf",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module 'zhlm' has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"zhlm.{_MODULES[name]}"), name)
        return value

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
