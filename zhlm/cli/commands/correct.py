"""zhlm correct"""

from collections.abc import Iterator
from dataclasses import asdict

import click

from zhlm.cli import answering, common, correcting, messages, reading, writing
from zhlm.correction.corrector import Corrector
from zhlm.io.pairs import read_replacements


@click.command("correct")
@common.options(common.inputs, common.field)
@common.model("A corrector, or a language model.")
@common.options(
    correcting.basic,
    correcting.second_opinion,
    correcting.no_cache,
    correcting.terms,
    correcting.protecting,
    common.columns,
    correcting.ignoring,
)
@click.option("--document", is_flag=True, help="Judge each file, or each --field, as one document, not line by line.")
@common.options(
    common.as_json, common.threads, common.output_in_place("as_json", keeps=(".csv", ".tsv")), common.version
)
def command(
    files: tuple[str, ...],
    texts: tuple[str, ...],
    encoding: str | None,
    field: str | None,
    model: str | None,
    language: str | None,
    threshold: float | None,
    channel: str | None,
    second_opinion: str | None,
    cache: bool,
    terms: tuple[str, ...],
    protect: tuple[str, ...],
    protect_file: tuple[str, ...],
    replacements: str | None,
    columns: str | None,
    ignore: tuple[str, ...],
    document: bool,
    as_json: bool,
    threads: int,
    output: str | None,
) -> None:
    """Fix spelling errors, a line for each line read.

    \b
    zhlm correct --text 蓝球比赛
    zhlm correct scan.txt --channel ocr -o scan.fixed.txt
    zhlm correct --document --ignore de article.txt
    zhlm correct notes.txt --terms drugs.txt
    zhlm correct posts.jsonl --field text
    zhlm correct --language en --json --text "Teh end"
    """
    corrector = Corrector(
        model,
        language=language or "zh",
        threshold=threshold,
        protect=[*protect, *common.words_in(protect_file, encoding)],
        replacements=read_replacements(replacements, encoding, columns) if replacements else None,
        channel=channel,
        second_opinion=second_opinion,
        terms=common.words_in(terms, encoding),
        ignore=ignore,
        cache=cache,
    )

    def work(lines: list[str]) -> Iterator[answering.Answer]:
        for result in map(corrector.document, lines) if document else corrector.batch(lines, threads):
            if not as_json:
                yield result.text
            elif field is None:
                yield asdict(result)
            else:
                yield {field: result.text, "source": result.source, "edits": list(map(asdict, result.edits))}

    if not document or field is not None:
        answering.answer(work, files, texts, encoding, field, output, threads, slow=second_opinion is not None)
        return
    with writing.writer(output) as out:
        for _, read in messages.progress(reading.sources(files, texts, encoding), "files", streams=output is None):
            if lines := list(read):
                out.writelines(map(answering.as_line, work(["\n".join(lines)])))
