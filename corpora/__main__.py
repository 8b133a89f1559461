"""Rebuild the files in dicts/ from a data folder: python -m corpora DATA."""

import csv
import hashlib
from pathlib import Path

import click

MODELS = ("characters", "segmenter", "english", "corrector")  # each needs only those before it
ROOT = Path(__file__).parent.parent


def verify(data: Path) -> None:
    """Raise if a source is missing, and say so if one is not the file that the bundled models came from."""
    with open(ROOT / "corpora/manifest.tsv", encoding="utf-8") as manifest:
        for row in csv.DictReader(manifest, delimiter="\t", quoting=csv.QUOTE_NONE):
            if row["sha256"] and not (data / row["file"]).is_file():
                raise click.ClickException(
                    f"{data / row['file']} is missing. corpora/manifest.tsv says where it is from."
                )
            if row["sha256"] and hashlib.sha256((data / row["file"]).read_bytes()).hexdigest() != row["sha256"]:
                click.echo(f"{row['file']} differs from the manifest, so the models will differ too.", err=True)


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--only", multiple=True, type=click.Choice(MODELS), help="Build this model; repeat for more.")
def main(data: Path, only: tuple[str, ...]) -> None:
    """Rebuild the bundled models from the sources in DATA."""
    verify(data)
    for name in (name for name in MODELS if name in (only or MODELS)):
        click.echo(f"Building {name}.zhlm", err=True)
        if name == "characters":
            from corpora import characters

            model = characters.build()
        elif name == "segmenter":
            from corpora import segmenter

            model = segmenter.build(data)
        elif name == "english":
            from corpora import english

            model = english.build(english.misspellings(data))
        else:
            from corpora import corrector

            model = corrector.build(data)
        model.save(ROOT / f"dicts/{name}.zhlm")
        click.echo(f"Wrote dicts/{name}.zhlm, {model.nbytes / 1e6:.1f} MB", err=True)


if __name__ == "__main__":
    main()
