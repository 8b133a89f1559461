"""The benchmarks of `zhlm bench`, a module each. Its `run` takes lines of text and a folder for its files."""

import pkgutil
from collections.abc import Iterator, Sequence
from importlib import import_module
from pathlib import Path

from zhlm.evaluation.timing import Row

SUITES = [module.name for module in pkgutil.iter_modules(__path__)]


def measure(suite: str, lines: Sequence[str], folder: Path) -> Iterator[Row]:
    """Yield the rows of one suite."""
    return import_module(f"{__name__}.{suite}").run(lines, folder)
