"""zhlm stats"""

import re

import click

from zhlm.cli import common, messages, outputs, reading
from zhlm.io.table import format_table
from zhlm.keyphrases.lists import read_stop_words
from zhlm.text import plots, zipf
from zhlm.text.tokens import TOKEN_KINDS, splitter

STOP_WORDS = """
的 地 得 了 着 过 是 在 有 和 与 及 或 而 但 也 都 就 还 又 不 没 很 把 被 对 从 到 向 为 以
于 之 其 所 等 中 上 下 个 一 一个 我 你 他 她 它 们 我们 你们 他们 这 那 这个
这些 这样 吗 呢 吧 啊 会 要 能 可以 将 并 由 让 给 来 去 说
a an the and or but if of to in on at by for from with as into about
is are was were be been am do did does have has had i me my we us our you your he him his she her
it its they them their this that these those there not no so then than which who what when
all some will would could s t
"""


@click.command("stats")
@common.inputs
@click.option("--token", type=click.Choice(TOKEN_KINDS), default="segment", help="Default: the segmenter's words.")
@click.option("--top", type=click.IntRange(1), default=10, metavar="N", help="N-grams of each order. Default: 10.")
@click.option("--stop-words", multiple=True, metavar="FILE", help="A list to use in place of the built-in one.")
@outputs.option("--plot", help="Draw the rank-frequency curves in this .png or .svg.")
@common.version
def command(
    files: tuple[str, ...],
    texts: tuple[str, ...],
    encoding: str | None,
    token: str,
    top: int,
    stop_words: tuple[str, ...],
    plot: str | None,
) -> None:
    """Print the commonest 1-, 2- and 3-grams, and how well they follow Zipf's law.

    Text is put in lower case, and punctuation is left out.

    \b
    zhlm stats book.txt --plot zipf.png
    """
    if plot:
        plots.format_of(plot)
    stop = [word.lower() for path in stop_words for word in read_stop_words(path, encoding)]
    stop = stop if stop_words else STOP_WORDS.split()
    split, is_word = splitter(token), re.compile(r"[^\W_]").search
    lines = messages.progress(reading.lines_of(files, texts, encoding), "lines")
    ids, tokens = zipf.encode(list(filter(is_word, split(line.lower()))) for line in lines)
    curves = [zipf.count(ids, tokens, 1)]
    for order in (2, 3):
        try:
            curves.append(zipf.count(ids, tokens, order))
        except ValueError as error:
            messages.warn(str(error))
    for curve in curves:
        print(
            f"{curve.order}-grams: {curve.frequencies.sum():,} in all, {len(curve.ranks):,} distinct, "
            f"{curve.singleton_share:.1%} of them seen once; Zipf exponent {curve.exponent:.2f}"
        )
        sides = [
            [(" ".join(gram) if curve.order > 1 else gram, count) for gram, count in curve.top(top, left_out)]
            for left_out in ((), stop)
        ]
        rows = [[i + 1, *sides[0][i], *(sides[1][i] if i < len(sides[1]) else ("", ""))] for i in range(len(sides[0]))]
        print(format_table(["rank", "all", "count", "without stop words", "count"], rows), end="\n\n")
    if plot:
        plots.plot_zipf(curves, plot)
