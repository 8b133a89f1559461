"""Score Corrector(terms=) on medical queries and on names: python -m corpora.scores.terms DATA."""

import json
import random
from collections.abc import Iterator
from pathlib import Path

import click

import zhlm
from corpora.terms.slips import homophones, is_han, thuocl
from zhlm.io.files import read_lines
from zhlm.io.pairs import read_pairs
from zhlm.io.table import format_table

Pairs = list[tuple[str, str]]


def names(path: Path, shortest: int, rng: random.Random) -> tuple[list[str], Pairs]:
    """Return the names, and each sentence as it is and again with one or two homophones in one of its names."""
    words, pairs = [], []
    for row in map(json.loads, read_lines(path)):
        text = row["text"]
        spans = [(a, b) for a, b, _ in row["names"] if b - a >= shortest and is_han(text[a:b])]
        words += [text[a:b] for a, b in spans]
        pairs.append((text, text))
        for a, b in rng.sample(spans, min(len(spans), 1)):
            pairs.append((text[:a] + homophones(text[a:b], rng, rng.randint(1, min(b - a - 1, 2))) + text[b:], text))
    return list(dict.fromkeys(words)), pairs


def sets(data: Path) -> Iterator[tuple[str, list[str], Pairs]]:
    """Yield each test's name, terms and (written, meant) pairs."""
    rng, queries = random.Random(0), list(read_pairs(data / "correction/pyc_mcsc.tsv"))
    yield "pyc_mcsc, all medical terms", thuocl(data, "medical"), queries
    yield "pyc_mcsc, those of 4 or more", (long := thuocl(data, "medical", 4)), queries
    yield "pyc_mcsc, 5,000 of those", rng.sample(long, 5000), queries
    for shortest in (2, 3):
        yield f"msra, names of {shortest} or more", *names(data / "names/msra.test.jsonl", shortest, rng)


def scores(corrector: zhlm.Corrector, pairs: Pairs) -> list[str]:
    """Return the strict sentence F1 and the false alarms."""
    results = [(written, meant, corrector(written).text) for written, meant in pairs]
    hits = sum(written != meant == made for written, meant, made in results)
    changed, faulty = sum(written != made for written, _, made in results), sum(a != b for a, b in pairs)
    alarms = sum(written == meant != made for written, meant, made in results)
    return [f"{200 * hits / (changed + faulty):.1f}", f"{100 * alarms / (len(pairs) - faulty):.1f}"]


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(data: Path) -> None:
    """Print F1 and the share of correct sentences that are changed, with the terms and without."""
    rows = [
        [name, len(words), *scores(zhlm.Corrector(terms=words), pairs), *scores(zhlm.Corrector(), pairs)]
        for name, words, pairs in sets(data)
    ]
    click.echo(format_table(["set", "terms", "F1", "false alarms, %", "F1 without", "false alarms without, %"], rows))


if __name__ == "__main__":
    main()
