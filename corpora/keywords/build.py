"""Build dicts/keywords.zhlm: the IDF table, the terms, the stop words and the weights that rank candidates."""

import json
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_matrix

from corpora import text
from corpora.work import Work
from zhlm._core.keyphrases.phrase_ranking import WEIGHTS, Feature, features
from zhlm.io.container import Container, pack_strings
from zhlm.io.files import read_lines
from zhlm.keyphrases.extraction import METHODS, Extractor
from zhlm.keyphrases.lists import KIND, STORED_STEPS, key_of
from zhlm.segmentation.segmenter import GRAINS, Segmenter

DOCUMENT = 400  # characters; the corpus is paragraphs, and neighbours are joined up to this size
LEAST = 4  # documents, for a word to be in the table
RAREST = 10  # a word with a higher IDF is left out too, and gets the usual one; this keeps the file small
TERM_LISTS = ("THUOCL_IT.txt", "THUOCL_caijing.txt", "THUOCL_car.txt", "THUOCL_law.txt", "THUOCL_medical.txt")
PENALTY = 10.0  # on the squares of the hashed weights; chosen by cross-validation on csl.dev
LIGHT_VERBS = (
    "应当 应该 能够 必须 可能 愿意 进行 予以 具有 包括 成为 认为 觉得 知道 没有 是否 是"  # with the modal ones
)
ENGLISH = """a about after all also an and any are as at be because been before being between both but by can could
did do does each eg etc for from had has have he her here him his how i ie if in into is its may me more most must my
no nor not of on one only or other our out over she should so some such than that the their them then there these they
this those through to too under up very vs was we were what when where which while why will with would you your"""


class Paper(NamedTuple):
    """A text and its authors' keywords."""

    text: str
    keywords: list[str]


def papers(path: Path) -> list[Paper]:
    """Return the papers of a CSL file."""
    rows = map(json.loads, read_lines(path, "utf-8"))
    return [Paper(f"{row['title']}。{row['text']}", row["keywords"]) for row in rows]


def stop_words(data: Path) -> list[str]:
    """Return the stop words. Single Han characters are left to their tags, as 光 and 非 also begin terms."""
    listed = [line.strip() for line in read_lines(data / "lexicon/stopwords.txt", "utf-8")]
    return sorted({key_of(word) for word in listed if len(word) > 1} | {*LIGHT_VERBS.split(), *ENGLISH.split()})


def terms(data: Path) -> set[str]:
    """Return the terms of the word lists that are long enough to be phrases."""
    listed = {word for name in TERM_LISTS for word in text.lexicon(data, name)}
    listed |= {line.split("\t")[0] for line in read_lines(data / "lexicon/computing.tsv", "utf-8")}
    return {key_of(word) for word in listed if 3 <= len(word) <= 8}


def documents(work: Work) -> Iterator[tuple[str, str]]:
    """Yield each document after its source's name, less the lines that overlap a test set."""
    allowed = {hash("".join(line.split())) for line in work.lines("lines")}
    lines = ((source, line.replace(" ", "")) for source, line in text.lines(work.data))
    prose = (("technical", line) for _, line in text.prose(work.data))
    for part in (lines, prose):
        for source, own in groupby(part, lambda pair: pair[0]):
            document = ""
            for line in (line for _, line in own if hash("".join(line.split())) in allowed):
                if len(document := f"{document}{line}\n") >= DOCUMENT:
                    yield source, document
                    document = ""


def idf_table(sourced: Iterable[tuple[str, str]], segmenters: list[Segmenter]) -> tuple[dict[str, float], float]:
    """Return the IDF of each word of either grain, and that of a word too rare to list.

    A source counts by the square root of its size, so that Wikipedia does not drown the rest.
    """
    shares: dict[str, float] = defaultdict(float)
    seen, total, size = Counter[str](), 0.0, 0
    for _, own in groupby(sourced, lambda pair: pair[0]):
        counts, number = Counter[str](), 0
        for _, document in own:
            counts.update(set().union(*(segmenter(document) for segmenter in segmenters)))
            number += 1
        for word, count in counts.items():
            if any(map(str.isalpha, word)):
                shares[key := key_of(word)] += count / math.sqrt(number)
                seen[key] += count
        total, size = total + math.sqrt(number), size + number
    usual = math.log(size / LEAST)
    return {w: max(-math.log(shares[w] / total + LEAST / size / 2), 0) for w in sorted(seen) if seen[w] >= LEAST}, usual


def fit(extractor: Extractor, method: str, examples: list[Paper], penalty: float = PENALTY) -> Any:
    """Return the weights under which each paper's keywords are likeliest among its candidates (a softmax)."""
    values, slots, ends, wanted, starts = [], [], [0], list[bool](), []
    for paper in examples:
        keys, found = set(map(key_of, paper.keywords)), features(extractor.document(paper.text, method))
        starts += [len(wanted)] * bool(found)
        for candidate, own in found:
            slots += [slot for slot, _ in own]
            values += [value for _, value in own]
            ends.append(len(slots))
            wanted.append(key_of(candidate) in keys)
    matrix, target = csr_matrix((values, slots, ends), (len(wanted), WEIGHTS)), np.array(wanted, float)
    paper_of = np.repeat(np.arange(len(starts)), np.diff([*starts, len(wanted)]))
    hits = np.add.reduceat(target, starts)
    penalties = np.where(np.arange(WEIGHTS) < Feature.NUMBERS, 0.1, penalty)

    def loss(weights: Any) -> tuple[float, Any]:
        scores = matrix @ weights
        odds = np.exp(scores)
        totals = np.add.reduceat(odds, starts)
        cost = hits @ np.log(totals) - target @ scores + penalties @ weights**2 / 2
        return cost, matrix.T @ (odds * (hits / totals)[paper_of] - target) + penalties * weights

    return minimize(loss, np.zeros(WEIGHTS), jac=True, method="L-BFGS-B", options={"maxiter": 100}).x.astype(np.float32)


def tables(data: Path, sourced: Iterable[tuple[str, str]]) -> Container:
    """Return the model without its weights."""
    idf, usual = idf_table(sourced, [Segmenter(grain=grain) for grain in GRAINS])
    steps = {
        word: step for word, value in idf.items() if (step := round(value * STORED_STEPS)) <= RAREST * STORED_STEPS
    }
    arrays = {
        "words": pack_strings(steps),
        "idf": bytes(steps.values()),
        "terms": pack_strings(sorted(terms(data))),
        "stop_words": pack_strings(stop_words(data)),
    }
    return Container.build(KIND, {"usual": usual}, arrays)


def build(work: Work) -> None:
    """Save the model."""
    model, examples = tables(work.data, documents(work)), papers(work.data / "keywords/csl.dev.jsonl")
    weights = {method: fit(Extractor(model=model), method, examples) for method in METHODS}
    model.changed({}, weights).save(work.model("keywords"))
