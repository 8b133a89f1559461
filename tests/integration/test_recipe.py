"""The corrector's recipe from end to end, on a tiny data folder."""

import json
import lzma
import random

import numpy as np
import pytest

import zhlm
from corpora import opinion
from corpora.corrector import (
    associations,
    collocations,
    documents,
    network,
    perceptron,
    ranker,
    regional,
    tables,
    vectors,
)
from corpora.corrector import build as corrector
from corpora.corrector.samples import Sample
from corpora.opinion import confusions, sites
from tests.samples import CLEAN
from zhlm.correction.neural.opinion import Judges
from zhlm.correction.neural.pieces import Vocabulary
from zhlm.correction.neural.rewriting import Rewriting
from zhlm.correction.zh.engine import Chinese
from zhlm.correction.zh.model import Knowledge, Model, blank, default

PEOPLE = ["我们", "他们", "她们", "老师", "同学", "经理", "用户", "大家"]
TIMES = ["今天", "明天", "上午", "周末", "现在", "最近", "晚上"]
WAYS = ["认真地", "已经", "正在", "需要", "可以", "准备"]
DEEDS = ["观看篮球比赛", "参加重要的会议", "检查服务器", "保护自然环境", "学习人工智能", "解决这个问题", "跑得很快"]
SLIPS = [
    ("篮", "蓝"),
    ("议", "义"),
    ("已", "己"),
    ("智", "只"),
    ("需", "须"),
    ("查", "察"),
    ("地", "的"),
    ("这个", "这个这个"),
    ("服务", "服"),
    ("环境", "环了境"),
]


def sentences(count, chance):
    for _ in range(count):
        text = "，".join("".join(map(chance.choice, (TIMES, PEOPLE, WAYS, DEEDS))) for _ in range(2)) + "。"
        yield text.replace(*chance.choice(SLIPS[1:])) if chance.random() < 0.15 else text  # no text is faultless


def pairs(count, chance, faulty):
    for target in sentences(count, chance):
        slips = [slip for slip in SLIPS if slip[0] in target]
        yield f"{target.replace(*chance.choice(slips), 1) if slips and chance.random() < faulty else target}\t{target}"


@pytest.fixture
def data(tmp_path):
    chance, held_out = (
        random.Random(0),
        ["d2l-ai/d2l-zh", "OI-wiki/OI-wiki", "eggjs/egg", "umijs/umi", "zhongsp/TypeScript"],
    )

    def short(count):  # distinct, and too short to overlap the pairs
        return [
            f"{chr(0x5100 + chance.randrange(200))}，{sentence.split('，')[0][2:]}。"
            for sentence in sentences(count, chance)
        ]

    prose = {"a/b": CLEAN + short(100)} | {
        name: [*sentences(80, chance), *CLEAN[i::5]] for i, name in enumerate(held_out)
    }
    files = {
        f"corpus/{name}.txt.xz": [" ".join(zhlm.segment("".join(short(3)))) for _ in range(600)]
        for name in ("voa", "wikipedia", "laws")
    } | {
        "prose/technical.txt.xz": [line for lines in prose.values() for line in lines],
        "prose/SOURCES.tsv": ["file\tchars\trepository"]
        + [f"technical.txt.xz\t{len(''.join(lines))}\t{name}" for name, lines in prose.items()],
        "correction/cscd_ns.dev.tsv": pairs(400, chance, 0.5),
        "correction/nlpcc2023.dev.tsv": pairs(100, chance, 0.5),
        "correction/commits.train.tsv": pairs(100, chance, 1),
        "correction/SOURCES.tsv": ["file\tlines\trepository"] + [f"commits.train.tsv\t20\t{name}" for name in held_out],
        "keywords/csl.dev.jsonl": [json.dumps({"text": sentence}) for sentence in sentences(50, chance)],
        "lexicon/THUOCL_chengyu.txt": ["全力以赴\t90"],
        "lexicon/rime_pinyin_simp.tsv": ["篮\tlan\t5"],
        "lexicon/cc_cedict.tsv": ["籃球\t篮球\tlan2 qiu2"],
        "lexicon/computing.tsv": ["服务器\tserver"],
        "glyph/codepoint-character-sequence.txt": [
            f"U+{ord(c):X}\t{c}\t{s}" for c, s in zip("己已巳天夭", [515] * 3 + [1134, 3134], strict=True)
        ],
        "glyph/unihan.tsv": ["己\t1771", "已\t1771"],
        "glyph/ids_lv1.txt": ["己\t己"],
    }
    for name, lines in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        content = "".join(f"{line}\n" for line in lines).encode()
        (tmp_path / name).write_bytes(lzma.compress(content) if name.endswith(".xz") else content)
    return tmp_path


class Bigrams:
    """A masked model that knows which characters stood side by side in the correct text."""

    batch = 640

    def __init__(self, characters, lines):
        size = len(characters)
        self.vocabulary = Vocabulary({c: i for i, c in enumerate(characters)}, size, size, size, size + 1)
        self.counts, self.size = np.full((size + 2, size + 2), 0.01, np.float32), size
        self.counts[-1] = self.counts[:, -1] = 1
        for line in lines:
            ids = [size, *map(self.vocabulary.id, line), size]
            np.add.at(self.counts, (ids[:-1], ids[1:]), 1)

    def read(self, rows, spots):
        def table(spots):
            left, right = np.array([(rows[row][i - 1], rows[row][i + 1]) for row, i in spots]).T
            odds = self.counts[left, : self.size] * self.counts[: self.size, right].T
            return np.log(odds / odds.sum(1, keepdims=True))

        return table(spots), table


def test_the_recipe_builds_a_corrector_that_corrects(data, monkeypatch):
    for module, name, value in [
        (network, "STEPS", 10),
        (sites, "MADE", {"missing": 100, "extra": 100}),
        (perceptron, "STEPS", 50),
        (documents, "DOCUMENTS", 150),
        (collocations, "BUCKETS", 5000),
        (vectors, "WORDS", 200),
        (vectors, "CONTEXTS", 200),
    ]:
        monkeypatch.setattr(module, name, value)
    language, begun = corrector.build(data), corrector.start(data)
    words = associations.build(data)
    untrained = tables.untrained(data, language, words, begun.groups, begun.texts.pairs)
    study = ranker.train(Knowledge(language, words, untrained), begun.texts)
    engine = Chinese(Model(Knowledge(language, words, study.container), "learned", blank()))
    text = "明天我们准备观看蓝球比赛，晚上老师需要检查服务器。"
    assert [(edit.wrong, edit.right) for edit in engine.edits(text, None, 0.5)] == [("蓝", "篮")]
    assert [edit.right for edit in engine.document(text, None, 0.5)] == ["篮"]
    assert all(held_out.found(text, None, 0.1) for held_out in study.engines)

    characters, likeness = confusions.tables(data)
    reader = Bigrams(characters, [pair.target for pair in begun.texts.pairs])
    reading = opinion.Reading(study, reader, characters, likeness, begun.characters)
    judges = Judges(opinion.train(reading))
    ((_, passes),) = reading.batches([Sample("明天我们准备观看篮球比赛，晚上老师需要检查服器。", "", 0, False, "real")])
    rewriting = Rewriting(passes, [])
    described = rewriting.second(judges.site_screen)
    assert described.options[judges.site_judge(described).argmax()].edit[:3] == (22, 22, "务")


def test_a_spelling_is_regional_if_only_taiwan_often_has_it():
    engine, usual, other = (
        Chinese(default("learned")),
        "这是难以想象的事。比赛非常精彩。",
        "这是难以想像的事。比赛非常精采。",
    )
    corpus = [(source, line) for source in ("drcd", "tainan") for line in [usual, other] * 10]
    corpus += [("laws", usual)] * 100 + [("laws", "比赛非常精采。")] * 50
    assert regional.spellings(engine, corpus) == ["想像想象"]
