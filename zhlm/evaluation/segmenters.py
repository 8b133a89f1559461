"""Score segmenters side by side on gold sentences."""

import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from zhlm.evaluation.metrics import Hits, WordScore, score_words, word_spans
from zhlm.evaluation.peers import Cut
from zhlm.segmentation.segmenter import Segmenter


@dataclass(frozen=True)
class Result:
    """One segmenter on one set."""

    score: WordScore
    characters_per_second: float
    outputs: list[list[str]]


def compare(gold: Sequence[list[str]], cuts: Mapping[str, Cut], reference: Segmenter) -> dict[str, Result]:
    """Run each on the sentences without their spaces. A word is unknown if the reference's lexicon lacks it."""
    lines = list(map("".join, gold))
    known = {w for w in {w for words in gold for w in words} if reference.engine.model.knows(w)}
    results = {}
    for name, cut in cuts.items():
        cut(lines[0])
        start = time.perf_counter()
        outputs = list(map(cut, lines))
        rate = sum(map(len, lines)) / (time.perf_counter() - start)
        results[name] = Result(score_words(gold, outputs, known), rate, outputs)
    return results


def whole_names(cut: Cut, sentences: Iterable[tuple[str, Iterable[tuple[int, int, str]]]]) -> dict[str, float]:
    """Return the percentage of each kind of name that is one token. A sentence has its (start, end, kind) after it."""
    kinds = defaultdict[str, Hits](Hits)
    for text, names in sentences:
        tokens = set(word_spans(cut(text)))
        for start, end, kind in names:
            kinds[kind].wanted += 1
            kinds[kind].hits += (start, end) in tokens
    return {kind: hits.recall for kind, hits in kinds.items()}


def disagreements(gold: Sequence[list[str]], results: Mapping[str, Result]) -> Iterator[list[str]]:
    """Yield the sentence's number, the gold words and each segmenter's, for each stretch that they cut differently."""
    for number, words in enumerate(gold):
        text = "".join(words)
        ends = [{end for _, end in word_spans(cut)} for cut in [words, *(r.outputs[number] for r in results.values())]]
        for start, end in pairwise([0, *sorted(set.intersection(*ends))]):
            cuts = [[start, *(i for i in range(start + 1, end + 1) if i in own)] for own in ends]
            if any(cut != cuts[0] for cut in cuts):
                yield [str(number + 1), *("/".join(text[a:b] for a, b in pairwise(cut)) for cut in cuts)]
