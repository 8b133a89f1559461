"""Rebuild the files in dicts/ from a data folder: python -m corpora DATA."""

import csv
import hashlib
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import click

from corpora.models import GROUPS, MODELS, ROOT, rebuild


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
@click.option("--only", multiple=True, type=click.Choice(MODELS), help="Build this model; repeat for more.")
def main(data: Path, only: tuple[str, ...]) -> None:
    """Rebuild the bundled models from the sources in DATA."""
    verify(data)
    for group in GROUPS:
        if names := [name for name in group if name in (only or MODELS)]:
            with ProcessPoolExecutor(1, get_context("spawn")) as process:
                process.submit(rebuild, names, data).result()


if __name__ == "__main__":
    main()
