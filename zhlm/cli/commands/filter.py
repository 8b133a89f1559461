"""zhlm filter"""

from contextlib import nullcontext

import click

from zhlm.cli import common, messages, outputs, reading, writing
from zhlm.lm.filtering import Filter
from zhlm.lm.model import NgramModel
from zhlm.lm.quality import LIMIT, Quality


@click.command("filter")
@click.argument("files", nargs=-1)
@common.options(common.field, common.encoding, common.model("A language model of characters."))
@click.option(
    "--limit",
    "--max",
    type=float,
    metavar="N",
    help=f"Keep lines whose quality score is N or less. Default: {LIMIT:g}.",
)
@click.option("--percentile", type=click.FloatRange(0, 100), metavar="P", help="Instead, keep the best P percent.")
@outputs.option("-o", "--output", folders=True, help="Write the kept lines here, atomically, not to standard output.")
@outputs.option("--rejected", folders=True, help="Write all the other lines here.")
@common.options(common.threads, common.version)
def command(
    files: tuple[str, ...],
    field: str | None,
    encoding: str | None,
    model: str | None,
    limit: float | None,
    percentile: float | None,
    output: str | None,
    rejected: str | None,
    threads: int,
) -> None:
    """Keep the lines of a corpus that read as fluent Chinese, byte for byte.

    Lines are scored as by 'zhlm score --quality'. A broken line is named, counted and put with the rejected.

    \b
    zhlm filter crawl.txt.gz -o clean.txt.gz --rejected junk.txt
    zhlm filter pages.jsonl --field text --percentile 80 -o best.jsonl
    """
    if limit is not None and percentile is not None:
        raise click.UsageError("give only one of --limit and --percentile.")
    if rejected == "-" and output in (None, "-"):
        raise click.UsageError("the kept and the rejected lines cannot both go to standard output.")
    reading.require(files)
    paths = files or ["-"]
    quality = Quality(NgramModel.load(model) if model else None)
    sieve = Filter(
        quality, encoding, field, threads, lambda read: messages.progress(read, "blocks", streams=not output)
    )
    with writing.byte_writer(output) as kept, writing.byte_writer(rejected) if rejected else nullcontext() as others:
        if percentile is None:
            tally = sieve.by_limit(paths, LIMIT if limit is None else limit, kept, others, messages.warn)
        else:
            tally = sieve.by_percentile(paths, percentile, kept, others, messages.warn)
    messages.warn(
        f"{tally.kept:,} kept, {tally.rejected:,} rejected, {tally.blank:,} blank, {tally.broken:,} broken; "
        f"the limit was {tally.limit:,.1f}."
    )
