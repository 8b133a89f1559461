"""zhlm bench"""

import math
import tempfile
from pathlib import Path

import click

from zhlm.cli import common, messages, reading
from zhlm.evaluation.suites import SUITES, measure
from zhlm.io.records import to_json
from zhlm.io.table import format_table

_SAMPLE = [
    "周六早上，社区图书馆门口已经排起了长队，不少家长带着孩子来参加阅读活动。",
    "研究人员比较了三种方法，发现数据越多，模型在新领域上的表现就越稳定。",
    "由于连日降雨，部分列车将推迟发车，请旅客留意车站广播和官方网站的通知。",
    "这家小店开业不到两年，靠着实惠的价格和周到的服务赢得了街坊们的好评。",
]


def _number(value: float) -> str:
    return "" if math.isnan(value) else f"{value:.3g}" if value < 100 else f"{value:,.0f}"


@click.command("bench")
@click.argument("files", nargs=-1)
@click.option("--only", multiple=True, type=click.Choice(SUITES), help="Run this suite; repeat for more. Default: all.")
@common.options(common.encoding, common.as_json, common.version)
def command(files: tuple[str, ...], only: tuple[str, ...], encoding: str | None, as_json: bool) -> None:
    """Measure speed and memory on your text, beside each peer that is installed.

    Spaces are dropped and only a line's first column is read, so gold files and files of pairs serve too.

    \b
    zhlm bench --only segment --only correct news.txt
    zhlm bench --only lm corpus.txt.xz
    """
    read = reading.lines_of(files, (), encoding) if files else _SAMPLE * 2000
    if not (lines := list(filter(None, ("".join(line.split("\t")[0].split()) for line in read)))):
        raise ValueError("there is no text to measure on.")
    if not files and set(only) != {"hard"}:
        messages.warn("no files were given, so four sentences are repeated. That flatters every tool.")
    with tempfile.TemporaryDirectory() as folder:
        for name in only or SUITES:
            rows = list(messages.progress(measure(name, lines, Path(folder)), "measures"))
            if as_json:
                for row in rows:
                    figures = {"ours": row.ours, "theirs": row.theirs}
                    print(to_json(row._asdict() | {k: None for k, value in figures.items() if math.isnan(value)}))
                continue
            cells = [
                [
                    r.measure,
                    r.unit,
                    _number(r.ours),
                    r.peer + " (not installed)" * (math.isnan(r.theirs) and not math.isnan(r.ours)),
                    _number(r.theirs),
                    _number(r.ours / (r.theirs or math.nan)),
                ]
                for r in rows
            ]
            print(format_table([name, "unit", "zhlm", "beside", "", "ratio"], cells), end="\n\n", flush=True)
