"""jieba.analyse.analyzer: Chinese for the search library Whoosh."""

import re
from collections.abc import Callable, Collection, Iterator
from typing import Any

from whoosh import analysis
from whoosh.lang.porter import stem

from zhlm.compat import jieba

STOP_WORDS = analysis.STOP_WORDS | {"的", "了", "和"}

accepted_chars = re.compile("[\u4e00-\u9fd5]+")


class ChineseTokenizer(analysis.Tokenizer):  # type: ignore[misc]
    """Gives Whoosh the words of search mode, less single characters that are not Chinese."""

    def __call__(self, text: str, **kargs: Any) -> Iterator[Any]:
        token = analysis.Token()  # Whoosh's tokenizers reuse one
        for word, start, end in jieba.tokenize(text, mode="search"):
            if len(word) > 1 or accepted_chars.match(word):
                token.original = token.text = word
                token.pos, token.startchar, token.endchar = start, start, end
                yield token


def ChineseAnalyzer(
    stoplist: Collection[str] | None = STOP_WORDS,
    minsize: int = 1,
    stemfn: Callable[[str], str] = stem,
    cachesize: int = 50000,
) -> Any:
    """Return an analyzer that segments, lowers the case, drops stop words and stems English."""
    stops = analysis.StopFilter(stoplist=stoplist, minsize=minsize)
    stems = analysis.StemFilter(stemfn=stemfn, ignore=None, cachesize=cachesize)
    return ChineseTokenizer() | analysis.LowercaseFilter() | stops | stems
