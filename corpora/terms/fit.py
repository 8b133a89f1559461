"""Print the weights of zhlm/correction/zh/suspects.py: python -m corpora.terms.fit DATA.

The text is training text that the character model has not seen. About half of the sentences with a term have a slip.
"""

import json
import random
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

import click
import numpy as np
from pypinyin import lazy_pinyin
from sklearn.linear_model import LogisticRegression

import zhlm
from corpora.terms import slips
from zhlm.correction.zh import model as chinese
from zhlm.correction.zh.suspects import Evidence, suspects
from zhlm.correction.zh.terms import IN_DOCUMENT, SAFE
from zhlm.io.files import read_lines
from zhlm.io.pairs import read_pairs
from zhlm.io.table import format_table

Pairs = list[tuple[str, str]]  # as written, as meant
LISTED = 0.8  # of a text's names and keywords: the others must be left alone
FALSE_ALARM = 2  # changing a correct sentence costs this many missed slips
SUBJECTS = ("caijing", "law", "diming", "food", "car", "lishimingren", "IT", "animal")  # medicine is kept for testing


def slipped(term: str, rng: random.Random) -> str:
    """Return the term with a slip, most often of sound."""
    model, draw = chinese.default("learned"), rng.random()
    if draw < 0.2 and len(term) > 2:
        return rng.choice([slips.swap, slips.stray, slips.missing])(term, rng)
    if draw < 0.65:
        return slips.homophones(term, rng, rng.choice([1, 1, 2]))
    at, characters = rng.randrange(len(term)), model.known.characters
    alike = model.confusions.of(characters.index.get(term[at], 0)) or [(characters.index["的"], 0)]
    [(other, _)] = rng.choices(alike, [10 ** (logprob / 2) for _, logprob in alike])
    return term[:at] + characters.tokens[other] + term[at + 1 :]


def planted(sentences: list[str], terms: zhlm.Terms, rng: random.Random) -> Pairs:
    """Return each sentence as it is, and again with a slip in one of its terms."""
    pairs = [(sentence, sentence) for sentence in sentences]
    for sentence in sentences:
        if spans := [(a, b) for a, b, term in terms.scan(sentence) if sentence[a:b] == term]:
            [(a, b)] = rng.choices(spans, [b - a for a, b in spans])
            pairs.append((sentence[:a] + slipped(sentence[a:b], rng) + sentence[b:], sentence))
    return pairs


def coined(rows: list[Any], rng: random.Random) -> tuple[list[str], Pairs]:
    """Return made-up names, and the sentences with them in place of real ones, as they are and as pinyin input gives.

    A catalogue is full of brands that no language model has met, and an input method spells them in common characters.
    """
    letters = [c for row in rows for a, b, _ in row["names"] for c in row["text"][a:b] if slips.is_han(c)]
    letters, words, pairs = sorted(set(letters)), [], []
    for row in rows:
        for a, b, _ in rng.sample(row["names"], min(len(row["names"]), 1)):
            name = "".join(rng.choices(letters, k=rng.choice([2, 3, 3, 4])))
            typed = zhlm.from_pinyin(" ".join(lazy_pinyin(name)), 1)[0].text
            mixed = "".join(map(rng.choice, zip(name, typed, strict=False))) if len(typed) == len(name) else name
            words.append(name)
            before, after = row["text"][:a], row["text"][b:]
            pairs += [(before + written + after, before + name + after) for written in dict.fromkeys([name, mixed])]
    return words, pairs


def phrases_at_errors(pairs: Pairs) -> Iterator[str]:
    """Yield the pairs of words, of four characters or more, in which real errors were made."""
    segmenter = zhlm.Segmenter()
    for written, meant in pairs:
        for (start, cut), (_, end) in pairwise(segmenter.spans(meant)):
            if written[start:end] != meant[start:end] and min(cut - start, end - cut) > 1:
                yield meant[start:end]


def material(data: Path, rng: random.Random) -> Iterator[tuple[str, zhlm.Terms, Pairs]]:
    """Yield each kind of text, with its terms."""

    def some(words: list[str], share: float = LISTED) -> zhlm.Terms:
        return zhlm.Terms(w for w in dict.fromkeys(words) if len(w) > 1 and slips.is_han(w) and rng.random() < share)

    rows = [json.loads(line) for line in read_lines(data / "names/gsdsimp.train.jsonl")]
    names = some([row["text"][a:b] for row in rows for a, b, _ in row["names"]])
    yield "names", names, planted([row["text"] for row in rows], names, rng)
    words, pairs = coined(rows[::2], random.Random(1))
    yield "coined names", zhlm.Terms(words), pairs
    papers = [json.loads(line) for line in read_lines(data / "keywords/csl.dev.jsonl")]
    keywords = some([keyword for paper in papers for keyword in paper["keywords"]])
    yield "keywords", keywords, planted([s for paper in papers for s in zhlm.sentences(paper["text"])], keywords, rng)
    real = [(a, b) for a, b in read_pairs(data / "correction/cscd_ns.dev.tsv") if len(a) == len(b)]
    lists = some([word for subject in SUBJECTS for word in slips.thuocl(data, subject, 3)], 0.5)
    yield "THUOCL", lists, planted([meant for _, meant in real], lists, rng)
    yield "real errors", some(list(phrases_at_errors(real))), real


def samples(terms: zhlm.Terms, pairs: Pairs) -> Iterator[tuple[Evidence, bool, int]]:
    """Yield (evidence, whether the edit is right, weight) for each suspect outside the terms that are spelt right."""
    model = chinese.default("learned")
    for written, meant in pairs:
        spans = terms.scan(written)
        locked = {i for a, b, term in spans if written[a:b] == term for i in range(a, b)}
        for start, end, term, low, high, _, evidence in suspects(model, written, spans, len(terms)):
            if locked.isdisjoint(range(low, high)):
                in_place = len(written) == len(meant) and end - start == len(term)
                is_right = meant[start:end] == term if in_place else written[:start] + term + written[end:] == meant
                yield evidence, is_right, FALSE_ALARM if written == meant else 1


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(data: Path) -> None:
    """Fit the weights, and print them after what they do to the suspects."""
    found = {name: list(samples(terms, pairs)) for name, terms, pairs in material(data, random.Random(0))}
    source = np.repeat(list(found), [len(own) for own in found.values()])
    x, y, weight = (np.array(column) for column in zip(*(row for own in found.values() for row in own), strict=True))
    weights = LogisticRegression(fit_intercept=False, solver="newton-cholesky").fit(x, y, weight).coef_[0].round(2)
    made, safe = x @ weights >= 0, x @ weights + IN_DOCUMENT >= np.log(SAFE / (1 - SAFE))
    counted = {"slips": y, "mended": y & made, "safely": y & safe, "others": ~y, "changed": ~y & made}
    counted["as if safely"] = ~y & safe
    rows = [[name, *(own[source == name].sum() for own in counted.values())] for name in found]
    click.echo(format_table(["text", *counted], rows))
    click.echo(f"WEIGHTS = {Evidence(*weights.tolist())}")


if __name__ == "__main__":
    main()
