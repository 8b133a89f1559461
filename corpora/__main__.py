"""Rebuild the files in dicts/ from a data folder: python -m corpora DATA."""

import csv
import hashlib
import sys
from pathlib import Path

import click

from corpora import running, steps
from corpora.running import ROOT
from corpora.work import Work

_FOLDER = click.Path(file_okay=False, resolve_path=True, path_type=Path)


def verify(data: Path) -> None:
    """Raise if a source is missing, and say so if one is not the file that the bundled models came from."""
    with open(ROOT / "corpora/manifest.tsv", encoding="utf-8") as manifest:
        rows = csv.DictReader(manifest, delimiter="\t", quoting=csv.QUOTE_NONE)
        checksums = {row["file"]: row["sha256"] for row in rows if row["sha256"]}
    for name, checksum in checksums.items():
        if not (data / name).is_file():
            raise click.ClickException(f"{data / name} is missing. corpora/manifest.tsv says where it is from.")
        if hashlib.sha256((data / name).read_bytes()).hexdigest() != checksum:
            click.echo(f"{name} differs from the manifest, so the models will differ too.", err=True)


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path))
@click.option(
    "--only",
    multiple=True,
    type=click.Choice(steps.MODELS),
    help="Build this model on the others as they are; repeat for more.",
)
@click.option("--work", type=_FOLDER, default=ROOT / "build/recipe", help="For what is made on the way [build/recipe].")
@click.option("--dicts", type=_FOLDER, default=ROOT / "dicts", help="Read and write the models here [dicts].")
def main(data: Path, only: tuple[str, ...], work: Path, dicts: Path) -> None:
    """Rebuild the bundled models from the sources in DATA. A step is redone only if something that it reads changed."""
    verify(data)
    sys.exit(running.run(steps.needed_for(only or steps.MODELS), Work(data, work, dicts)))


if __name__ == "__main__":
    main()
