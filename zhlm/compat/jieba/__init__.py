"""The API of jieba 0.42.1, on zhlm's models. docs/moving-from-jieba.md lists the differences."""

import logging
import re
from importlib import import_module
from typing import Any

from zhlm.compat.jieba._inputs import resolve_filename, strdecode
from zhlm.compat.jieba._tokenizer import Tokenizer
from zhlm.text.parallel import thread_count

__all__ = [
    "DEFAULT_DICT", "DEFAULT_DICT_NAME", "Tokenizer", "add_word", "calc", "cut", "cut_for_search", "default_logger",
    "del_word", "disable_parallel", "dt", "enable_paddle", "enable_parallel", "get_DAG", "get_FREQ", "get_dict_file",
    "initialize", "lcut", "lcut_for_search", "load_userdict", "log_console", "pool", "re_eng", "re_han_default",
    "re_skip_default", "re_userdict", "resolve_filename", "setLogLevel", "set_dictionary", "strdecode", "string_types",
    "suggest_freq", "text_type", "tokenize", "user_word_tag_tab",
]  # fmt: skip
__version__ = "0.42.1"  # of the API

DEFAULT_DICT = None
DEFAULT_DICT_NAME = "dict.txt"  # Sphinx looks for this file, and does without it

# Programs read these, silence them or replace them. None of them changes what zhlm does.
default_logger = logging.getLogger("jieba")
log_console = logging.StreamHandler()
pool = None
re_eng = re.compile("[a-zA-Z0-9]")
re_han_default = re.compile("([\u4e00-\u9fd5a-zA-Z0-9+#&\\._%\\-]+)")
re_skip_default = re.compile("(\r\n|\\s)")
re_userdict = re.compile("^(.+?)( [0-9]+)?( [a-z]+)?$")
string_types = (str,)
text_type = str

dt = Tokenizer()
add_word = dt.add_word
calc = dt.calc
cut = dt.cut
cut_for_search = dt.cut_for_search
del_word = dt.del_word
get_DAG = dt.get_DAG
get_dict_file = dt.get_dict_file
initialize = dt.initialize
lcut = dt.lcut
lcut_for_search = dt.lcut_for_search
load_userdict = dt.load_userdict
set_dictionary = dt.set_dictionary
suggest_freq = dt.suggest_freq
tokenize = dt.tokenize
user_word_tag_tab = dt.user_word_tag_tab


def get_FREQ(k: str, d: Any = None) -> Any:
    """Return the word's count, or `d` if it is unknown."""
    return dt.FREQ.get(k, d)


def setLogLevel(log_level: Any) -> None:
    """Set the level of `default_logger`, to which zhlm writes nothing."""
    default_logger.setLevel(log_level)


def enable_parallel(processnum: int | None = None) -> None:
    """Spread the lines of a long text over threads (default: one for each core). Results stay the same."""
    dt.threads = thread_count(processnum)


def disable_parallel() -> None:
    """Go back to one thread."""
    dt.threads = 1


def enable_paddle() -> None:
    """Do nothing: `use_paddle` is ignored, as jieba ignores it where Paddle is missing."""


def __getattr__(name: str) -> Any:
    if name in ("posseg", "analyse"):
        return import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
