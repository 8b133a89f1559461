"""Choose what the coarse grain keeps whole: jieba's longer words, places, set terms, and organisations."""

import re
from collections import Counter

from corpora import text
from corpora.segmenter import labels, mending
from corpora.work import Work
from zhlm._core.segment.lattice import BEAM
from zhlm._core.segment.user_words import UserWords
from zhlm.io.files import read_lines
from zhlm.segmentation.model import Model

MOST = 150_000
COMMON = 10_000  # jieba's commonest are kept even where the lexicon has them, since a context may cut them up
ENTITIES = ("ORG", "LOC")  # LAC's tags
LEAST = 3  # times that LAC found an entity
# What a listing counts as, beside the counts of jieba's dictionary.
LISTED = 4
DIVISION = 10

_COMPOUND = re.compile("[一-鿿]{3,16}")


def chosen(work: Work, model: Model) -> list[str]:
    """Return the folded compounds, the commonest first."""
    jieba = text.jieba_words()
    counts = Counter({word: jieba[word][0] for word in jieba.keys() - mending.overrun_names(jieba)})
    common = set(sorted((word for word in counts if len(word) > 2), key=lambda word: (-counts[word], word))[:COMMON])
    tagged = Counter(word for words in labels.answers(work, "lac") for word in words if word.endswith(ENTITIES))
    counts.update({word.rpartition("/")[0]: count for word, count in tagged.items() if count >= LEAST})
    for line in read_lines(work.data / "lexicon/divisions.tsv", "utf-8"):
        name, level = line.split("\t")
        counts[name] += LISTED if level == "township" else DIVISION
    entries = {line.split("\t")[1] for line in read_lines(work.data / "lexicon/cc_cedict.tsv", "utf-8")}
    counts.update({word: LISTED for word in entries if len(word) > 3 or word in counts})
    counts.update({word: 1 for word in text.lexicon(work.data, "THUOCL_*") if word in counts})
    no_words = UserWords()
    split = (
        model.scanner.symbols(word)
        for word in sorted(counts, key=lambda word: (-counts[word], len(word), word))
        if _COMPOUND.fullmatch(word)
        and (word in common or not model.knows(word) or len(model.cutter.cut(word, no_words, BEAM)) > 1)
    )
    return list(dict.fromkeys(split))[:MOST]
