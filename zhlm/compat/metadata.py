"""Makes importlib.metadata know the drop-in as jieba, since libraries ask it whether jieba is installed."""

import os
from importlib.metadata import Distribution, DistributionFinder
from pathlib import Path

from zhlm.compat.jieba import __version__

_FILES = {"METADATA": f"Metadata-Version: 2.1\nName: jieba\nVersion: {__version__}\n", "top_level.txt": "jieba\n"}


class _Jieba(Distribution):
    def read_text(self, filename: str) -> str | None:
        return _FILES.get(filename)

    def locate_file(self, path: "str | os.PathLike[str]") -> Path:
        return Path(__file__).parent / path


class JiebaFinder:
    """An entry of sys.meta_path that finds one distribution, and no module."""

    @staticmethod
    def find_spec(*_: object) -> None:
        """Leave every import to the other finders."""

    @staticmethod
    def find_distributions(context: DistributionFinder.Context | None = None) -> list[Distribution]:
        """Return the drop-in, if jieba or every distribution is asked for."""
        return [_Jieba()] if ((context and context.name) or "jieba").lower() == "jieba" else []
