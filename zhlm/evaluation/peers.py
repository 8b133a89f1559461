"""The other tools that zhlm is measured against. Each is optional."""

import logging
import warnings
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

Cut = Callable[[str], list[str]]


def installed(name: str) -> Any:
    """Return the module, or None."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return import_module(name)
    except ImportError:
        return None


def jieba() -> Cut | None:
    """Return jieba's `lcut`, with its dictionary loaded."""
    if (module := installed("jieba")) is None:
        return None
    module.setLogLevel(logging.ERROR)
    module.initialize()
    return module.lcut


def kenlm(arpa: Path) -> Any:
    """Return KenLM's model of an ARPA file."""
    if (module := installed("kenlm")) is None:
        return None
    config = module.Config()
    config.show_progress, config.arpa_complain = False, module.ARPALoadComplain.NONE
    return module.Model(str(arpa), config)


def rjieba() -> Cut | None:
    """Return the `cut` of jieba's Rust port."""
    return None if (module := installed("rjieba")) is None else module.cut
