"""The segmentation API of jieba 0.42.1, on zhlm's segmenter. docs/moving-from-jieba.md lists the differences."""

from typing import Any

from zhlm.compat.jieba._tokenizer import Tokenizer

__all__ = [
    "DEFAULT_DICT", "DEFAULT_DICT_NAME", "Tokenizer", "add_word", "cut", "cut_for_search", "del_word",
    "disable_parallel", "dt", "enable_parallel", "initialize", "lcut", "lcut_for_search", "load_userdict",
    "setLogLevel", "set_dictionary", "suggest_freq", "tokenize",
]  # fmt: skip
__version__ = "0.42.1"  # of the API

DEFAULT_DICT = None
DEFAULT_DICT_NAME = "dict.txt"  # Sphinx looks for this file, and does without it

dt = Tokenizer()
add_word = dt.add_word
cut = dt.cut
cut_for_search = dt.cut_for_search
del_word = dt.del_word
initialize = dt.initialize
lcut = dt.lcut
lcut_for_search = dt.lcut_for_search
load_userdict = dt.load_userdict
set_dictionary = dt.set_dictionary
suggest_freq = dt.suggest_freq
tokenize = dt.tokenize


def setLogLevel(log_level: Any) -> None:
    """Accept a level. zhlm logs nothing, so there is nothing to set."""


def enable_parallel(processnum: int | None = None) -> None:
    """Spread the lines of a long text over threads (default: one for each core). Results stay the same."""
    dt._use_threads(processnum)


def disable_parallel() -> None:
    """Go back to one thread."""
    dt._use_threads(1)


def __getattr__(name: str) -> Any:
    if name in ("posseg", "analyse"):
        raise AttributeError(f"jieba.{name} is not in zhlm yet: it will come later. Use jieba itself for it.")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
