"""The figures of docs/figures/rules.md: python -m corpora.rules.score DATA SPLIT."""

import json
import random
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from functools import partial
from pathlib import Path
from typing import Any

import click
from markdown_it import MarkdownIt
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.footnote import footnote_plugin

from zhlm.correction.results import Correction
from zhlm.evaluation import peers
from zhlm.io.files import read_lines
from zhlm.linting import fixing, formats, rules
from zhlm.linting.checking import Checker
from zhlm.linting.findings import Finding
from zhlm.linting.settings import Settings

Change = tuple[int, int, int, str, str]  # a file's number, a line, a column, and what stood there before and after
_SAMPLE = 200
_JUDGE = MarkdownIt("commonmark").enable(["table", "strikethrough"]).use(footnote_plugin).use(admon_plugin)
_ADMONITION = re.compile(r"\{(?:note|warning|tip|hint|important)\}")  # MyST fences its prose
_SHOWN = (
    "text",
    "text_special",
    "inline",
    "html_block",
    "image",
    "admonition_open",
)  # tokens whose content is, or holds, prose


def structure(tokens: Any) -> list[object]:
    """Return all but the text of a document, as markdown-it parsed it."""
    return [
        [
            (token.type, token.markup, token.map, token.attrs.get("href"), token.attrs.get("src")),
            None if token.type in _SHOWN or _ADMONITION.match(token.info) else (token.info, token.content),
            structure(token.children or ()),
        ]
        for token in tokens
        if token.type not in ("text", "text_special")
    ]


def _changes(number: int, before: str, after: str) -> Iterator[Change]:
    for line, (old, new) in enumerate(zip(before.split("\n"), after.split("\n"), strict=False)):
        for tag, start, end, low, high in SequenceMatcher(None, old, new, False).get_opcodes() if old != new else ():
            if tag != "equal":
                yield number, line, start, old[start:end], new[low:high]


def _places(change: Change) -> Iterator[tuple[int, int, int]]:
    number, line, column, old, _ = change
    return ((number, line, at) for at in range(column, column + len(old) + 1))


def _sort_of(change: Change) -> str:
    old, new = change[3:]
    if not (old + new).strip():
        return "space added" if len(new) > len(old) else "space removed"
    return "letters" if any(map(str.isalnum, old + new)) else "punctuation"


def _show(title: str, rows: list[str]) -> None:
    click.echo("\n".join([f"\n# {title}: {len(rows)}", *random.Random(0).sample(rows, min(_SAMPLE, len(rows)))]))


def _in_context(text: str, start: int, end: int, right: str) -> str:
    return f"{text[max(start - 16, 0) : start]}⟦{text[start:end]}→{right}⟧{text[end : end + 14]}".replace("\n", "⏎")


def _fixes(name: str, texts: list[str], fixers: list[Callable[[str], str]]) -> list[str]:
    """Return the texts as fixed, and say how many that damages or leaves unsettled."""
    fixed, damaged, unsettled = [fix(text) for fix, text in zip(fixers, texts, strict=True)], 0, 0
    for fix, before, after in zip(fixers, texts, fixed, strict=True):
        if before != after:
            old, new = (structure(_JUDGE.parse(text)) for text in (before, after))
            damaged, unsettled = damaged + (old != new), unsettled + (fix(after) != after)
    click.echo(f"{name}: of {len(texts)} files, {damaged} change their structure, and {unsettled} change again")
    return fixed


def _compare(texts: list[str], *results: list[str]) -> None:
    """Say what each tool changes, and what it changes where the other touches nothing."""
    ours, theirs = ([one for n, text in enumerate(each) for one in _changes(n, texts[n], text)] for each in results)
    lines = [text.split("\n") for text in texts]
    for name, own, other in (("zhlm", ours, theirs), ("autocorrect", theirs, ours)):
        touched = {place for change in other for place in _places(change)}
        alone = [change for change in own if touched.isdisjoint(_places(change))]
        click.echo(f"{name}: {Counter(map(_sort_of, own))}; alone: {Counter(map(_sort_of, alone))}")
    _show("autocorrect alone", [_in_context(lines[n][i], at, at + len(old), new) for n, i, at, old, new in alone])


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("split", type=click.Choice(["train", "test"]))
@click.option("--labels", is_flag=True, help="Print samples to label, and compare with autocorrect.")
def main(data: Path, split: str, labels: bool) -> None:
    """Fix the Markdown files of DATA with every rule, and without the corrector. Each repository is a project."""
    files = [json.loads(line) for line in read_lines(data / f"correction/files.{split}.jsonl.xz", "utf-8")]
    texts, counts = [file["text"] for file in files], defaultdict[str, Counter[str]](Counter)
    for file in files:
        counts[file["repository"]].update(rules.spellings(file["text"]))
    preferred = {repository: rules.preferred(each) for repository, each in counts.items()}
    checker, markdown = Checker(Settings(select=rules.GROUPS)), formats.named("markdown")

    def check(repository: str, text: str) -> list[Finding]:
        return checker.check(text, markdown, correct=lambda t: Correction(t, t, []), spellings=preferred[repository])

    def fix(repository: str, text: str) -> str:
        return fixing.fix(text, check(repository, text), partial(check, repository)).text

    fixed = {"zhlm": _fixes("zhlm", texts, [partial(fix, file["repository"]) for file in files])}
    if not labels:
        return
    found = [(file["text"], one) for file in files for one in check(file["repository"], file["text"])]
    click.echo(sorted(Counter((one.edit.kind, one.fix) for _, one in found).items()))
    for group in rules.GROUPS:
        edits = [(text, one.edit) for text, one in found if rules.RULES[one.edit.kind].group == group]
        _show(group, [f"{edit.kind} {_in_context(text, edit.start, edit.end, edit.right)}" for text, edit in edits])
    if peer := peers.installed("autocorrect_py"):
        fixed["autocorrect"] = _fixes("autocorrect", texts, [lambda text: peer.format_for(text, "a.md")] * len(texts))
        _compare(texts, *fixed.values())


if __name__ == "__main__":
    main()
