"""zhlm train"""

import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import click

import zhlm
from zhlm.cli import common
from zhlm.io.pairs import read_pairs
from zhlm.io.segmented import read_segmented
from zhlm.lm.training import SMOOTHINGS
from zhlm.text.tokens import TOKEN_KINDS


@dataclass(frozen=True)
class _Lines:
    """The lines that are not blank, read afresh each time."""

    files: Sequence[str]
    encoding: str | None

    def __iter__(self) -> Iterator[str]:
        return (
            line for line in common.progress(common.lines_of(self.files, (), self.encoding), "lines") if line.strip()
        )


def _listed(convert: Callable[[str], Any]) -> Callable[[Any, Any, str], list[Any]]:
    def parse(ctx: click.Context, param: click.Parameter, value: str) -> list[Any]:
        try:
            return [convert(item) for item in value.replace(",", " ").split()]
        except ValueError:
            raise click.BadParameter(f"{value!r} is not a list of numbers with commas between them.") from None

    return parse


def _writable(ctx: click.Context, param: click.Parameter, path: str) -> str:
    if os.path.isdir(path) or not os.access(os.path.dirname(os.path.realpath(path)), os.W_OK):
        raise ValueError(f"{path}: the model cannot be written there. Name a file in a folder that you may write to.")
    return path


def _done(path: str, what: str) -> None:
    print(f"Wrote {path}: {what}, {os.path.getsize(path) / 1e6:.1f} MB.", file=sys.stderr)


_output = click.option("-o", "--output", required=True, metavar="FILE", callback=_writable, help="The model to write.")
_token = click.option(
    "--token", type=click.Choice(TOKEN_KINDS), default="char",
    help="Characters (default), words between spaces, or the segmenter's words.",
)  # fmt: skip


@click.group("train")
@common.version
def command() -> None:
    """Train a language model, a segmenter or a corrector.

    \b
    zhlm train lm corpus.txt.xz --order 5 -o model.zhlm
    zhlm train segmenter segmented.txt -o segmenter.zhlm
    zhlm train corrector domain.txt --pairs log.tsv -o corrector.zhlm
    """


@command.command("lm")
@click.argument("files", nargs=-1)
@common.options(_output, _token, common.encoding)
@click.option("--order", default=3, help="Default: 3.")
@click.option("--smoothing", type=click.Choice(SMOOTHINGS), default="kneser-ney", help="Default: kneser-ney.")
@click.option("-k", "--k", default=1.0, help="For add-k. Default: 1.")
@click.option(
    "--prune",
    default="",
    callback=_listed(int),
    metavar="COUNTS",
    help="For each order, drop n-grams this rare: 0,0,1.",
)
@click.option("--ngrams", type=click.IntRange(1), metavar="N", help="Prune by entropy to this many n-grams.")
@click.option("--quantize", is_flag=True, help="Store each probability in one byte.")
@click.option("--memory", default="1G", metavar="SIZE", help="The budget for counting and smoothing. Default: 1G.")
@click.option("--temp-dir", type=click.Path(exists=True, file_okay=False), help="Where the rest goes.")
@click.option("--cluster", metavar="ADDRESS", help="Count on this Dask cluster.")
@click.option("--held-out", multiple=True, metavar="FILE", help="Print the model's perplexity on this text.")
def language_model(
    files: tuple[str, ...],
    output: str,
    encoding: str | None,
    ngrams: int | None,
    quantize: bool,
    held_out: tuple[str, ...],
    **settings: Any,
) -> None:
    """Train an n-gram model on a sentence a line. A name with .arpa gets ARPA text.

    \b
    zhlm train lm corpus.txt.xz --order 5 --memory 2G -o model.zhlm
    zhlm train lm words.txt --token word --prune 0,1 -o model.arpa.gz
    """
    model = zhlm.NgramModel.train(_Lines(files, encoding), **settings)
    model = model.prune(ngrams) if ngrams else model
    model = model.quantize() if quantize else model
    (model.to_arpa if re.search(r"\.arpa(\.\w+)?$", output) else model.save)(output)
    _done(output, f"{sum(model.sizes):,} n-grams")
    if held_out:
        print(f"perplexity {model.perplexity(_Lines(held_out, encoding)):.2f}")


@command.command("compare")
@click.argument("files", nargs=-1, required=True)
@click.option("--held-out", required=True, multiple=True, metavar="FILE", help="The text to measure on.")
@common.options(_token, common.encoding)
@click.option("--orders", default="1,2,3", callback=_listed(int), metavar="LIST", help="Default: 1,2,3.")
@click.option("--smoothings", default=",".join(SMOOTHINGS), callback=_listed(str), metavar="LIST", help="Default: all.")
@click.option("--ks", default="1,0.1,0.01", callback=_listed(float), metavar="LIST", help="Default: 1,0.1,0.01.")
def compare(files: tuple[str, ...], held_out: tuple[str, ...], encoding: str | None, **settings: Any) -> None:
    """Print the perplexity of several orders and smoothings.

    \b
    zhlm train compare corpus.txt --held-out test.txt --orders 2,3,4
    """
    texts = [_Lines(paths, encoding) for paths in (files, held_out)]
    train, test = (lines if all(map(os.path.isfile, lines.files)) else list(lines) for lines in texts)
    print(zhlm.compare_models(train, test, **settings))


@command.command("segmenter")
@click.argument("files", nargs=-1)
@common.options(_output, common.encoding, common.model("The segmenter to adapt; implies --adapt."))
@click.option("--adapt", is_flag=True, help="Start from the bundled model, not from nothing.")
def segmenter(files: tuple[str, ...], output: str, encoding: str | None, model: str | None, adapt: bool) -> None:
    """Train a segmenter on lines of words with spaces between them.

    \b
    zhlm train segmenter segmented.txt -o segmenter.zhlm
    zhlm train segmenter medical.txt --adapt -o medical.zhlm
    """
    learn = zhlm.Segmenter(model).adapt if adapt or model else zhlm.Segmenter.train
    learn(
        common.progress((words for path in files or ["-"] for words in read_segmented(path, encoding)), "lines")
    ).save(output)
    _done(output, "a segmenter")


@command.command("corrector")
@click.argument("files", nargs=-1)
@click.option("--pairs", multiple=True, metavar="FILE", help="A log of text as written and as it should be.")
@common.options(
    _output, common.encoding, common.model("The corrector or language model to start from."), common.correcting
)
def corrector(
    files: tuple[str, ...],
    pairs: tuple[str, ...],
    output: str,
    encoding: str | None,
    model: str | None,
    language: str | None,
    threshold: float | None,
    channel: str | None,
) -> None:
    """Teach a corrector a domain's language from raw text, and its typing habits from pairs.

    \b
    zhlm train corrector contracts.txt --pairs fixes.tsv -o law.zhlm
    """
    start = zhlm.Corrector(model, language=language or "zh", threshold=threshold, channel=channel)
    log = [pair for path in pairs for pair in read_pairs(path, encoding)]
    texts = list(_Lines(files, encoding)) if files or not pairs else []
    if not texts and not log:
        raise ValueError("there is no text and no pair to learn from.")
    start.adapt(texts, log).save(output)
    _done(output, "a corrector")
