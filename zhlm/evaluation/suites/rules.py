"""zhlm bench --only rules"""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import Any

from zhlm.evaluation import peers
from zhlm.evaluation.suites.check import page
from zhlm.evaluation.timing import Row, each, fastest
from zhlm.linting import rules
from zhlm.linting.formats.links import HAN
from zhlm.linting.project import Project
from zhlm.linting.reports.plain import Plain
from zhlm.linting.settings import Settings

_FILES, _HAN_A_FILE = 100, 1_000
_SPACE = re.compile(f"(?<=[{HAN}])(?=[A-Za-z0-9])|(?<=[A-Za-z0-9])(?=[{HAN}])")


def _check(folder: Path, settings: Settings) -> None:
    with Project([str(folder)], settings).results(1) as results:
        for result in results:
            if result.document:
                Plain().add(result.document, result.findings, settings)


def _linted(autocorrect: Any, text: str) -> object:
    return autocorrect.lint_for(text, "a.md")


def run(lines: Sequence[str], folder: Path) -> Iterator[Row]:
    """A run with every group of rules, beside one with none. The lines come without spaces, which is the worst case."""
    sentences, peer = cycle(lines), peers.installed("autocorrect_py")
    cramped = [page(sentences, _HAN_A_FILE) for _ in range(_FILES)]
    for name, texts in {"spaced": [_SPACE.sub(" ", text) for text in cramped], "unspaced": cramped}.items():
        (pages := folder / name).mkdir(exist_ok=True)
        for number, text in enumerate(texts):
            (pages / f"{number:04}.md").write_bytes(text.encode())
        ruled, plain, theirs = fastest(
            partial(_check, pages, Settings(select=rules.GROUPS)),
            partial(_check, pages, Settings()),
            each(peer and partial(_linted, peer), texts),
            repeats=3,
        )
        yield Row(f"check 100 {name} files with every group", "s", ruled, "with none", plain)
        yield Row("of which the rules take", "s", ruled - plain, "autocorrect", theirs)
