"""The whole recipe, on a tiny sample of the data folder. recipe_worker.py says what is scaled down or stood in for."""

import json
import subprocess
import sys

import pytest

from corpora import running
from corpora.corrector import regional
from corpora.steps import MODELS, STEPS
from corpora.work import Work
from tests.integration import recipe_sample
from zhlm.correction.zh.engine import Chinese
from zhlm.correction.zh.judges import Ranker
from zhlm.correction.zh.model import default

USE = """
import json, sys, zhlm, zhlm.dicts
zhlm.dicts.__path__ = sys.argv[1:]
text, slip = json.load(sys.stdin)
tags, corrected = [token.tag for token in zhlm.tag(text)], zhlm.Corrector(threshold=0.2)(slip).text
print(json.dumps([zhlm.segment(text), tags, len(zhlm.keywords(text)), corrected]))
"""


def run(work):
    """Return the actions that had to be done."""
    done = []

    def perform(step, work):
        done.append(step.action)
        return running.in_own_process(step, work, "tests.integration.recipe_worker")

    assert running.run(STEPS, work, perform) == 0
    return done


@pytest.fixture(scope="module")
def built(data, tmp_path_factory):
    work = Work(*map(tmp_path_factory.mktemp, ("data", "work", "dicts")))
    recipe_sample.cut(data, work.data)
    assert run(work) == [step.action for step in STEPS]
    return work


def test_every_model_is_built_and_a_second_run_does_nothing(built):
    assert sorted(built.dicts.iterdir()) == sorted(map(built.model, MODELS))
    assert run(built) == []


def test_the_models_work_together(built):
    given = json.dumps(["我们可以使用这个方法。", "我们可已使用这个方法。"])
    command = [sys.executable, "-W", "error::UserWarning", "-c", USE, str(built.dicts)]
    words, tags, keywords, corrected = json.loads(subprocess.check_output(command, input=given, text=True))
    assert words == ["我们", "可以", "使用", "这个", "方法", "。"]
    assert (tags[0], tags[-2]) == ("r", "n") and keywords
    assert corrected == "".join(words)


def test_a_step_that_is_done_again_gives_the_same_bytes(built):
    before = {path: path.read_bytes() for path in (built.draft("general-segmenter"), built.model("network"))}
    for path in before:
        path.unlink()
    assert run(built) == ["segmenter.build.general", "corrector.context.build"]
    assert all(path.read_bytes() == content for path, content in before.items())


def test_a_spelling_is_regional_if_only_taiwan_often_has_it():
    engine, usual, other = (
        Chinese(default("learned"), Ranker(default("learned"))),
        "这是难以想象的事。比赛非常精彩。",
        "这是难以想像的事。比赛非常精采。",
    )
    corpus = [(source, line) for source in ("drcd", "tainan") for line in [usual, other] * 10]
    corpus += [("laws", usual)] * 100 + [("laws", "比赛非常精采。")] * 50
    assert regional.spellings(engine, corpus) == ["想像想象"]
