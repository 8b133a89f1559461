"""Write teacher.tsv, the second opinion's verdicts on the published text: python -m corpora.opinion.teacher DATA.

It takes them from a finished run of the recipe, and the next run fits the ranker on them.
"""

from pathlib import Path

import click

from corpora import opinion
from corpora.corrector import verdicts
from corpora.opinion.choosing import Found
from corpora.running import ROOT
from corpora.work import Work

BELIEVED = 0.2  # the least confidence that is kept


def write(found: Found) -> None:
    """Keep the believed candidates of each line."""
    rows = {verdicts.key(line, *c[:3]): c.confidence for (_, line), own in found.items() for c in own}
    believed = sorted(name for name, confidence in rows.items() if confidence >= BELIEVED)
    verdicts.TAUGHT.write_text("".join(f"{name}\t{100 * rows[name]:.0f}\n" for name in believed), "utf-8")


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--work", type=click.Path(exists=True, file_okay=False, path_type=Path), default=ROOT / "build/recipe")
def main(data: Path, work: Path) -> None:
    """Have forests that never saw a line judge what the masked model found in it."""
    lessons, readings = Work(data, work, ROOT / "dicts").recall("readings")
    found = opinion.fitted(lessons.samples, readings, plain=False)[1].found(lambda _: opinion.PAGE_GATE)
    write({(s.fold, s.source): found[s.fold, s.source] for s in lessons.samples if s.origin == "page"})


if __name__ == "__main__":
    main()
