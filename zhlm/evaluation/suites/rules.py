"""zhlm bench --only rules"""

from collections.abc import Iterator, Sequence
from itertools import cycle
from pathlib import Path

from zhlm.evaluation import peers
from zhlm.evaluation.suites.check import _page
from zhlm.evaluation.timing import Row, each, fastest
from zhlm.linting import rules
from zhlm.linting.project import Project
from zhlm.linting.reports.plain import Plain
from zhlm.linting.settings import Settings

_FILES, _HAN_A_FILE = 100, 1_000


def _check(folder: Path, settings: Settings) -> None:
    with Project([str(folder)], settings).results(1) as results:
        for result in results:
            if result.document:
                Plain().add(result.document, result.findings, settings)


def run(lines: Sequence[str], folder: Path) -> Iterator[Row]:
    """A run with every group of rules, beside one with none and beside autocorrect."""
    sentences, pages = cycle(lines), folder / "ruled"
    texts = [_page(sentences, _HAN_A_FILE) for _ in range(_FILES)]
    pages.mkdir(exist_ok=True)
    for number, text in enumerate(texts):
        (pages / f"{number:04}.md").write_bytes(text.encode())
    peer = peers.installed("autocorrect_py")
    ruled, plain, theirs = fastest(
        lambda: _check(pages, Settings(select=rules.GROUPS)),
        lambda: _check(pages, Settings()),
        each(peer and (lambda text: peer.lint_for(text, "a.md")), texts),
        repeats=3,
    )
    yield Row("check 100 files with every group", "s", ruled, "with none", plain)
    yield Row("what the groups add", "s", ruled - plain, "autocorrect", theirs)
