"""Write teacher.tsv, the second opinion's verdicts on the held-out pages: python -m corpora.corrector.teacher DATA."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import click

from corpora.corrector import pages, pairs, verdicts
from zhlm.correction.neural.opinion import DEFAULT, Opinion
from zhlm.correction.protocols import Candidate
from zhlm.correction.zh.judges import Ranker
from zhlm.correction.zh.model import default

GATE = 0.1  # the ranker's confidence for which a sentence is read
BELIEVED = 0.2  # the least confidence that is kept
FILES, PROSE = 3, 6  # one page in this many is read


def write(judged: Iterable[tuple[str, Sequence[Candidate]]]) -> None:
    """Keep the believed candidates of each Simplified line."""
    rows = {verdicts.key(text, *c[:3]): c.confidence for text, own in judged for c in own if c.confidence >= BELIEVED}
    verdicts.TAUGHT.write_text("".join(f"{name}\t{100 * rows[name]:.0f}\n" for name in sorted(rows)), "utf-8")


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(data: Path) -> None:
    """Have the bundled second opinion read a share of the held-out pages in DATA."""
    every = pages.read(data, pairs.read(data))
    chosen = [page for page in every if page.is_file][::FILES] + [page for page in every if not page.is_file][::PROSE]
    lines = list(dict.fromkeys(line for page in chosen for line in page.lines))
    opinion = Opinion(DEFAULT, Ranker(default("learned")), cache=True)
    write(zip(lines, opinion([opinion.propose(line, None, GATE) for line in lines]), strict=True))


if __name__ == "__main__":
    main()
