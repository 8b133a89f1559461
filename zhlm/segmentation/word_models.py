"""A segmenter that goes by a language model of words, or by a dictionary's counts, alone."""

from array import array
from collections.abc import Mapping
from math import log10

from zhlm._core.segment.tags import empty_table
from zhlm.io.container import Container, ModelError, pack_strings
from zhlm.io.writing import StrPath
from zhlm.lm.marks import MARKS
from zhlm.lm.model import NgramModel, open_model
from zhlm.lm.storage import KIND as LM_KIND
from zhlm.lm.storage import PREFIX
from zhlm.text.characters import scanner
from zhlm.text.cutting import KIND, WEIGHTS


def container_of(source: "StrPath | NgramModel") -> Container:
    """Return a saved segmenter as it is, and a language model as a segmenter."""
    if isinstance(source, NgramModel):
        return _around(source)
    container = open_model(source)
    return _around(NgramModel(container)) if container.kind == LM_KIND else container


def from_counts(counts: Mapping[str, int]) -> NgramModel:
    """Return the unigram model of a dictionary. An unknown word counts as seen once."""
    words = {word: count for word, count in counts.items() if count and word not in MARKS}
    seen = array("f", [1, 1, 1, *words.values()])
    total = sum(seen)
    arrays = {"counts": seen, "1.logprob": array("f", [log10(count / total) for count in seen])}
    settings = {"order": 1, "smoothing": "mle", "token": "word"}
    return NgramModel(Container.build(LM_KIND, settings, {**arrays, "vocabulary": pack_strings([*MARKS, *words])}))


def word_counts(words: NgramModel) -> "array[float]":
    """Return how often each token occurs; for a model without counts, in a million tokens."""
    arrays = words.storage.arrays
    if "counts" in arrays:
        return array("f", arrays["counts"])
    return array("f", [10 ** (6 + logprob) for logprob in arrays["1.logprob"]])


def _around(words: NgramModel) -> Container:
    """Return a segmenter that goes by this language model alone."""
    storage = words.storage
    if words.token == "char":
        raise ModelError(f"{storage.container.name}: wrong kind of model: a segmenter needs words, not characters.")
    counts, tokens = word_counts(words), storage.tokens
    if not storage.settings.get("folded"):
        tokens = list(map(scanner().symbols, tokens))
    commonest = {tokens[i]: i for i in sorted(range(len(MARKS), len(tokens)), key=counts.__getitem__)}
    lexicon = pack_strings(token if commonest.get(token) == i else "" for i, token in enumerate(tokens))
    settings, arrays = storage.as_part()
    no_tags = {"tag_weight": 0, "unknown_weight": 0, "unknown_bonus": 0, "longest_unknown": 1}
    arrays |= {PREFIX + "counts": counts, "lexicon": lexicon, "tags": empty_table()}
    return Container.build(KIND, settings | WEIGHTS | no_tags, arrays)
