"""zhlm score"""

import json
import math
from collections.abc import Iterator

import click

from zhlm.cli import common
from zhlm.io.table import format_table
from zhlm.lm.model import NgramModel, parts_of


def open_model(name: str | None) -> NgramModel:
    """Return the bundled model of that name, or the file's."""
    return NgramModel.default(name or "char") if name in (None, "word", "char") else NgramModel.load(str(name))


model_option = click.option(
    "--model", metavar="FILE", help="A model or ARPA file, or the bundled 'char' (default) or 'word'."
)


def _json(model: NgramModel, line: str) -> str:
    scores = model.token_scores(line)
    finite = [{**s._asdict(), "logprob": s.logprob if math.isfinite(s.logprob) else None} for s in scores]
    total = math.fsum(s.logprob for s in scores)
    return json.dumps(
        {"text": line, "score": total if math.isfinite(total) else None, "tokens": finite}, ensure_ascii=False
    )


def _table(model: NgramModel, line: str) -> str:
    rows = [
        [s.token, f"{s.logprob:.4f}", f"{s.surprisal:.2f}", s.ngram_length, "unknown" * s.unknown]
        for s in model.token_scores(line)
    ]
    return format_table(["token", "log10 p", "bits", "n-gram", ""], rows) + "\n"


@click.command("score")
@common.options(common.inputs, model_option)
@click.option("--tokens", is_flag=True, help="Show each token's score and surprisal.")
@click.option("--rank", is_flag=True, help="Sort the lines, likeliest first.")
@click.option("--perplexity", is_flag=True, help="Print only the perplexity and the share of unknown tokens.")
@common.options(common.as_json, common.threads, common.output, common.version)
def command(
    files: tuple[str, ...],
    texts: tuple[str, ...],
    encoding: str | None,
    model: str | None,
    tokens: bool,
    rank: bool,
    perplexity: bool,
    as_json: bool,
    threads: int,
    output: str | None,
) -> None:
    """Give each line its log10 probability.

    \b
    zhlm score --rank --text 我想吃苹果 --text 我想吃坦克
    zhlm score --model model.arpa --perplexity test.txt
    """
    language_model, lines = open_model(model), common.lines_of(files, texts, encoding)
    if perplexity:
        value, unknown = parts_of(language_model).evaluate(
            line for line in common.progress(lines, "lines") if line.strip()
        )
        figures = {"perplexity": value if math.isfinite(value) else None, "unknown_rate": unknown}
        with common.writer(output) as out:
            print(json.dumps(figures) if as_json else f"perplexity {value:.2f}, unknown {unknown:.2%}", file=out)
        return

    def work(block: list[str]) -> Iterator[str]:
        if as_json or tokens:
            return ((_json if as_json else _table)(language_model, line) for line in block)
        return map("{:.4f}\t{}".format, language_model.score_batch(block, threads), block)

    ordered = [line for line, _ in language_model.rank(filter(str.strip, lines))] if rank else lines
    common.stream(work, ordered, output, prompt=threads == 1 and common.is_piped(files, texts))
