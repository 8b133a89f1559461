"""jieba.analyse: single words as keywords, by jieba's own formulas. `zhlm.keywords` also finds phrases."""

from typing import Any

from zhlm.compat.jieba.analyse.textrank import TextRank
from zhlm.compat.jieba.analyse.tfidf import TFIDF
from zhlm.io.writing import StrPath

__all__ = [
    "TFIDF", "TextRank", "default_textrank", "default_tfidf", "extract_tags", "set_idf_path", "set_stop_words",
    "textrank", "tfidf",
]  # fmt: skip

default_tfidf = TFIDF()
default_textrank = TextRank()

extract_tags = tfidf = default_tfidf.extract_tags  # as in jieba, these two hide the modules of their names
textrank = default_textrank.extract_tags
set_idf_path = default_tfidf.set_idf_path


def set_stop_words(stop_words_path: StrPath) -> None:
    """Add the words of a file to the stop words of `extract_tags` and `textrank`."""
    default_tfidf.set_stop_words(stop_words_path)
    default_textrank.set_stop_words(stop_words_path)


def __getattr__(name: str) -> Any:
    if name != "ChineseAnalyzer":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    try:
        from zhlm.compat.jieba.analyse.analyzer import ChineseAnalyzer
    except ModuleNotFoundError as error:
        raise ImportError("ChineseAnalyzer needs Whoosh: pip install whoosh") from error
    return ChineseAnalyzer
