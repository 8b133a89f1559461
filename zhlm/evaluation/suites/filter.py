"""zhlm bench --only filter"""

import json
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import zhlm
from zhlm.evaluation import peers
from zhlm.evaluation.samples import RATE, characters, rates, written
from zhlm.evaluation.timing import Row
from zhlm.lm.filtering import Filter
from zhlm.lm.quality import LIMIT, Quality


def _ours(quality: Quality, path: str, field: str | None, output: Path) -> None:
    with open(output, "wb") as kept:
        Filter(quality, "utf-8", field).by_limit([path], LIMIT, kept, None, print)


def _theirs(model: Any, path: str, field: str | None, output: Path) -> None:
    """The usual loop, with plain perplexity: it does nothing about unknown characters or repeats."""
    with open(path, encoding="utf-8") as lines, open(output, "w", encoding="utf-8") as kept:
        for line in lines:
            if model.perplexity(" ".join(json.loads(line)[field] if field else line)) <= LIMIT:
                kept.write(line)


def run(lines: Sequence[str], folder: Path) -> Iterator[Row]:
    """From file to file on one thread. KenLM gets the bundled character model too, in its fastest structure."""
    sample, quality, model = characters(lines, 3_000_000), Quality(), None
    if peers.installed("kenlm"):
        zhlm.NgramModel.default("char").to_arpa(folder / "characters.arpa")
        model = peers.kenlm(folder / "characters.arpa")
    records = [json.dumps({"id": n, "text": line}, ensure_ascii=False) for n, line in enumerate(sample)]
    for name, field, content in (("text", None, sample), ("JSON Lines", "text", records)):
        job = written(folder / "corpus", content), field, folder / "kept"
        peer: Callable[[], None] | None = partial(_theirs, model, *job) if model else None
        ours, theirs = rates(sample, partial(_ours, quality, *job), peer)
        yield Row(f"filter {name}", RATE, ours, "kenlm", theirs)
