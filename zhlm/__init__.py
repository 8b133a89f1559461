"""Chinese word segmentation, spelling correction and n-gram language models.

The names in `__all__` and `zhlm.compat.jieba` are the public API; every other module is internal.
Names load on first use, so that segmenting a sentence never waits for numpy.
"""

import sys
from importlib import import_module
from typing import TYPE_CHECKING

from zhlm.migrations.modules import OldModules as _OldModules

__version__ = "0.2.0"

sys.meta_path.append(_OldModules)

if TYPE_CHECKING:
    from zhlm import compat as compat
    from zhlm.correction.corrector import Corrector, correct
    from zhlm.correction.results import Correction, Edit, Suggestion
    from zhlm.io.container import ModelError
    from zhlm.keyphrases.extraction import Keyword, keywords
    from zhlm.lexicon.terms import Match, Terms
    from zhlm.linting.checking import check
    from zhlm.linting.findings import Finding
    from zhlm.lm.comparison import compare_models
    from zhlm.lm.model import NgramModel
    from zhlm.lm.quality import quality
    from zhlm.pinyin import Reading, from_pinyin
    from zhlm.segmentation.discovery import NewWord, discover_words
    from zhlm.segmentation.search import search_tokens
    from zhlm.segmentation.segmenter import Segmenter, segment, tag
    from zhlm.segmentation.sentences import sentences
    from zhlm.tagging.tagger import Token
    from zhlm.text.batches import SeqDataLoader, seq_data_iter_random, seq_data_iter_sequential
    from zhlm.text.time_machine import load_data_time_machine
    from zhlm.text.tokens import tokenize
    from zhlm.text.vocab import Vocab
    from zhlm.text.zipf import zipf

_MODULES = {
    "Correction": "correction.results",
    "Corrector": "correction.corrector",
    "Edit": "correction.results",
    "Finding": "linting.findings",
    "Keyword": "keyphrases.extraction",
    "Match": "lexicon.terms",
    "ModelError": "io.container",
    "NewWord": "segmentation.discovery",
    "NgramModel": "lm.model",
    "Reading": "pinyin",
    "Segmenter": "segmentation.segmenter",
    "SeqDataLoader": "text.batches",
    "Suggestion": "correction.results",
    "Terms": "lexicon.terms",
    "Token": "tagging.tagger",
    "Vocab": "text.vocab",
    "check": "linting.checking",
    "compare_models": "lm.comparison",
    "correct": "correction.corrector",
    "discover_words": "segmentation.discovery",
    "from_pinyin": "pinyin",
    "keywords": "keyphrases.extraction",
    "load_data_time_machine": "text.time_machine",
    "quality": "lm.quality",
    "search_tokens": "segmentation.search",
    "segment": "segmentation.segmenter",
    "sentences": "segmentation.sentences",
    "seq_data_iter_random": "text.batches",
    "seq_data_iter_sequential": "text.batches",
    "tag": "segmentation.segmenter",
    "tokenize": "text.tokens",
    "zipf": "text.zipf",
}

__all__ = [
    "Correction",
    "Corrector",
    "Edit",
    "Finding",
    "Keyword",
    "Match",
    "ModelError",
    "NewWord",
    "NgramModel",
    "Reading",
    "Segmenter",
    "SeqDataLoader",
    "Suggestion",
    "Terms",
    "Token",
    "Vocab",
    "check",
    "compare_models",
    "correct",
    "discover_words",
    "from_pinyin",
    "keywords",
    "load_data_time_machine",
    "quality",
    "search_tokens",
    "segment",
    "sentences",
    "seq_data_iter_random",
    "seq_data_iter_sequential",
    "tag",
    "tokenize",
    "zipf",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name == "compat":
            return import_module("zhlm.compat")
        if name not in _MODULES:
            raise AttributeError(f"module 'zhlm' has no attribute {name!r}")
        module = import_module(f"zhlm.{_MODULES[name]}")
        for own in (own for own, home in _MODULES.items() if home == _MODULES[name]):
            value = globals()[own] = getattr(module, own)
            if not isinstance(value, type):
                value.__module__ = __name__  # so that a pickle finds the function wherever it moves
        return globals()[name]

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
