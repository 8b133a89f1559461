"""zhlm correct"""

import json
from collections.abc import Iterator
from dataclasses import asdict

import click

from zhlm.cli import common, correcting
from zhlm.correction.corrector import Corrector


@click.command("correct")
@common.inputs
@common.model("A corrector, or a language model.")
@common.options(correcting.basic, correcting.second_opinion, correcting.protecting)
@common.options(common.as_json, common.threads, common.output_in_place("as_json"), common.version)
def command(
    files: tuple[str, ...],
    texts: tuple[str, ...],
    encoding: str | None,
    model: str | None,
    language: str | None,
    threshold: float | None,
    channel: str | None,
    second_opinion: str | None,
    protect: tuple[str, ...],
    protect_file: tuple[str, ...],
    replacements: str | None,
    as_json: bool,
    threads: int,
    output: str | None,
) -> None:
    """Fix spelling errors, a line for each line read.

    \b
    zhlm correct --text 蓝球比赛
    zhlm correct scan.txt --channel ocr -o scan.fixed.txt
    zhlm correct --language en --json --text "Teh end"
    """
    corrector = Corrector(
        model,
        language=language or "zh",
        threshold=threshold,
        protect=[*protect, *common.words_in(protect_file)],
        replacements=replacements,
        channel=channel,
        second_opinion=second_opinion,
    )

    def work(lines: list[str]) -> Iterator[str]:
        for result in corrector.batch(lines, threads):
            yield json.dumps(asdict(result), ensure_ascii=False) if as_json else result.text

    prompt = threads == 1 and common.is_piped(files, texts)
    common.stream(work, common.lines_of(files, texts, encoding), output, prompt=prompt)
