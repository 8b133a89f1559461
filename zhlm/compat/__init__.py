"""Other libraries' APIs on top of zhlm."""

import sys
from importlib import import_module

__all__ = ["install"]

# jieba.analyse.analyzer needs Whoosh, so it is left to be found in its package when asked for.
_MODULES = ("jieba", "jieba.posseg", "jieba.analyse", "jieba.analyse.tfidf", "jieba.analyse.textrank")


def install() -> None:
    """Make `import jieba`, `import jieba.posseg` and `import jieba.analyse` give zhlm's, in this process.

    Call it before importing what uses jieba: a module that has already imported the original keeps that.
    """
    ours = {name: import_module(f"{__name__}.{name}") for name in _MODULES}
    if sys.modules.get("jieba") is not ours["jieba"]:
        for name in [name for name in sys.modules if name.startswith("jieba.")]:
            del sys.modules[name]
    sys.modules.update(ours)
    if (finder := import_module(f"{__name__}.metadata").JiebaFinder) not in sys.meta_path:
        sys.meta_path.insert(0, finder)
