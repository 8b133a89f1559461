"""Score Terms.lookup on made slips: python -m corpora.scores.lookup DATA."""

import random
import time
from pathlib import Path

import click

import zhlm
from corpora.terms.slips import SLIPS, thuocl
from zhlm.io.table import format_table


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--subject", default="medical", help="Which of THUOCL's lists.")
@click.option("--size", default=5000, help="Terms in the list. Past THUOCL's own, they are joined from two halves.")
@click.option("--queries", default=1000)
def main(data: Path, subject: str, size: int, queries: int) -> None:
    """Print how often the term is first, and in the first three, for each kind of slip."""
    rng, listed = random.Random(0), thuocl(data, subject, 4)
    real = rng.sample(listed, min(size, len(listed)))
    words = dict.fromkeys(real)
    while len(words) < size:
        words[rng.choice(real)[: rng.randint(2, 4)] + rng.choice(real)[-rng.randint(2, 4) :]] = None
    start = time.process_time()
    terms = zhlm.Terms(rng.sample(list(words), size))
    click.echo(f"{size:,} terms, built in {time.process_time() - start:.2f} s")
    rows = []
    for kind, slip in SLIPS.items():
        typed = {term: slip(term, rng) for term in rng.sample(real, queries)}
        start = time.process_time()
        found = {term: [match.text for match in terms.lookup(query, 3)] for term, query in typed.items()}
        milliseconds = 1000 * (time.process_time() - start) / queries
        shares = (100 * sum(term in best[:n] for term, best in found.items()) / queries for n in (1, 3))
        rows.append([kind, *(f"{share:.1f}" for share in shares), f"{milliseconds:.2f}"])
    click.echo(format_table(["slip", "first, %", "in three, %", "ms"], rows))


if __name__ == "__main__":
    main()
