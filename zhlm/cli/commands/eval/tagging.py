"""Scores on gold files of word/tag."""

import time
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import zhlm
from zhlm.cli.commands.eval.rows import Row, row_of
from zhlm.evaluation import taggers
from zhlm.evaluation.halves import halves as split
from zhlm.io.table import format_table
from zhlm.io.tagged import read_tagged


def score_taggers(
    path: str, encoding: str | None, models: Sequence[str | None], halves: bool, show: int, notes: list[str]
) -> Iterator[Row]:
    """Yield the joint F1 of words and tags for each model and for jieba, and add their first misses to the notes."""
    gold = list(read_tagged(path, encoding))
    own = {model or "zhlm": zhlm.Segmenter(model) for model in models}
    if halves:
        first, gold = split(gold, taggers.text_of)
        words = [[word for word, _ in sentence] for sentence in first]
        own |= {f"{name}, adapted": segmenter.adapt(words).train_tagger(first) for name, segmenter in own.items()}
    systems = {name: taggers.zhlm_tagger(segmenter) for name, segmenter in own.items()}
    if jieba := taggers.jieba_tagger():
        systems["jieba"] = jieba
    elif (missing := "jieba is left out: install zhlm's 'eval' extra.") not in notes:
        notes.append(missing)
    lines = list(map(taggers.text_of, gold))
    for name, tag in systems.items():
        tag(lines[0])
        start = time.perf_counter()
        outputs = list(map(tag, lines))
        rate = sum(map(len, lines)) / (time.perf_counter() - start)
        if name in own and (rows := list(islice(taggers.wrong_tags(gold, outputs), show))):
            table = format_table(["sentence", "word", "gold", "given"], rows)
            notes.append(f"First wrong tags of {name} in {Path(path).name}\n{table}")
        joint, cuts = taggers.score_tags(gold, outputs)
        yield row_of(path, name, joint, rate, **{"words alone": cuts.f1})
