"""Choose the constants of `zhlm.quality` on training text, and measure them on test text.

python -m corpora.quality.build DATA [--fit]
"""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from random import Random

import click
import numpy as np
import opencc
from numpy.typing import NDArray

from corpora import text
from corpora.quality import junk
from zhlm.io.files import read_lines
from zhlm.io.table import format_table
from zhlm.lm.quality import LIMIT, Prices, Quality

COUNT = 1000  # lines of each kind
CHOICES = {
    "unknown": (5.0, 6.0, 7.0, 8.0),
    "foreign": (4.0, 4.5, 5.0),
    "allowance": (1.0, 2.0, 3.0, 4.0, 6.0),
    "repeats": (0.1, 0.2, 0.3, 0.4),
    "rarity": (0.0, 0.25, 0.5, 0.75, 1.0),
    "least": (0.0, 0.5, 1.0, 1.5, 2.0),
}
LIMITS = range(50, 2001, 50)
REJECTED = 0.98  # of each kind of junk but shuffled words, which no limit tells from hard prose
KEPT = 0.995  # of fluent text, by the limit at which prices are compared
SLIPPING = 0.025  # the most of any kind of junk, but shuffled words, that the default limit keeps
_HAN = re.compile("[\u4e00-\u9fff]")
Kinds = dict[str, list[str]]
Scores = dict[str, NDArray[np.float64]]


def _sample(lines: Iterable[str]) -> list[str]:
    long_enough = sorted({line for line in lines if len(_HAN.findall(line)) >= 10})
    return Random(0).sample(long_enough, min(COUNT, len(long_enough)))


def fluent(data: Path, *, test: bool) -> Kinds:
    """Return lines of ten Han characters or more, by their kind."""

    def unspaced(*names: str) -> list[str]:
        return ["".join(line.split()) for name in names for line in read_lines(data / f"segmentation/{name}.txt")]

    def corrected(*names: str) -> list[str]:
        return [line.split("\t")[1] for name in names for line in read_lines(data / f"correction/{name}.tsv")]

    if test:
        technical = list(read_lines(data / "correction/edited.test.txt"))
        kinds = {
            "news": unspaced("pku", "msr"),
            "everyday": corrected("cscd_ns.test", "sighan15_rev"),
            "specialist": unspaced("medforum", "patentchar") + corrected("ecspell_law"),
            "Traditional": unspaced("cityu"),
        }
    else:
        technical = [s for _, line in text.prose(data, held_out=True) for s in re.findall("[^。]+。?", line)]
        tagged = (line.split() for part in ("train", "dev") for line in read_lines(data / f"pos/gsdsimp.{part}.txt"))
        encyclopedia = ["".join(pair.rpartition("/")[0] for pair in pairs) for pairs in tagged]
        abstracts = (json.loads(paper)["text"] for paper in read_lines(data / "keywords/csl.dev.jsonl"))
        kinds = {
            "everyday": corrected("cscd_ns.dev", "nlpcc2023.dev"),
            "specialist": [s for abstract in abstracts for s in re.findall("[^。]+。?", abstract)],
            "encyclopedia": encyclopedia[::2],
            "Traditional": list(map(opencc.OpenCC("s2twp").convert, encyclopedia[1::2])),
        }
    kinds |= {"technical": technical, "with Latin terms": [s for s in technical if re.search("[A-Za-z]{2}", s)]}
    return {kind: _sample(lines) for kind, lines in kinds.items()}


def _clauses(line: str) -> Iterator[str]:
    """Yield the line in the shortest runs of clauses that have ten Han characters, which are the hardest to judge."""
    run = ""
    for clause in re.findall("[^，,。；！？]+[，,。；！？]?", line):
        if len(_HAN.findall(run := run + clause)) >= 10:
            yield run
            run = ""


def terse(data: Path, good: Kinds, *, test: bool) -> Kinds:
    """Return headlines, and lines as short as a review."""
    papers = map(json.loads, read_lines(data / f"keywords/csl.{'test' if test else 'dev'}.jsonl"))
    short = (run for kind in ("everyday", "specialist") for line in good[kind] for run in _clauses(line))
    return {"titles": _sample(paper["title"] for paper in papers), "short": _sample(short)}


def scored(kinds: Kinds, prices: Prices) -> Scores:
    """Return each kind's scores, sorted."""
    quality = Quality(prices=prices)
    return {kind: np.sort(quality.batch(lines)) for kind, lines in kinds.items()}


def wins(good: Scores, bad: Scores) -> NDArray[np.float64]:
    """Return, for each kind of junk and of fluent text, the share of all pairings that the fluent line wins."""
    return np.array([[np.searchsorted(g, b).mean() / len(g) for g in good.values()] for b in bad.values()])


def _limit(good: Scores) -> float:
    return float(np.quantile(np.concatenate(list(good.values())), KEPT))


def _merit(good: Scores, bad: Scores) -> tuple[float, float]:
    """A limit must first reject each kind of junk while it keeps fluent text; then the most wins are best."""
    rejected = min((scores > _limit(good)).mean() for kind, scores in bad.items() if kind != "shuffled words")
    return min(rejected, REJECTED), wins(good, bad).mean()


def fit(good: Kinds, bad: Kinds) -> Prices:
    """Return the best prices, one changed at a time."""
    prices = Prices(**{name: values[0] for name, values in CHOICES.items()})
    for name, values in [*CHOICES.items()] * 3:
        tried = [replace(prices, **{name: value}) for value in values]
        prices = max(tried, key=lambda p: _merit(scored(good, p), scored(bad, p)))
    return prices


def fit_limit(bad: Scores) -> int:
    """Return the highest limit that still rejects junk, so that registers harder than any here are kept too."""
    ceiling = min(np.quantile(scores, SLIPPING) for kind, scores in bad.items() if kind != "shuffled words")
    return max(limit for limit in LIMITS if limit <= ceiling)


def report(good: Scores, bad: Scores, limit: float) -> str:
    """Return the table of wins, with each kind's median and the share of it that the limit keeps."""
    rows = [
        [kind, *(f"{share:.1%}" for share in row), f"{np.median(scores):,.0f}", f"{(scores <= limit).mean():.1%}"]
        for (kind, scores), row in zip(bad.items(), wins(good, bad), strict=True)
    ]
    rows.append(["median", *(f"{np.median(scores):,.0f}" for scores in good.values()), "", ""])
    rows.append(["kept", *(f"{(scores <= limit).mean():.1%}" for scores in good.values()), "", ""])
    return format_table(["", *good, "median", "kept"], rows)


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--fit", "fitting", is_flag=True, help="Choose the constants, on training text.")
@click.option(
    "--locales", type=Path, default="/usr/share/locale", help="The gettext catalogs that give other languages."
)
def main(data: Path, fitting: bool, locales: Path) -> None:
    """Print how often a fluent line beats a junk line."""
    good = fluent(data, test=not fitting)
    foreign = {language: junk.messages(locales, language, held_out=not fitting) for language in junk.LANGUAGES}
    bad = junk.make([line for lines in good.values() for line in lines], foreign, COUNT)
    prices = fit(good, bad) if fitting else Prices()
    good |= terse(data, good, test=not fitting)
    shuffler = Random(0)
    bad["short lines shuffled"] = ["".join(shuffler.sample(line, len(line))) for line in good["short"]]
    limit = fit_limit(scored(bad, prices)) if fitting else LIMIT
    click.echo(f"{prices}, limit {limit:g}\n{report(scored(good, prices), scored(bad, prices), limit)}")


if __name__ == "__main__":
    main()
