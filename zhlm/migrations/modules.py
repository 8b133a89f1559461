"""The modules that old pickles name, and that have since moved.

Every pickle imports zhlm first, which puts `OldModules` last on `sys.meta_path`. So this file imports next to nothing.
"""

from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

_PUBLIC = "zhlm"
_MOVED = {  # each old module, and the module that now has each of its names
    "zhlm.analysis": {},
    "zhlm.analysis.keywords": {"Keyword": _PUBLIC, "keywords": _PUBLIC},
    "zhlm.analysis.pinyin": {},
    "zhlm.analysis.pinyin.decoding": {"Reading": _PUBLIC, "from_pinyin": _PUBLIC},
    "zhlm.analysis.tagging": {"tag": _PUBLIC},
    "zhlm.lexicon.tagger": {"Token": _PUBLIC},
    "zhlm.segmentation.paths": {"Edge": "zhlm.migrations.states", "Link": "zhlm.migrations.states"},
    "zhlm.text.container": {"Container": "zhlm.io.container", "bundled": "zhlm.io.container", "ModelError": _PUBLIC},
}


class OldModules:
    """Finds and loads them, as in `importlib.abc`."""

    @classmethod
    def find_spec(cls, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        """Return how to make the module, if it is one of them."""
        return ModuleSpec(name, cls, is_package=not _MOVED[name]) if name in _MOVED else None  # type: ignore[arg-type]

    @staticmethod
    def create_module(spec: ModuleSpec) -> None:
        """Leave it to Python to make an empty module."""

    @staticmethod
    def exec_module(module: ModuleType) -> None:
        """Give the module its names."""
        for name, home in _MOVED[module.__name__].items():
            setattr(module, name, getattr(import_module(home), name))
