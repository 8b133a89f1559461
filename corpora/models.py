"""The bundled models, and the order in which they are built. `corpora.NAME.build` makes dicts/NAME.zhlm."""

from collections.abc import Iterable
from importlib import import_module
from pathlib import Path

import click

from zhlm.io.container import bundled

ROOT = Path(__file__).parent.parent
# A model needs only those before it. Each group gets a new process, since zhlm keeps the models that it has opened;
# the last group's recipes share what they have counted and fitted.
GROUPS = (
    ("characters",),
    ("segmenter",),
    ("discovery",),
    ("tagger",),
    ("keywords",),
    ("english",),
    ("rules",),
    ("corrector", "associations", "ranker", "readings", "opinion"),
)
_RECIPES = {"associations": "corrector.associations", "ranker": "corrector.ranker", "opinion": "opinion"}
MODELS = tuple(name for group in GROUPS for name in group)


def rebuild(names: Iterable[str], data: Path) -> None:
    """Build and save these models, in this order."""
    for name in names:
        click.echo(f"Building {name}.zhlm", err=True)
        recipe = import_module(f"corpora.{_RECIPES.get(name, name + '.build')}")
        model = recipe.build() if name == "characters" else recipe.build(data)
        model.save(ROOT / f"dicts/{name}.zhlm")
        bundled.cache_clear()
        click.echo(f"Wrote dicts/{name}.zhlm, {model.nbytes / 1e6:.1f} MB", err=True)
