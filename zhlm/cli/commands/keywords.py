"""zhlm keywords"""

from collections.abc import Iterator
from typing import Any

import click

from zhlm.cli import answering, common, messages, reading, writing
from zhlm.io.files import name_of
from zhlm.io.records import to_json
from zhlm.io.table import printable
from zhlm.keyphrases.extraction import GRAIN, METHODS, Extractor
from zhlm.keyphrases.lists import read_idf, read_stop_words
from zhlm.segmentation.segmenter import Segmenter


@click.command("keywords")
@common.inputs
@click.option("-n", "--top", "n", type=click.IntRange(1), default=10, metavar="N", help="How many. Default: 10.")
@click.option("--method", type=click.Choice(METHODS), default="tfidf", help="Default: tfidf.")
@click.option("--lines", "by_line", is_flag=True, help="Each line is a text, and gets a line of keywords.")
@click.option("--idf", metavar="FILE", help="Lines of a word and its IDF. Default: the bundled table.")
@click.option("--stop-words", multiple=True, metavar="FILE", help="More words to leave out, one on each line.")
@click.option("--words", multiple=True, metavar="FILE", help="A list of user words, or a jieba dictionary.")
@common.options(common.model("A segmenter."), common.field, common.as_json, common.output, common.version)
def command(
    files: tuple[str, ...],
    texts: tuple[str, ...],
    encoding: str | None,
    n: int,
    method: str,
    by_line: bool,
    idf: str | None,
    stop_words: tuple[str, ...],
    words: tuple[str, ...],
    model: str | None,
    field: str | None,
    as_json: bool,
    output: str | None,
) -> None:
    """List the keywords of each file, words and whole phrases, with their weights.

    With --field, each record gains the field "keywords".

    \b
    zhlm keywords report.txt -n 5
    zhlm keywords titles.txt --lines --method textrank
    zhlm keywords papers.jsonl --field abstract -o papers.keywords.jsonl
    """
    segmenter = Segmenter(model, grain=None if model else GRAIN)
    for path in words:
        segmenter.load_words(path, encoding)
    stop = [word for path in stop_words for word in read_stop_words(path, encoding)]
    extract = Extractor(read_idf(idf, encoding) if idf else None, stop)

    def found(text: str) -> list[dict[str, Any]]:
        return [{"text": k.text, "weight": float(f"{k.weight:.4g}")} for k in extract(text, n, method, segmenter)]

    def work(lines: list[str]) -> Iterator[answering.Answer]:
        for keywords in map(found, lines):
            yield {"keywords": keywords} if as_json or field else "\t".join(keyword["text"] for keyword in keywords)

    if by_line or field is not None:
        answering.answer(work, files, texts, encoding, field, output)
        return
    paths = files or (() if texts else ("-",))
    sources = [*(("--text", (), (text,)) for text in texts), *((name_of(path), (path,), ()) for path in paths)]
    with writing.writer(output) as out:
        for name, file, text in messages.progress(sources, "files", streams=output is None):
            keywords = found("\n".join(reading.lines_of(file, text, encoding)))
            if as_json:
                out.write(to_json({"file": name, "keywords": keywords}) + "\n")
            else:
                prefix = f"{printable(name)}\t" * (len(sources) > 1)
                out.writelines(f"{prefix}{keyword['text']}\t{keyword['weight']}\n" for keyword in keywords)
