"""zhlm score"""

import math
from collections.abc import Iterable
from typing import Any

import click

from zhlm.cli import answering, common, messages, reading, writing
from zhlm.io.table import format_table
from zhlm.lm.model import NgramModel
from zhlm.lm.quality import Quality


def open_model(name: str | None) -> NgramModel:
    """Return the bundled model of that name, or the file's."""
    return NgramModel.default(name or "char") if name in (None, "word", "char") else NgramModel.load(str(name))


model_option = click.option(
    "--model", metavar="FILE", help="A model or ARPA file, or the bundled 'char' (default) or 'word'."
)


def _finite(value: float) -> float | None:
    return value if math.isfinite(value) else None


def _details(model: NgramModel, line: str) -> dict[str, Any]:
    scores = model.token_scores(line)
    tokens = [{**s._asdict(), "logprob": _finite(s.logprob)} for s in scores]
    return {"score": _finite(math.fsum(s.logprob for s in scores)), "tokens": tokens}


def _table(model: NgramModel, line: str) -> str:
    rows = [
        [s.token, f"{s.logprob:.4f}", f"{s.surprisal:.2f}", s.ngram_length, "unknown" * s.unknown]
        for s in model.token_scores(line)
    ]
    return format_table(["token", "log10 p", "bits", "n-gram", ""], rows) + "\n"


@click.command("score")
@common.options(common.inputs, common.field, model_option)
@click.option("--quality", is_flag=True, help="Give the perplexity per character as Chinese; lower is better.")
@click.option("--tokens", is_flag=True, help="Show each token's score and surprisal.")
@click.option("--rank", is_flag=True, help="Sort the lines, best first.")
@click.option("--perplexity", is_flag=True, help="Print only the perplexity and the share of unknown tokens.")
@common.options(common.as_json, common.threads, common.output, common.version)
def command(
    files: tuple[str, ...],
    texts: tuple[str, ...],
    encoding: str | None,
    field: str | None,
    model: str | None,
    quality: bool,
    tokens: bool,
    rank: bool,
    perplexity: bool,
    as_json: bool,
    threads: int,
    output: str | None,
) -> None:
    """Give each line its log10 probability, or with --quality a score for finding junk.

    \b
    zhlm score --rank --text 我想吃苹果 --text 我想吃坦克
    zhlm score --model model.arpa --perplexity test.txt
    zhlm score --quality pages.jsonl --field text
    """
    if quality and (tokens or perplexity):
        raise click.UsageError("--quality goes with neither --tokens nor --perplexity.")
    language_model = open_model(model)
    if perplexity:
        lines = reading.lines_of(files, texts, encoding)
        if field is not None:
            lines = (line for r in reading.records_of(files, texts, encoding, field) for line in r.text.split("\n"))
        value, unknown = language_model.storage.evaluate(
            line for line in messages.progress(lines, "lines") if line.strip()
        )
        figures = {"perplexity": _finite(value), "unknown_rate": unknown}
        with writing.writer(output) as out:
            out.write(answering.as_line(figures if as_json else f"perplexity {value:.2f}, unknown {unknown:.2%}"))
        return
    name, form = ("quality", "{:.1f}\t{}") if quality else ("score", "{:.4f}\t{}")
    scores_of = Quality(language_model).batch if quality else language_model.score_batch

    def work(block: list[str]) -> Iterable[answering.Answer]:
        if not (as_json or field is not None):
            return (
                (_table(language_model, line) for line in block)
                if tokens
                else map(form.format, scores_of(block, threads), block)
            )
        if not quality and (as_json or tokens):
            results = [_details(language_model, line) for line in block]
        else:
            results = [{name: _finite(score)} for score in scores_of(block, threads)]
        return results if field is not None else [{"text": line, **r} for line, r in zip(block, results, strict=True)]

    def ranked(found: list[str]) -> list[int]:
        return sorted(range(len(found)), key=scores_of(found, threads).__getitem__, reverse=not quality)

    answering.answer(work, files, texts, encoding, field, output, threads, order=ranked if rank else None)
